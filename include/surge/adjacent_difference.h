#pragma once

#include <surge/detail/overlap.h>
#include <surge/kernel/neighbours.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct adjacent_difference_overloads : anywhere<3> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Op = minus<iterator_value_t<In>>>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, Op op = {}) {
    using T = iterator_value_t<In>;
    check_elements<Policy, T>();
    check_functor<Op, T, T>();
    const index_t count = length(what, first, last);
    auto from = unwrap(first);
    auto to = unwrap(out);
    check_overlap<Policy>(what, from, to, count);
    if (count == 0) return out;
    if constexpr (uses_kernels<Policy>) {
      on_kernels<T>(policy, from, to, count, op);
    } else {
      T before = convert<T>(*from);
      assign(*to, before);
      for (index_t i = 1; i < count; ++i) {
        T element = convert<T>(*++from);
        assign(*++to, op(element, before));
        before = element;
      }
    }
    return advanced(out, count);
  }

 private:
  static constexpr const char* what = "adjacent_difference";

  template <class T, class In, class Out, class Op>
  static void on_kernels(device_policy policy, In in, Out out, index_t count, Op op) {
    on_device(policy, what, [&](auto& call) {
      kernel::differences<T>(call, in, out, count, op, may_alias(in, out, count));
    });
  }
};

}  // namespace detail

// adjacent_difference([policy,] first, last, out [, op]) writes the first element and then op(element, the
// one before), by default their difference, and gives the end of the output. The output may be exactly the
// input.
SURGE_CONSTANT detail::algorithm<detail::adjacent_difference_overloads> adjacent_difference{};

SURGE_NAMESPACE_END
