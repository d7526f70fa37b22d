// Function objects. The standard library's work in device code, so they are used as they are.
#pragma once

#include <functional>
#include <type_traits>

#include <surge/detail/number.h>

SURGE_NAMESPACE_BEGIN

using std::bit_and, std::bit_not, std::bit_or, std::bit_xor;
using std::divides, std::minus, std::modulus, std::multiplies, std::negate, std::plus;
using std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal, std::not_equal_to;
using std::logical_and, std::logical_not, std::logical_or;

namespace detail {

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

SURGE_NAMESPACE_END
