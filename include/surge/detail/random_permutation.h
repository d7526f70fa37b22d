// A random permutation of 0 to count - 1 that each thread can evaluate alone. It is a Feistel network on the
// rows and columns of a grid a little larger than `count`, applied again until the result is in range.
#pragma once

#include <cstdint>

#include <surge/backend/arithmetic.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

class random_permutation {
 public:
  SURGE_EITHER_SIDE
  template <class Engine>
  SURGE_HOST_DEVICE random_permutation(index_t count, Engine& engine) : count_(count) {
    while (count >> 2 * column_bits_ != 0) ++column_bits_;
    rows_ = static_cast<std::uint32_t>(backend::most<index_t>(16, (count >> column_bits_) + 1));
    for (std::uint32_t& key : keys_) {
      const auto high = static_cast<std::uint32_t>(engine());
      key = mixed(high) + static_cast<std::uint32_t>(engine());
    }
  }

  SURGE_HOST_DEVICE index_t operator()(index_t place) const {
    const std::uint32_t mask = (1U << column_bits_) - 1;
    auto row = static_cast<std::uint32_t>(place >> column_bits_);
    auto column = static_cast<std::uint32_t>(place) & mask;
    do {
      for (int round = 0; round < rounds; round += 2) {
        column = (column + mixed(row ^ keys_[round])) & mask;
        row += static_cast<std::uint32_t>(std::uint64_t{mixed(column ^ keys_[round + 1])} * rows_ >> 32);
        row -= row >= rows_ ? rows_ : 0;
      }
      place = index_t{row} << column_bits_ | column;
    } while (place >= count_);
    return place;
  }

 private:
  static constexpr int rounds = 12;

  // MurmurHash3's finaliser.
  SURGE_HOST_DEVICE static std::uint32_t mixed(std::uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
  }

  index_t count_;
  int column_bits_ = 4;
  std::uint32_t rows_;
  std::uint32_t keys_[rounds];
};

}  // namespace detail
SURGE_NAMESPACE_END
