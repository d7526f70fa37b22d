#pragma once

#include <surge/mismatch.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct equal_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, class Equal = are_equal>
  SURGE_HOST_DEVICE static bool run(Policy policy, A first, A last, B other, Equal equal = {}) {
    const index_t count = length("equal", first, last);
    return detail::first_difference(policy, "equal", first, other, count, equal) == count;
  }
};

}  // namespace detail

// equal([policy,] first, last, other [, equal]) tells whether two sequences agree, and stops at a difference.
SURGE_CONSTANT detail::algorithm<detail::equal_overloads> equal{};

SURGE_NAMESPACE_END
