#pragma once

#include <surge/detail/copy_if.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct remove_if_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Iterator, class... Test>
  SURGE_HOST_DEVICE static Iterator run(Policy policy, Iterator first, Iterator last, Test... test) {
    return detail::select_range(policy, "remove_if", first, last, first,
                                detail::rule_for<Policy, false>(test...));
  }
};

struct remove_copy_overloads : anywhere<3> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class T>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, const T& value) {
    return detail::select_range(policy, "remove_copy", first, last, out,
                                detail::rule_for<Policy, false>(detail::equal_to_value(value)));
  }
};

struct remove_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Iterator, class T>
  SURGE_HOST_DEVICE static Iterator run(Policy policy, Iterator first, Iterator last, const T& value) {
    return detail::select_range(policy, "remove", first, last, first,
                                detail::rule_for<Policy, false>(detail::equal_to_value(value)));
  }
};

}  // namespace detail

// remove([policy,] first, last, value) and remove_if([policy,] first, last, [stencil,] pred) close the range
// up over the elements that match, keeping the order of the rest, and give its new end.
SURGE_CONSTANT detail::algorithm<detail::remove_overloads> remove{};
SURGE_CONSTANT detail::algorithm<detail::remove_if_overloads> remove_if{};

// remove_copy([policy,] first, last, out, value) and remove_copy_if([policy,] first, last, [stencil,] out,
// pred) copy the rest instead, and give the end of the output.
SURGE_CONSTANT detail::algorithm<detail::remove_copy_overloads> remove_copy{};
SURGE_CONSTANT detail::algorithm<detail::copy_if_overloads<false>> remove_copy_if{};

// remove_copy_if_into(..., out, count, pred) writes the number of the rest to `count`. The output may be the
// input.
inline constexpr detail::algorithm<detail::copy_if_into_overloads<false>> remove_copy_if_into{};

SURGE_NAMESPACE_END
