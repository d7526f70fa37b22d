#pragma once

#include <surge/detail/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Calls a device lambda whose result type the host cannot see. The host has had to assume `Init`; the device
// compiler, which does see it, confirms that nothing is lost.
template <class Init, class F>
struct assumed_to_give {
  F f;

  SURGE_EITHER_SIDE
  template <class Element>
  SURGE_HOST_DEVICE Init operator()(Element&& element) {
    [[maybe_unused]] constexpr bool fits =
        std::is_same_v<common_t<std::remove_cvref_t<decltype(f(element))>, Init>, Init>;
    SURGE_BY_SIDE(
        static_assert(fits,
                      "surge: this [] __device__ lambda gives a wider type than init. Widen init, or "
                      "give the lambda a trailing return type."), );
    return convert<Init>(f(element));
  }
};

struct transform_reduce_overloads : takes<2> {
  template <policy Policy, iterator In, class F, class Init, class Op>
  static auto run(Policy policy, In first, In last, F f, const Init& init, Op op) {
    check_elements<Policy, iterator_value_t<In>>();
    const auto start = value_of(init);
    using Start = std::remove_const_t<decltype(start)>;
    using Function = std::conditional_t<backend::hides_result_type<F>, assumed_to_give<Start, F>, F>;
    return reduction_from<Policy, result_t<Function, iterator_value_t<In>>>(start, op).of(
        policy, "transform_reduce", make_mapped(Function{f}, unwrap(first)),
        length("transform_reduce", first, last));
  }
};

}  // namespace detail

// transform_reduce([policy,] first, last, f, init, op) reduces f of each element, in one pass.
inline constexpr detail::algorithm<detail::transform_reduce_overloads> transform_reduce{};

SURGE_NAMESPACE_END
