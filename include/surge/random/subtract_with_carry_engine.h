#pragma once

#include <surge/random/linear_congruential_engine.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// Marsaglia and Zaman's generator: x[i] = x[i - Short] - x[i - Long] - borrow, in `Bits` bits.
template <class UInt, std::size_t Bits, std::size_t Short, std::size_t Long>
class subtract_with_carry_engine
    : public detail::engine_base<subtract_with_carry_engine<UInt, Bits, Short, Long>> {
 public:
  using result_type = UInt;
  static constexpr std::size_t word_size = Bits;
  static constexpr std::size_t short_lag = Short;
  static constexpr std::size_t long_lag = Long;
  static constexpr UInt min = 0;
  static constexpr UInt max = detail::low_bits<UInt>(Bits);
  static constexpr UInt default_seed = 19780503;

  SURGE_HOST_DEVICE explicit subtract_with_carry_engine(UInt value = default_seed) { seed(value); }

  // As in Thrust, and unlike the standard library, a word takes one draw however wide it is.
  SURGE_HOST_DEVICE void seed(UInt value = default_seed) {
    linear_congruential_engine<UInt, 40014, 0, 2147483563> seeds(value == 0 ? UInt{default_seed} : value);
    for (UInt& word : words_) word = seeds() & max;
    borrow_ = words_[Long - 1] == 0;
    oldest_ = 0;
  }

  SURGE_HOST_DEVICE UInt operator()() {
    const UInt from = words_[(oldest_ + Long - Short) % Long];
    const UInt taken = words_[oldest_];
    const UInt word = (from - taken - borrow_) & max;
    borrow_ = from < taken || (from == taken && borrow_ != 0);
    words_[oldest_] = word;
    oldest_ = (oldest_ + 1) % unsigned{Long};
    return word;
  }

  SURGE_EITHER_SIDE
  template <class Visit, class... Engines>
  SURGE_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    for (unsigned i = 0; i < Long; ++i) visit(engines.words_[(engines.oldest_ + i) % Long]...);
    visit(engines.borrow_...);
  }

 private:
  UInt words_[Long];
  UInt borrow_;
  unsigned oldest_;
};

using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;

}  // namespace random
SURGE_NAMESPACE_END
