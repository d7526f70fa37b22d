// The part of sort.h that tests order.
#pragma once

#include <surge/core/ordering.h>
#include <surge/detail/find.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct is_sorted_until_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Compare = less<>>
  SURGE_HOST_DEVICE static In run(Policy policy, In first, In last, Compare compare = {}) {
    const index_t count = length("is_sorted", first, last);
    if (count < 2) return last;
    const auto descents =
        flags_of<Policy>(comparator_for<iterator_value_t<In>>(compare), advanced(first, 1), first);
    return advanced(first, 1 + find_flag(policy, "is_sorted", descents, count - 1));
  }
};

struct is_sorted_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Compare = less<>>
  SURGE_HOST_DEVICE static bool run(Policy policy, In first, In last, Compare compare = {}) {
    return is_sorted_until_overloads::run(policy, first, last, compare) == last;
  }
};

}  // namespace detail

// is_sorted([policy,] first, last [, compare]) tells whether sort would leave the range as it is, and
// is_sorted_until(...) gives the first element that is out of order, or `last`. Both stop early.
SURGE_CONSTANT detail::algorithm<detail::is_sorted_overloads> is_sorted{};
SURGE_CONSTANT detail::algorithm<detail::is_sorted_until_overloads> is_sorted_until{};

SURGE_NAMESPACE_END
