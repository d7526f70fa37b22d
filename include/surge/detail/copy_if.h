// The part of copy.h that selects.
#pragma once

#include <surge/detail/select.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Copies the elements for which a predicate of them, or of a stencil, gives `Wanted`.
template <bool Wanted>
struct copy_if_overloads {
  static constexpr const char* what = Wanted ? "copy_if" : "remove_copy_if";

  template <policy Policy, iterator In, iterator Out, class Predicate>
  static Out run(Policy policy, In first, In last, Out out, Predicate predicate) {
    return detail::select_range(policy, what, first, last, out, detail::rule_for<Policy, Wanted>(predicate));
  }

  template <policy Policy, iterator In, iterator Stencil, iterator Out, class Predicate>
  static Out run(Policy policy, In first, In last, Stencil stencil, Out out, Predicate predicate) {
    return detail::select_range(policy, what, first, last, out,
                                detail::rule_for<Policy, Wanted>(stencil, predicate));
  }
};

}  // namespace detail

// copy_if([policy,] first, last, [stencil,] out, pred) copies, in order, the elements for which pred of the
// element, or of its stencil, is true, and gives the end of the output. The output may be the input; if it
// starts elsewhere inside it, the call throws std::invalid_argument.
inline constexpr detail::algorithm<detail::copy_if_overloads<true>> copy_if{};

SURGE_NAMESPACE_END
