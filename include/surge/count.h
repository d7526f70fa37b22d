#pragma once

#include <surge/detail/predicates.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct count_if_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Predicate>
  SURGE_HOST_DEVICE static std::ptrdiff_t run(Policy policy, In first, In last, Predicate predicate) {
    return count_flags(policy, "count", flags_of<Policy>(predicate, first), length("count", first, last));
  }
};

struct count_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class T>
  SURGE_HOST_DEVICE static std::ptrdiff_t run(Policy policy, In first, In last, const T& value) {
    return count_if_overloads::run(policy, first, last, equal_to_value(value));
  }
};

}  // namespace detail

// count([policy,] first, last, value) and count_if([policy,] first, last, pred) give how many elements match.
SURGE_CONSTANT detail::algorithm<detail::count_overloads> count{};
SURGE_CONSTANT detail::algorithm<detail::count_if_overloads> count_if{};

SURGE_NAMESPACE_END
