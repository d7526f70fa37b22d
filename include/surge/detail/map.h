// The element-wise primitives under any policy.
#pragma once

#include <surge/detail/overlap.h>
#include <surge/host/map.h>
#include <surge/kernel/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// out[i] = in[i], where `in` is unwrapped. Gives the end of the output.
template <class Policy, class In, class Out>
Out map_n(Policy policy, const char* what, In in, index_t count, Out out) {
  check_overlap<Policy>(what, in, unwrap(out), count);
  if (count == 0) return out;
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what, [&](auto& call) { kernel::map(call, in, unwrap(out), count); });
  } else {
    sequential::map(in, unwrap(out), count);
  }
  return advanced(out, count);
}

// f(it[i]), where `it` is unwrapped.
template <class Policy, class Iterator, class F>
void visit_n(Policy policy, const char* what, Iterator it, index_t count, F f) {
  if (count == 0) return;
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what, [&](auto& call) { kernel::visit(call, it, count, f); });
  } else {
    sequential::visit(it, count, f);
  }
}

// As in the standard library, a negative count is no elements.
template <class Size>
index_t count_of(Size count) {
  return count > 0 ? static_cast<index_t>(count) : 0;
}

}  // namespace detail
SURGE_NAMESPACE_END
