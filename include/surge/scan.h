#pragma once

#include <surge/detail/ragged.h>
#include <surge/detail/scan_by_key.h>
#include <surge/detail/scanning.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The arguments after the sequences and the axis: [op] or init, op if inclusive; [init [, op]] if exclusive.
template <bool Exclusive>
struct scan_overloads : anywhere<3, 2> {
  static constexpr const char* what = Exclusive ? "exclusive_scan" : "inclusive_scan";

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class... Rest>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, const Rest&... rest) {
    return make<Policy, iterator_value_t<In>, iterator_value_t<Out>>(value_of(rest)...)
        .range(policy, unwrap(first), length(what, first, last), out);
  }

  template <policy Policy, viewable X, viewable Out, class... Rest>
  static void run(Policy policy, X&& x, Out&& out, const Rest&... rest) {
    make<Policy, view_value_t<X>, view_value_t<Out>>(value_of(rest)...)
        .views(policy, as_view(x), as_view(out));
  }

  template <policy Policy, viewable X, viewable Out, int Count, class... Rest>
  static void run(Policy policy, X&& x, Out&& out, const axes<Count>& along, const Rest&... rest) {
    make<Policy, view_value_t<X>, view_value_t<Out>>(value_of(rest)...)
        .views(policy, as_view(x), as_view(out), along);
  }

  template <policy Policy, viewable X, viewable Out, class Offset, class System, class... Rest>
  static void run(Policy policy, X&& x, Out&& out, const segment_list<Offset, System>& along,
                  const Rest&... rest) {
    along.template scan<Exclusive>(policy,
                                   make<Policy, view_value_t<X>, view_value_t<Out>>(value_of(rest)...),
                                   as_view(x), as_view(out));
  }

 private:
  SURGE_EITHER_SIDE
  template <class Policy, class Element, class Output, class Init, class Op>
  SURGE_HOST_DEVICE static auto make(const Init& init, Op op) {
    return scanning_from<Policy, Element, Output>(what, Exclusive, init, op);
  }

  SURGE_EITHER_SIDE
  template <class Policy, class Element, class Output,
            class Only = std::conditional_t<Exclusive, Element, plus<>>>
  SURGE_HOST_DEVICE static auto make(const Only& init_or_op = Only{}) {
    if constexpr (Exclusive) {
      return make<Policy, Element, Output>(init_or_op, plus<>{});
    } else {
      return make<Policy, Element, Output>(without_init{}, init_or_op);
    }
  }
};

}  // namespace detail

// inclusive_scan([policy,] first, last, out [, op]) or (..., out, init, op) writes the running totals under
// an associative op, and gives the end of the output. The output may be exactly the input; any other overlap
// throws std::invalid_argument.
//
// inclusive_scan([policy,] x, out [, axis(k)] [, op]) scans each line along an axis, each of
// segments(offsets), or all elements of a view.
SURGE_CONSTANT detail::algorithm<detail::scan_overloads<false>> inclusive_scan{};

// exclusive_scan(..., out [, axis(k)] [, init [, op]]) likewise writes the total before each element.
SURGE_CONSTANT detail::algorithm<detail::scan_overloads<true>> exclusive_scan{};

SURGE_NAMESPACE_END
