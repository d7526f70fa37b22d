#pragma once

#include <surge/detail/map_apart.h>
#include <surge/detail/map_if.h>
#include <surge/iterator/permutation_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct gather_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Map, iterator In, iterator Out>
  SURGE_HOST_DEVICE static Out run(Policy policy, Map first, Map last, In in, Out out) {
    const index_t count = length("gather", first, last);
    check_overlap<Policy>("gather", unwrap(first), unwrap(out), count);
    map_indexed(policy, "gather", unwrap(make_permutation_iterator(in, first)), count, unwrap(out),
                unwrap(in), unwrap(out));
    return advanced(out, count);
  }
};

struct gather_if_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Map, iterator Stencil, iterator In, iterator Out,
            class Predicate = identity<>>
  SURGE_HOST_DEVICE static Out run(Policy policy, Map first, Map last, Stencil stencil, In in, Out out,
                                   Predicate predicate = {}) {
    return map_if_n(policy, "gather_if", unwrap(make_permutation_iterator(in, first)),
                    length("gather_if", first, last), stencil, out, predicate);
  }
};

}  // namespace detail

// gather([policy,] map_first, map_last, in, out) writes in[map[i]] to out[i], and gives the end of the
// output. `out` may be `in`; otherwise the elements that it reads must not be among those that it writes.
SURGE_CONSTANT detail::algorithm<detail::gather_overloads> gather{};

// gather_if([policy,] map_first, map_last, stencil, in, out [, pred]) does so where the stencil, or pred of
// it, is true. The map's other entries may hold anything.
SURGE_CONSTANT detail::algorithm<detail::gather_if_overloads> gather_if{};

SURGE_NAMESPACE_END
