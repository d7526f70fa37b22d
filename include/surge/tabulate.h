#pragma once

#include <surge/detail/map.h>
#include <surge/iterator/counting_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct tabulate_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class F>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, F f) {
    check_functor<F, std::ptrdiff_t>();
    map_n(policy, "tabulate", make_mapped(f, counting_iterator<std::ptrdiff_t>(0)),
          length("tabulate", first, last), first);
  }
};

}  // namespace detail

// tabulate([policy,] first, last, f) assigns f(i) to element i.
SURGE_CONSTANT detail::algorithm<detail::tabulate_overloads> tabulate{};

SURGE_NAMESPACE_END
