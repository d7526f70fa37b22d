// Expressions such as _1 * 2 + _2, which are functors.
#pragma once

#include <surge/core/tuple.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// An operand beside one of type `Other`. Mixed numbers get the conversion that C++ implies, without its
// warning.
template <class Other, class T>
SURGE_HOST_DEVICE constexpr decltype(auto) operand(T&& value) {
  using A = std::remove_cvref_t<T>;
  using B = std::remove_cvref_t<Other>;
  if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B> && !std::is_same_v<A, B>) {
    return static_cast<std::common_type_t<A, B>>(value);
  } else {
    return static_cast<T&&>(value);
  }
}

namespace actors {

template <class Op, class... Operands>
struct actor;

template <class T>
inline constexpr bool is_actor = false;
template <class Op, class... Operands>
inline constexpr bool is_actor<actor<Op, Operands...>> = true;

SURGE_EITHER_SIDE
template <class Operand, class... Args>
SURGE_HOST_DEVICE constexpr decltype(auto) evaluate(const Operand& node, Args&... args) {
  if constexpr (is_actor<Operand>) {
    return node.of(args...);
  } else {
    return node;
  }
}

// Op::of(operands, args...) evaluates what it needs of the operands, which are actors or values.
template <class Op, class... Operands>
struct actor {
  tuple<Operands...> operands;

  SURGE_EITHER_SIDE
  template <class... Args>
  SURGE_HOST_DEVICE constexpr auto operator()(Args&&... args) const {
    return of(args...);
  }

  SURGE_EITHER_SIDE
  template <class... Args>
  SURGE_HOST_DEVICE constexpr decltype(auto) of(Args&... args) const {
    return Op::of(operands, args...);
  }

  template <class T>
  SURGE_HOST_DEVICE constexpr auto operator=(const T& value) const;
};

template <class Op, class... Operands>
SURGE_HOST_DEVICE constexpr actor<Op, Operands...> make_actor(const Operands&... operands) {
  return {tuple<Operands...>(operands...)};
}

template <std::size_t I>
struct argument {
  template <class... Args>
  SURGE_HOST_DEVICE static constexpr auto& of(const tuple<>& /*operands*/, Args&... args) {
    static_assert(I < sizeof...(Args),
                  "surge: a placeholder names an argument that its functor is not given");
    return surge::get<I>(surge::tie(args...));
  }
};

// clang-format off
#define SURGE_LEFT actors::evaluate(get<0>(operands), args...)
#define SURGE_RIGHT actors::evaluate(get<1>(operands), args...)
#define SURGE_OP(name, ...)                                                                         \
  struct name {                                                                                     \
    SURGE_EITHER_SIDE                                                                               \
    template <class Operands, class... Args>                                                        \
    SURGE_HOST_DEVICE static constexpr decltype(auto) of(const Operands& operands, Args&... args) { \
      __VA_ARGS__;                                                                                  \
    }                                                                                               \
  };
#define SURGE_INFIX(name, symbol, ...)                                          \
  SURGE_OP(name, __VA_ARGS__)                                                   \
  template <class A, class B>                                                   \
    requires(is_actor<A> || is_actor<B>)                                        \
  SURGE_HOST_DEVICE constexpr auto operator symbol(const A& a, const B& b) {    \
    return actors::make_actor<name>(a, b);                                      \
  }
#define SURGE_MIXING(name, symbol) \
  SURGE_INFIX(name, symbol, return operand<decltype(SURGE_RIGHT)>(SURGE_LEFT) symbol operand<decltype(SURGE_LEFT)>(SURGE_RIGHT))
#define SURGE_PLAIN(name, symbol) SURGE_INFIX(name, symbol, return SURGE_LEFT symbol SURGE_RIGHT)
#define SURGE_PREFIX(name, symbol)                                  \
  SURGE_OP(name, return symbol SURGE_LEFT)                          \
  template <class A>                                                \
    requires is_actor<A>                                            \
  SURGE_HOST_DEVICE constexpr auto operator symbol(const A& a) {    \
    return actors::make_actor<name>(a);                             \
  }
#define SURGE_POSTFIX(name, symbol)                                     \
  SURGE_OP(name, return SURGE_LEFT symbol)                              \
  template <class A>                                                    \
    requires is_actor<A>                                                \
  SURGE_HOST_DEVICE constexpr auto operator symbol(const A& a, int) {   \
    return actors::make_actor<name>(a);                                 \
  }

SURGE_MIXING(add, +) SURGE_MIXING(subtract, -) SURGE_MIXING(multiply, *) SURGE_MIXING(divide, /)
SURGE_MIXING(remainder, %) SURGE_MIXING(both_bits, &) SURGE_MIXING(either_bit, |) SURGE_MIXING(one_bit, ^)
SURGE_MIXING(same, ==) SURGE_MIXING(different, !=) SURGE_MIXING(below, <) SURGE_MIXING(above, >)
SURGE_MIXING(at_most, <=) SURGE_MIXING(at_least, >=)
SURGE_PLAIN(shift_up, <<) SURGE_PLAIN(shift_down, >>) SURGE_PLAIN(both, &&) SURGE_PLAIN(either, ||)
SURGE_PLAIN(add_to, +=) SURGE_PLAIN(subtract_from, -=) SURGE_PLAIN(multiply_by, *=) SURGE_PLAIN(divide_by, /=)
SURGE_PLAIN(reduce_by, %=) SURGE_PLAIN(keep_bits, &=) SURGE_PLAIN(set_bits, |=) SURGE_PLAIN(flip_bits, ^=)
SURGE_PLAIN(shift_up_by, <<=) SURGE_PLAIN(shift_down_by, >>=)
SURGE_PREFIX(positive, +) SURGE_PREFIX(negative, -) SURGE_PREFIX(opposite, !) SURGE_PREFIX(complement, ~)
SURGE_PREFIX(step_up, ++) SURGE_PREFIX(step_down, --)
SURGE_POSTFIX(then_step_up, ++) SURGE_POSTFIX(then_step_down, --)
SURGE_OP(set_to, return SURGE_LEFT = SURGE_RIGHT)

#undef SURGE_POSTFIX
#undef SURGE_PREFIX
#undef SURGE_PLAIN
#undef SURGE_MIXING
#undef SURGE_INFIX
#undef SURGE_OP
#undef SURGE_RIGHT
#undef SURGE_LEFT

template <class Op, class... Operands>
template <class T>
SURGE_HOST_DEVICE constexpr auto actor<Op, Operands...>::operator=(const T& value) const {
  return actors::make_actor<set_to>(*this, value);
}
// clang-format on

}  // namespace actors
}  // namespace detail

// The first to the tenth argument of the functor that an expression becomes.
namespace placeholders {
template <std::size_t I>
using placeholder = detail::actors::actor<detail::actors::argument<I>>;

SURGE_CONSTANT placeholder<0> _1{};
SURGE_CONSTANT placeholder<1> _2{};
SURGE_CONSTANT placeholder<2> _3{};
SURGE_CONSTANT placeholder<3> _4{};
SURGE_CONSTANT placeholder<4> _5{};
SURGE_CONSTANT placeholder<5> _6{};
SURGE_CONSTANT placeholder<6> _7{};
SURGE_CONSTANT placeholder<7> _8{};
SURGE_CONSTANT placeholder<8> _9{};
SURGE_CONSTANT placeholder<9> _10{};
}  // namespace placeholders

SURGE_NAMESPACE_END
