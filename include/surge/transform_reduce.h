#pragma once

#include <surge/detail/assumed_result.h>
#include <surge/detail/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct transform_reduce_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class F, class Init, class Op>
  SURGE_HOST_DEVICE static auto run(Policy policy, In first, In last, F f, const Init& init, Op op) {
    check_elements<Policy, iterator_value_t<In>>();
    const auto start = value_of(init);
    using Start = std::remove_const_t<decltype(start)>;
    using Function = with_known_result<Start, F>;
    check_functor<F, iterator_value_t<In>>();
    return reduction_from<Policy, result_t<Function, iterator_value_t<In>>>(start, op).of(
        policy, "transform_reduce", make_mapped(Function{f}, unwrap(first)),
        length("transform_reduce", first, last));
  }
};

}  // namespace detail

// transform_reduce([policy,] first, last, f, init, op) reduces f of each element, in one pass.
SURGE_CONSTANT detail::algorithm<detail::transform_reduce_overloads> transform_reduce{};

SURGE_NAMESPACE_END
