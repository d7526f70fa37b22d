// The part of copy.h that selects.
#pragma once

#include <surge/detail/select.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Copies the elements for which a predicate of them, or of a stencil, gives `Wanted`.
template <bool Wanted>
struct copy_if_overloads : anywhere<> {
  static constexpr const char* what = Wanted ? "copy_if" : "remove_copy_if";

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Predicate>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, Predicate predicate) {
    return detail::select_range(policy, what, first, last, out, detail::rule_for<Policy, Wanted>(predicate));
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Stencil, iterator Out, class Predicate>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Stencil stencil, Out out,
                                   Predicate predicate) {
    return detail::select_range(policy, what, first, last, out,
                                detail::rule_for<Policy, Wanted>(stencil, predicate));
  }
};

template <bool Wanted>
struct copy_if_into_overloads : takes<3> {
  static constexpr const char* what = Wanted ? "copy_if_into" : "remove_copy_if_into";

  template <policy Policy, iterator In, iterator Out, class Count, class Predicate>
  static void run(Policy policy, In first, In last, Out out, Count&& count, Predicate predicate) {
    detail::select_range(policy, what, first, last, out, detail::rule_for<Policy, Wanted>(predicate),
                         detail::result_in(what, count, length(what, first, last)));
  }

  template <policy Policy, iterator In, iterator Stencil, iterator Out, class Count, class Predicate>
  static void run(Policy policy, In first, In last, Stencil stencil, Out out, Count&& count,
                  Predicate predicate) {
    detail::select_range(policy, what, first, last, out, detail::rule_for<Policy, Wanted>(stencil, predicate),
                         detail::result_in(what, count, length(what, first, last)));
  }
};

}  // namespace detail

// copy_if([policy,] first, last, [stencil,] out, pred) copies, in order, the elements for which pred of the
// element, or of its stencil, is true, and gives the end of the output. The output may be the input; if it
// starts elsewhere inside it, the call throws std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::copy_if_overloads<true>> copy_if{};

// copy_if_into([policy,] first, last, [stencil,] out, count, pred) writes their number to `count`, a pointer
// to an integer or a view of one, and needs no wait.
inline constexpr detail::algorithm<detail::copy_if_into_overloads<true>> copy_if_into{};

SURGE_NAMESPACE_END
