// Function objects.
#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>

#include <surge/core/number.h>
#include <surge/core/placeholders.h>

SURGE_NAMESPACE_BEGIN

using std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal, std::not_equal_to;
using std::logical_and, std::logical_not, std::logical_or;

// Bases that name a functor's argument and result types.
template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

namespace detail {

template <class F>
struct adopted {
  static constexpr bool replaced = false;
  using type = F;
};

}  // namespace detail

// nvcc silently drops a kernel in which the standard library's arithmetic functors return a type without a
// constexpr constructor. So surge has its own, and puts them in place of the standard ones that it is given.
// clang-format off
#define SURGE_FUNCTOR(name, Base, parameters, generic_parameters, expression)                            \
  template <class T = void>                                                                              \
  struct name : Base {                                                                                   \
    SURGE_EITHER_SIDE                                                                                    \
    SURGE_HOST_DEVICE constexpr T operator() parameters const { return static_cast<T>(expression); }     \
  };                                                                                                     \
  template <>                                                                                            \
  struct name<void> {                                                                                    \
    SURGE_EITHER_SIDE                                                                                    \
    template <class A, class B = void>                                                                   \
    SURGE_HOST_DEVICE constexpr auto operator() generic_parameters const { return expression; }          \
  };
#define SURGE_ADOPT(name)                  \
  template <class T>                       \
  struct detail::adopted<std::name<T>> {   \
    static constexpr bool replaced = true; \
    using type = name<T>;                  \
  };
#define SURGE_COMMA ,
#define SURGE_UNARY(name, expression) \
  SURGE_FUNCTOR(name, unary_function<T SURGE_COMMA T>, (const T& a), (const A& a), expression)
#define SURGE_BINARY(name, symbol)                                                                \
  SURGE_FUNCTOR(name, binary_function<T SURGE_COMMA T SURGE_COMMA T>, (const T& a, const T& b),   \
                (const A& a, const B& b), detail::operand<decltype(b)>(a) symbol detail::operand<decltype(a)>(b)) \
  SURGE_ADOPT(name)

SURGE_BINARY(plus, +) SURGE_BINARY(minus, -) SURGE_BINARY(multiplies, *) SURGE_BINARY(divides, /)
SURGE_BINARY(modulus, %) SURGE_BINARY(bit_and, &) SURGE_BINARY(bit_or, |) SURGE_BINARY(bit_xor, ^)
SURGE_UNARY(negate, -a) SURGE_ADOPT(negate) SURGE_UNARY(bit_not, ~a) SURGE_ADOPT(bit_not)
SURGE_UNARY(square, a * a)

#undef SURGE_BINARY
#undef SURGE_UNARY
#undef SURGE_COMMA
#undef SURGE_ADOPT
#undef SURGE_FUNCTOR

// Its argument, unchanged.
template <class T = void>
struct identity : unary_function<T, T> {
  SURGE_HOST_DEVICE constexpr T& operator()(T& a) const { return a; }
  SURGE_HOST_DEVICE constexpr const T& operator()(const T& a) const { return a; }
};
// clang-format on
template <>
struct identity<void> {
  template <class T>
  SURGE_HOST_DEVICE constexpr T&& operator()(T&& a) const {
    return static_cast<T&&>(a);
  }
};

// The first or the second of two arguments.
template <class A = void, class B = void>
struct project1st {
  SURGE_EITHER_SIDE
  template <class T, class U>
  SURGE_HOST_DEVICE constexpr std::conditional_t<std::is_void_v<A>, T, A> operator()(const T& a,
                                                                                     const U& /*b*/) const {
    return a;
  }
};
template <class A = void, class B = void>
struct project2nd {
  SURGE_EITHER_SIDE
  template <class T, class U>
  SURGE_HOST_DEVICE constexpr auto operator()(const T& a, const U& b) const {
    return project1st<B, A>{}(b, a);
  }
};

// The opposite of a predicate.
template <class Predicate>
struct unary_negate {
  mutable Predicate pred;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE explicit unary_negate(const Predicate& predicate) : pred(predicate) {}

  SURGE_EITHER_SIDE
  template <class... Args>
  SURGE_HOST_DEVICE bool operator()(Args&&... args) const {
    return !pred(static_cast<Args&&>(args)...);
  }
};
template <class Predicate>
using binary_negate = unary_negate<Predicate>;

// The same by a call. not1 and not2 are older names.
template <class Predicate>
SURGE_HOST_DEVICE unary_negate<Predicate> not_fn(Predicate pred) {
  return unary_negate<Predicate>(pred);
}
template <class Predicate>
SURGE_HOST_DEVICE unary_negate<Predicate> not1(Predicate pred) {
  return surge::not_fn(pred);
}
template <class Predicate>
SURGE_HOST_DEVICE unary_negate<Predicate> not2(Predicate pred) {
  return surge::not_fn(pred);
}

namespace detail {

// An argument, or surge's functor in place of the standard library's.
template <class T>
SURGE_HOST_DEVICE constexpr decltype(auto) adopt(T&& argument) {
  if constexpr (adopted<std::remove_cvref_t<T>>::replaced) {
    return typename adopted<std::remove_cvref_t<T>>::type{};
  } else {
    return static_cast<T&&>(argument);
  }
}

// Whether b is further out than a. A NaN is further than any number.
SURGE_EITHER_SIDE
template <bool Largest, class T>
SURGE_HOST_DEVICE constexpr bool beats(const T& b, const T& a) {
  if constexpr (floating<T>) {
    const auto x = convert<widened<T>>(a);
    const auto y = convert<widened<T>>(b);
    return !(Largest ? y <= x : y >= x) && !is_nan(x);
  } else {
    return Largest ? a < b : b < a;
  }
}

template <class T, bool Largest>
struct extreme {
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const {
    return beats<Largest>(b, a) ? b : a;
  }
};

template <bool Largest>
struct extreme<void, Largest> {
  template <class A, class B>
  SURGE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const {
    using T = std::common_type_t<A, B>;
    return extreme<T, Largest>{}(static_cast<T>(a), static_cast<T>(b));
  }
};

}  // namespace detail

// The smaller or larger of two values: the first on a tie, and NaN if either is NaN.
template <class T = void>
struct minimum : detail::extreme<T, false> {};
template <class T = void>
struct maximum : detail::extreme<T, true> {};

using std::max, std::min;

SURGE_NAMESPACE_END
