// The element-wise primitives under any policy.
#pragma once

#include <surge/detail/overlap.h>
#include <surge/host/map.h>
#include <surge/kernel/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class In, class Out>
void map_on_device(device_policy policy, const char* what, In in, Out out, index_t count) {
  on_device(policy, what, [&](auto& call) { kernel::map(call, in, out, count); });
}

// out[i] = in[i], where `in` is unwrapped. Gives the end of the output.
SURGE_EITHER_SIDE
template <class Policy, class In, class Out>
SURGE_HOST_DEVICE Out map_n([[maybe_unused]] Policy policy, const char* what, In in, index_t count, Out out) {
  check_overlap<Policy>(what, in, unwrap(out), count);
  if (count == 0) return out;
  if constexpr (!writable<unwrapped_t<Out>>) {
    // check_overlap has said why, and further errors would bury that.
  } else if constexpr (uses_kernels<Policy>) {
    map_on_device(policy, what, in, unwrap(out), count);
  } else {
    sequential::map(in, unwrap(out), count);
  }
  return advanced(out, count);
}

template <class Iterator, class F>
void visit_on_device(device_policy policy, const char* what, Iterator it, index_t count, F f) {
  on_device(policy, what, [&](auto& call) { kernel::visit(call, it, count, f); });
}

// f(it[i]), where `it` is unwrapped.
SURGE_EITHER_SIDE
template <class Policy, class Iterator, class F>
SURGE_HOST_DEVICE void visit_n([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what, Iterator it,
                               index_t count, F f) {
  if (count == 0) return;
  if constexpr (uses_kernels<Policy>) {
    visit_on_device(policy, what, it, count, f);
  } else {
    sequential::visit(it, count, f);
  }
}

template <class T, class A, class B>
void exchange_on_device(device_policy policy, const char* what, A a, B b, index_t count) {
  on_device(policy, what, [&](auto& call) { kernel::exchange<T>(call, a, b, count); });
}

// Swaps the elements, of type T, of two unwrapped sequences.
SURGE_EITHER_SIDE
template <class T, class Policy, class A, class B>
SURGE_HOST_DEVICE void exchange_n([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what, A a, B b,
                                  index_t count) {
  check_output<A>();
  if (count == 0) return;
  if constexpr (uses_kernels<Policy>) {
    exchange_on_device<T>(policy, what, a, b, count);
  } else {
    sequential::exchange<T>(a, b, count);
  }
}

// An unwrapped output whose assignments construct the elements.
SURGE_EITHER_SIDE
template <class Out>
SURGE_HOST_DEVICE auto for_construction(const Out& out) {
  check_output<Out>();
  if constexpr (std::is_pointer_v<Out>) {
    return as_raw(out);
  } else {
    return out;
  }
}

// As in the standard library, a negative count is no elements.
template <class Size>
SURGE_HOST_DEVICE index_t count_of(Size count) {
  return count > 0 ? static_cast<index_t>(count) : 0;
}

}  // namespace detail
SURGE_NAMESPACE_END
