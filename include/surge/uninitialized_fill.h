#pragma once

#include <surge/fill.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct uninitialized_fill_n_overloads : anywhere<1> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class Size, class T>
  SURGE_HOST_DEVICE static Out run(Policy policy, Out first, Size count, const T& value) {
    const constant_iterator<iterator_value_t<Out>> constant(convert<iterator_value_t<Out>>(value_of(value)));
    map_n(policy, "uninitialized_fill", constant, count_of(count), for_construction(unwrap(first)));
    return advanced(first, count_of(count));
  }
};

struct uninitialized_fill_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class T>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, const T& value) {
    uninitialized_fill_n_overloads::run(policy, first, length("uninitialized_fill", first, last), value);
  }
};

}  // namespace detail

// As fill and fill_n, but they construct the elements in memory that holds none.
SURGE_CONSTANT detail::algorithm<detail::uninitialized_fill_overloads> uninitialized_fill{};
SURGE_CONSTANT detail::algorithm<detail::uninitialized_fill_n_overloads> uninitialized_fill_n{};

SURGE_NAMESPACE_END
