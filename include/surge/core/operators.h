// What surge knows about the built-in operators and comparators.
#pragma once

#include <surge/core/functional.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Op, template <class> class Family>
inline constexpr bool is_a = false;
template <class T, template <class> class Family>
inline constexpr bool is_a<Family<T>, Family> = true;

template <class Op, template <class> class... Families>
inline constexpr bool is_any = (is_a<Op, Families> || ...);

// A built-in operator on a number narrower than the accumulator, such as plus<half>, must not narrow it.
template <class Op, class Accumulator>
struct widened_operator {
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE static Op of(Op op) { return op; }
};
template <template <class> class Family, class T, class Accumulator>
  requires(is_any<Family<T>, plus, multiplies, minimum, maximum, bit_and, bit_or, bit_xor> &&
           number<Accumulator> &&
           (std::is_void_v<T> || wider_of_kind<Accumulator, T> ||
            (floating<Accumulator> && std::is_integral_v<T>)))
struct widened_operator<Family<T>, Accumulator> {
  SURGE_HOST_DEVICE static Family<Accumulator> of(Family<T> /*op*/) { return {}; }
};

SURGE_EITHER_SIDE
template <class Accumulator, class Op>
SURGE_HOST_DEVICE auto operator_for(Op op) {
  return widened_operator<Op, Accumulator>::of(op);
}

template <class Element, class Init, class Op>
SURGE_HOST_DEVICE constexpr void check_init() {
  static_assert(!(floating<Element> && std::is_integral_v<Init> && is_a<Op, plus>),
                "surge: adding floating-point elements into an integer init would drop their fractions. "
                "Pass a floating-point init, such as 0.0f or 0.0.");
}

// Whether operands may be taken in any fixed order. A minimum of floats may not: the first of -0 and +0 wins.
template <class Op, class T>
inline constexpr bool commutes =
    requires { typename Op::is_commutative; } ||
    (number<T> && is_any<Op, plus, multiplies, bit_and, bit_or, bit_xor, logical_and, logical_or>) ||
    (requires { typename T::adds_in_any_order; } && is_a<Op, plus>) ||
    (std::is_integral_v<T> && is_any<Op, minimum, maximum>);

}  // namespace detail
SURGE_NAMESPACE_END
