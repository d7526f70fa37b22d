#pragma once

#include <surge/detail/map_apart.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/iterator/permutation_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// A random permutation of 0 to count - 1 that each thread can evaluate alone. It is a Feistel network on the
// rows and columns of a grid a little larger than `count`, applied again until the result is in range.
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

SURGE_EITHER_SIDE
template <class Sequence, class T, class Engine>
SURGE_HOST_DEVICE auto shuffled_sequence(Sequence elements, index_t count, Engine& engine) {
  auto indices = make_mapped<index_t>(random_permutation(count, engine), counting_iterator<index_t>(0));
  return permutation_iterator<Sequence, decltype(indices), T>(elements, indices);
}

struct shuffle_copy_overloads : anywhere<3> {
  using advances_engine = void;

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Engine>
  SURGE_HOST_DEVICE static void run(Policy policy, In first, In last, Out out, Engine&& engine) {
    const index_t count = length("shuffle_copy", first, last);
    check_ranges_apart("shuffle_copy", unwrap(first), count, unwrap(out), count);
    map_n(policy, "shuffle_copy",
          shuffled_sequence<unwrapped_t<In>, iterator_value_t<In>>(unwrap(first), count, engine), count, out);
  }
};

struct shuffle_overloads : takes<2> {
  using advances_engine = void;

  template <policy Policy, iterator Iterator, class Engine>
  static void run(Policy policy, Iterator first, Iterator last, Engine&& engine) {
    using T = iterator_value_t<Iterator>;
    check_output<unwrapped_t<Iterator>>();
    const index_t count = length("shuffle", first, last);
    const auto elements = unwrap(first);
    const auto in = shuffled_sequence<unwrapped_t<Iterator>, T>(elements, count, engine);
    map_through_spare<T>(policy, "shuffle", in, count, elements);
  }
};

// Without memory to spare, each cycle of the permutation is turned from its lowest place.
template <>
struct in_thread<shuffle_overloads> : anywhere<2> {
  SURGE_EITHER_SIDE
  template <iterator Iterator, class Engine>
  SURGE_HOST_DEVICE static void run(seq_policy /*policy*/, Iterator first, Iterator last, Engine&& engine) {
    const index_t count = length("shuffle", first, last);
    const random_permutation source(count, engine);
    const auto elements = unwrap(first);
    for (index_t start = 0; start < count; ++start) {
      index_t place = source(start);
      while (place > start) place = source(place);
      if (place < start) continue;
      for (index_t next = source(place); next != start; place = next, next = source(place))
        sequential::exchange<iterator_value_t<Iterator>>(elements + place, elements + next, 1);
    }
  }
};

}  // namespace detail

// shuffle([policy,] first, last, engine) and shuffle_copy([policy,] first, last, out, engine) put the
// elements in a random order, which depends on their number and the engine's state alone. They advance the
// engine.
SURGE_CONSTANT detail::algorithm<detail::shuffle_overloads> shuffle{};
SURGE_CONSTANT detail::algorithm<detail::shuffle_copy_overloads> shuffle_copy{};

SURGE_NAMESPACE_END
