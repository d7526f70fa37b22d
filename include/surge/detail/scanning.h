// The scan primitive under any policy.
#pragma once

#include <surge/core/operators.h>
#include <surge/detail/overlap.h>
#include <surge/host/in_thread.h>
#include <surge/host/scan.h>
#include <surge/kernel/scan_lines.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct without_init {};

// `Init` is T or without_init.
template <class T, class Op, class Init>
struct scanning {
  using accumulator = T;

  const char* what;
  Init init;
  Op op;
  bool exclusive;

  std::optional<T> start() const {
    if constexpr (std::is_same_v<Init, T>) {
      return init;
    } else {
      return std::nullopt;
    }
  }

  // Scans the next `count` elements, at least one, of unwrapped sequences and moves both past them.
  template <class Policy, class In, class Out>
  void next(Policy /*policy*/, In& in, Out& out, index_t count) const {
    Op own = op;
    sequential::scan_next<T>(in, out, count, own, address_of_init(), exclusive);
  }
  SURGE_EITHER_SIDE
  template <class In, class Out>
  SURGE_HOST_DEVICE void next(seq_policy /*policy*/, In& in, Out& out, index_t count) const {
    Op own = op;
    sequential::scan_in_thread<T>(in, out, count, own, address_of_init(), exclusive);
  }

  SURGE_HOST_DEVICE const T* address_of_init() const {
    if constexpr (std::is_same_v<Init, T>) {
      return &init;
    } else {
      return nullptr;
    }
  }

  template <class In, class Out>
  void sequence_on_device(device_policy policy, In in, Out out, index_t count) const {
    on_device(policy, what, [&](auto& call) {
      kernel::scan(call, in, out, count, 1, op, kernel::scan_kind<T>(start(), exclusive));
    });
  }

  // Both sequences are unwrapped.
  SURGE_EITHER_SIDE
  template <class Policy, class In, class Out>
  SURGE_HOST_DEVICE void sequence(Policy policy, In in, Out out, index_t count) const {
    if (count == 0) return;
    if constexpr (uses_kernels<Policy>) {
      sequence_on_device(policy, in, out, count);
    } else {
      next(policy, in, out, count);
    }
  }

  // `in` is unwrapped. Gives the end of the output.
  SURGE_EITHER_SIDE
  template <class Policy, class In, class Out>
  SURGE_HOST_DEVICE Out range(Policy policy, In in, index_t count, Out out) const {
    check_overlap<Policy>(what, in, unwrap(out), count);
    sequence(policy, in, unwrap(out), count);
    return advanced(out, count);
  }

  // All elements in row-major order. As in NumPy, the output may be flat.
  template <class Policy, class In, class Out>
  void views(Policy policy, const In& x, const Out& out) const {
    check_writable<Out>();
    if (out.rank() != 1 || out.size() != x.size()) check_same_shape(what, x, out);
    check_views_overlap(what, x, out);
    in_row_major_order([&](const auto& in, const auto& to) { sequence(policy, in, to, x.size()); }, x, out);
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
        kernel::scan_lines(call, work, op, kernel::scan_kind<T>(start(), exclusive));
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

SURGE_EITHER_SIDE
template <class Policy, class Element, class Output, class Init, class Op>
SURGE_HOST_DEVICE auto scanning_from(const char* what, bool exclusive, const Init& init, Op op) {
  constexpr bool has_init = !std::is_same_v<Init, without_init>;
  using Start = std::conditional_t<has_init, Init, Element>;
  using T = accumulator_t<Element, Start, Output>;
  check_init<Element, Start, Op>();
  check_elements<Policy, Element, Start>();
  check_functor<Op, T, T>();
  using Wide = decltype(operator_for<T>(op));
  if constexpr (has_init) {
    return scanning<T, Wide, T>{what, convert<T>(init), operator_for<T>(op), exclusive};
  } else {
    return scanning<T, Wide, without_init>{what, {}, operator_for<T>(op), exclusive};
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
