#pragma once

#include <surge/detail/map.h>
#include <surge/functional.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct transform_overloads {
  template <policy Policy, iterator In, iterator Out, class F>
  static Out run(Policy policy, In first, In last, Out out, F f) {
    return apply(policy, length("transform", first, last), out, f, first);
  }

  template <policy Policy, iterator In, iterator Second, iterator Out, class F>
  static Out run(Policy policy, In first, In last, Second second, Out out, F f) {
    return apply(policy, length("transform", first, last), out, f, first, second);
  }

  template <class Policy, class Out, class F, class... In>
  static Out apply(Policy policy, index_t count, Out out, F f, In... in) {
    check_elements<Policy, iterator_value_t<In>...>();
    return map_n(policy, "transform", make_mapped(f, unwrap(in)...), count, out);
  }
};

}  // namespace detail

// transform([policy,] first, last, [second,] out, f) writes f of each element, or pair of elements, and gives
// the end of the output. The output may be exactly an input; any other overlap throws std::invalid_argument.
inline constexpr detail::algorithm<detail::transform_overloads> transform{};

SURGE_NAMESPACE_END
