// Division by a number that is fixed before a kernel starts, as a multiplication and a shift.
#pragma once

#include <bit>

#include <surge/backend/device.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// Index is int or index_t; dividends are not negative.
//
// With 2^s the least power of two not below d, and B the bits of Index, m = floor(2^(B-1+s) / d) + 1 exceeds
// the true reciprocal by so little that n * m / 2^(B-1+s) stays below the next integer for every n < 2^(B-1).
template <class Index>
class divisor {
  using word = std::make_unsigned_t<Index>;
  using wide = std::conditional_t<sizeof(Index) == 4, std::uint64_t, word128>;
  static constexpr int bits = 8 * sizeof(Index);

 public:
  divisor() = default;
  explicit divisor(Index value)
      : value_(value),
        shift_(static_cast<int>(std::bit_width(static_cast<word>(value - 1)))),
        multiplier_(static_cast<word>((wide{1} << (bits - 1 + shift_)) / static_cast<word>(value) + 1)) {}

  SURGE_HOST_DEVICE Index value() const { return value_; }

  SURGE_HOST_DEVICE Index quotient(Index n) const {
    return static_cast<Index>(high_product(2 * static_cast<word>(n)) >> shift_);
  }

  // Takes the lowest digit off n, and gives it.
  SURGE_HOST_DEVICE Index take_digit(Index& n) const {
    const Index rest = quotient(n);
    const Index digit = n - rest * value_;
    n = rest;
    return digit;
  }

 private:
  SURGE_HOST_DEVICE word high_product(word n) const {
    if constexpr (SURGE_COMPILES_KERNELS && sizeof(Index) == 8) {
      SURGE_BY_SIDE(return multiply_high(word64{n}, word64{multiplier_}),
                           return static_cast<word>(wide{n} * multiplier_ >> bits));
    } else {
      return static_cast<word>(wide{n} * multiplier_ >> bits);
    }
  }

  Index value_ = 1;
  int shift_ = 0;
  word multiplier_ = (word{1} << (bits - 1)) + 1;
};

}  // namespace backend
SURGE_NAMESPACE_END
