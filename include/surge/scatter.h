#pragma once

#include <surge/detail/map_apart.h>
#include <surge/detail/map_if.h>
#include <surge/iterator/permutation_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct scatter_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Map, iterator Out>
  SURGE_HOST_DEVICE static void run(Policy policy, In first, In last, Map map, Out out) {
    check_output<unwrapped_t<Out>>();
    map_indexed(policy, "scatter", unwrap(first), length("scatter", first, last),
                unwrap(make_permutation_iterator(out, map)), unwrap(out), unwrap(first));
  }
};

struct scatter_if_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Map, iterator Stencil, iterator Out,
            class Predicate = identity<>>
  SURGE_HOST_DEVICE static void run(Policy policy, In first, In last, Map map, Stencil stencil, Out out,
                                    Predicate predicate = {}) {
    check_output<unwrapped_t<Out>>();
    map_if_n(policy, "scatter_if", unwrap(first), length("scatter_if", first, last), stencil,
             make_permutation_iterator(out, map), predicate);
  }
};

}  // namespace detail

// scatter([policy,] first, last, map, out) writes element i to out[map[i]]. If an index repeats, one of its
// elements is kept. `out` may be `first`; otherwise the elements that it reads must not be among those that
// it writes.
SURGE_CONSTANT detail::algorithm<detail::scatter_overloads> scatter{};

// scatter_if([policy,] first, last, map, stencil, out [, pred]) does so where the stencil, or pred of it, is
// true. The map's other entries may hold anything.
SURGE_CONSTANT detail::algorithm<detail::scatter_if_overloads> scatter_if{};

SURGE_NAMESPACE_END
