#pragma once

#include <surge/detail/map_apart.h>
#include <surge/detail/random_permutation.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/iterator/permutation_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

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
