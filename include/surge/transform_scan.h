#pragma once

#include <surge/detail/assumed_result.h>
#include <surge/detail/scanning.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <bool Exclusive>
struct transform_scan_overloads : anywhere<3> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class F, class Op>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, F f, Op op)
    requires(!Exclusive)
  {
    return apply(policy, first, last, out, f, without_init{}, op);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class F, class Init, class Op>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, F f, const Init& init, Op op) {
    return apply(policy, first, last, out, with_known_result<decltype(value_of(init)), F>{f}, value_of(init),
                 op);
  }

 private:
  SURGE_EITHER_SIDE
  template <class Policy, class In, class Out, class F, class Init, class Op>
  SURGE_HOST_DEVICE static Out apply(Policy policy, In first, In last, Out out, F f, const Init& init,
                                     Op op) {
    constexpr const char* what = Exclusive ? "transform_exclusive_scan" : "transform_inclusive_scan";
    check_elements<Policy, iterator_value_t<In>>();
    check_functor<F, iterator_value_t<In>>();
    return scanning_from<Policy, result_t<F, iterator_value_t<In>>, iterator_value_t<Out>>(what, Exclusive,
                                                                                           init, op)
        .range(policy, make_mapped(f, unwrap(first)), length(what, first, last), out);
  }
};

}  // namespace detail

// transform_inclusive_scan([policy,] first, last, out, f, [init,] op) and transform_exclusive_scan([policy,]
// first, last, out, f, init, op) scan f of each element, in one pass.
SURGE_CONSTANT detail::algorithm<detail::transform_scan_overloads<false>> transform_inclusive_scan{};
SURGE_CONSTANT detail::algorithm<detail::transform_scan_overloads<true>> transform_exclusive_scan{};

SURGE_NAMESPACE_END
