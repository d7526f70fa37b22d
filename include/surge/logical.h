#pragma once

#include <surge/detail/find.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Gives `IfFound` if the predicate gives `Wanted` for some element.
template <bool Wanted, bool IfFound>
struct logical_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Predicate>
  SURGE_HOST_DEVICE static bool run(Policy policy, In first, In last, Predicate predicate) {
    constexpr const char* what = IfFound ? "any_of" : Wanted ? "none_of" : "all_of";
    return (detail::find_in<Wanted>(policy, what, first, last, predicate) != last) == IfFound;
  }
};

}  // namespace detail

// all_of([policy,] first, last, pred), any_of and none_of tell whether all, some or no elements pass. They
// stop as soon as the answer is known.
SURGE_CONSTANT detail::algorithm<detail::logical_overloads<false, false>> all_of{};
SURGE_CONSTANT detail::algorithm<detail::logical_overloads<true, true>> any_of{};
SURGE_CONSTANT detail::algorithm<detail::logical_overloads<true, false>> none_of{};

SURGE_NAMESPACE_END
