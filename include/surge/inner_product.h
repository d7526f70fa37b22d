#pragma once

#include <surge/detail/assumed_result.h>
#include <surge/detail/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Multiplies in type T, or as the operands are if that is void.
template <class T>
struct product_in {
  SURGE_EITHER_SIDE
  template <class A, class B>
  SURGE_HOST_DEVICE auto operator()(const A& a, const B& b) const {
    if constexpr (std::is_void_v<T>) {
      return a * b;
    } else {
      return multiplies<T>{}(convert<T>(a), convert<T>(b));
    }
  }
};

struct inner_product_overloads : anywhere<3> {
  // Products are taken in the type in which they are added.
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, class Init>
  SURGE_HOST_DEVICE static auto run(Policy policy, A first, A last, B other, const Init& init) {
    using Start = decltype(value_of(init));
    using Element = common_t<iterator_value_t<A>, iterator_value_t<B>>;
    check_init<Element, Start, plus<>>();
    using Product = std::conditional_t<number<Element> && number<Start>, accumulator_t<Element, Start>, void>;
    const auto sum = run(policy, first, last, other, init, plus<>{}, product_in<Product>{});
    return convert<common_t<Element, Start>>(sum);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, class Init, class Add, class Multiply>
  SURGE_HOST_DEVICE static auto run(Policy policy, A first, A last, B other, const Init& init, Add add,
                                    Multiply multiply) {
    check_elements<Policy, iterator_value_t<A>, iterator_value_t<B>>();
    check_functor<Multiply, iterator_value_t<A>, iterator_value_t<B>>();
    using Function = with_known_result<decltype(value_of(init)), Multiply>;
    return reduction_from<Policy, result_t<Function, iterator_value_t<A>, iterator_value_t<B>>>(
               value_of(init), add)
        .of(policy, "inner_product", make_mapped(Function{multiply}, unwrap(first), unwrap(other)),
            length("inner_product", first, last));
  }
};

}  // namespace detail

// inner_product([policy,] first, last, other, init [, add, multiply]) reduces the products of two sequences'
// elements, as reduce would.
SURGE_CONSTANT detail::algorithm<detail::inner_product_overloads> inner_product{};

SURGE_NAMESPACE_END
