#pragma once

#include <surge/detail/operators.h>
#include <surge/detail/overlap.h>
#include <surge/host/scan.h>
#include <surge/kernel/scan.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Policy, class In, class Out, class Init, class Op>
Out scan(Policy policy, const char* what, In first, In last, Out out, const Init* init, Op op,
         bool exclusive) {
  using Element = iterator_value_t<In>;
  using T = accumulator_t<Element, Init, iterator_value_t<Out>>;
  check_init<Element, Init, Op>();
  check_elements<Policy, Element, Init>();
  const index_t count = length(what, first, last);
  check_overlap<Policy>(what, unwrap(first), unwrap(out), count);
  if (count == 0) return out;
  std::optional<T> start;
  if (init != nullptr) start.emplace(convert<T>(*init));
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what, [&](auto& call) {
      kernel::scan(call, unwrap(first), unwrap(out), count, operator_for<T>(op),
                   kernel::scan_kind<T>(start, exclusive));
    });
  } else {
    sequential::scan(unwrap(first), unwrap(out), count, operator_for<T>(op), start, exclusive);
  }
  return advanced(out, count);
}

struct inclusive_scan_overloads {
  template <policy Policy, iterator In, iterator Out, class Op = plus<>>
  static Out run(Policy policy, In first, In last, Out out, Op op = {}) {
    const iterator_value_t<In>* const no_init = nullptr;
    return detail::scan(policy, "inclusive_scan", first, last, out, no_init, op, false);
  }

  template <policy Policy, iterator In, iterator Out, class Init, class Op>
  static Out run(Policy policy, In first, In last, Out out, const Init& init, Op op) {
    const auto start = value_of(init);
    return detail::scan(policy, "inclusive_scan", first, last, out, &start, op, false);
  }
};

struct exclusive_scan_overloads {
  template <policy Policy, iterator In, iterator Out, class Init = iterator_value_t<In>, class Op = plus<>>
  static Out run(Policy policy, In first, In last, Out out, const Init& init = Init{}, Op op = {}) {
    const auto start = value_of(init);
    return detail::scan(policy, "exclusive_scan", first, last, out, &start, op, true);
  }
};

}  // namespace detail

// inclusive_scan([policy,] first, last, out [, op]) or (..., out, init, op) writes the running totals under
// an associative op, and gives the end of the output. The output may be exactly the input; any other overlap
// throws std::invalid_argument.
inline constexpr detail::algorithm<detail::inclusive_scan_overloads> inclusive_scan{};

// exclusive_scan([policy,] first, last, out [, init [, op]]) likewise writes the total before each element.
inline constexpr detail::algorithm<detail::exclusive_scan_overloads> exclusive_scan{};

SURGE_NAMESPACE_END
