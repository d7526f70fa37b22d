#pragma once

#include <surge/detail/operators.h>
#include <surge/detail/overlap.h>
#include <surge/host/scan.h>
#include <surge/kernel/scan_lines.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class T, class Op>
struct scanning {
  const char* what;
  std::optional<T> init;
  Op op;
  bool exclusive;

  // Both sequences are unwrapped.
  template <class Policy, class In, class Out>
  void sequence(Policy policy, In in, Out out, index_t count) const {
    if (count == 0) return;
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, what, [&](auto& call) {
        kernel::scan(call, in, out, count, 1, op, kernel::scan_kind<T>(init, exclusive));
      });
    } else {
      sequential::scan(in, out, count, op, init, exclusive);
    }
  }

  template <class Policy, class In, class Out>
  Out range(Policy policy, In first, In last, Out out) const {
    const index_t count = length(what, first, last);
    check_overlap<Policy>(what, unwrap(first), unwrap(out), count);
    sequence(policy, unwrap(first), unwrap(out), count);
    return advanced(out, count);
  }

  // All elements in row-major order. As in NumPy, the output may be flat.
  template <class Policy, class In, class Out>
  void views(Policy policy, const In& x, const Out& out) const {
    check_writable<Out>();
    if (out.rank() != 1 || out.size() != x.size()) check_same_shape(what, x, out);
    check_views_overlap(what, x, out);
    if (layout_of(~0U, x).is_contiguous() && layout_of(~0U, out).is_contiguous()) {
      sequence(policy, x.source(), out.source(), x.size());
    } else {
      sequence(policy, unwrap(x.begin()), unwrap(out.begin()), x.size());
    }
  }

  template <class Policy, class In, class Out, int Count>
  void views(Policy policy, const In& x, const Out& out, const axes<Count>& along) const {
    check_writable<Out>();
    const axis_set chosen = checked_axis(what, along, x.rank());
    check_same_shape(what, x, out);
    check_views_overlap(what, x, out);
    if (x.empty()) return;
    const auto work = lines_of(x, out, chosen);
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, what, [&](auto& call) {
        kernel::scan_lines(call, work, op, kernel::scan_kind<T>(init, exclusive));
      });
    } else {
      work.batch.each_position([&](const index_t* offsets) {
        sequence(policy, work.line.template sequence<1>(shifted(work.in, offsets)),
                 work.line.template sequence<1>(shifted(work.out, offsets + In::leaves), In::leaves),
                 work.line.size());
      });
    }
  }
};

// The arguments after the sequences and the axis: [op] or init, op if inclusive; [init [, op]] if exclusive.
template <bool Exclusive>
struct scan_overloads : takes<3, 2> {
  template <policy Policy, iterator In, iterator Out, class... Rest>
  static Out run(Policy policy, In first, In last, Out out, const Rest&... rest) {
    return make<Policy, iterator_value_t<In>, iterator_value_t<Out>>(value_of(rest)...)
        .range(policy, first, last, out);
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

 private:
  template <class Policy, class Element, class Output, class Init, class Op>
  static auto make_from(const Init* init, Op op) {
    using T = accumulator_t<Element, Init, Output>;
    check_init<Element, Init, Op>();
    check_elements<Policy, Element, Init>();
    const auto wide_op = operator_for<T>(op);
    return scanning<T, std::remove_const_t<decltype(wide_op)>>{
        Exclusive ? "exclusive_scan" : "inclusive_scan",
        init == nullptr ? std::nullopt : std::optional<T>(convert<T>(*init)), wide_op, Exclusive};
  }

  template <class Policy, class Element, class Output, class Init, class Op>
  static auto make(const Init& init, Op op) {
    return make_from<Policy, Element, Output>(&init, op);
  }

  template <class Policy, class Element, class Output,
            class Only = std::conditional_t<Exclusive, Element, plus<>>>
  static auto make(const Only& init_or_op = Only{}) {
    if constexpr (Exclusive) {
      return make_from<Policy, Element, Output>(&init_or_op, plus<>{});
    } else {
      return make_from<Policy, Element, Output, Element>(nullptr, init_or_op);
    }
  }
};

}  // namespace detail

// inclusive_scan([policy,] first, last, out [, op]) or (..., out, init, op) writes the running totals under
// an associative op, and gives the end of the output. The output may be exactly the input; any other overlap
// throws std::invalid_argument.
//
// inclusive_scan([policy,] x, out [, axis(k)] [, op]) scans each line along an axis, or all elements of a
// view.
inline constexpr detail::algorithm<detail::scan_overloads<false>> inclusive_scan{};

// exclusive_scan(..., out [, axis(k)] [, init [, op]]) likewise writes the total before each element.
inline constexpr detail::algorithm<detail::scan_overloads<true>> exclusive_scan{};

SURGE_NAMESPACE_END
