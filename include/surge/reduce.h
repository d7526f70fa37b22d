#pragma once

#include <surge/detail/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct reduce_overloads {
  template <policy Policy, iterator In, class Init = iterator_value_t<In>, class Op = plus<>>
  static auto run(Policy policy, In first, In last, const Init& init = Init{}, Op op = {}) {
    return reduction_from<Policy, iterator_value_t<In>>(value_of(init), op)
        .of(policy, "reduce", unwrap(first), length("reduce", first, last));
  }
};

struct reduce_into_overloads {
  template <policy Policy, iterator In, iterator Out, class Init = iterator_value_t<In>, class Op = plus<>>
  static void run(Policy policy, In first, In last, Out out, const Init& init = Init{}, Op op = {}) {
    reduction_from<Policy, iterator_value_t<In>, iterator_value_t<Out>>(value_of(init), op)
        .into(policy, "reduce_into", unwrap(first), length("reduce_into", first, last), unwrap(out));
  }
};

}  // namespace detail

// reduce([policy,] first, last [, init [, op]]) combines init and the elements, in order, with an associative
// op; by default it sums. For numbers the result has the common type of element and init.
inline constexpr detail::algorithm<detail::reduce_overloads> reduce{};

// reduce_into([policy,] first, last, out [, init [, op]]) writes that result to *out, and needs no wait.
inline constexpr detail::algorithm<detail::reduce_into_overloads> reduce_into{};

SURGE_NAMESPACE_END
