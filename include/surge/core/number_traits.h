// What norms need to know about an element type.
#pragma once

#include <array>

#include <surge/core/number.h>

SURGE_NAMESPACE_BEGIN

// Specialise this to take norms of a number type of your own. `components` gives a std::array of float or
// double whose Euclidean length is the magnitude of x; that type is also the type of the norm.
template <class T>
struct number_traits;

template <detail::number T>
struct number_traits<T> {
  using real = std::conditional_t<std::is_integral_v<T>, double, detail::widened<T>>;

  SURGE_HOST_DEVICE static std::array<real, 1> components(const T& x) { return {detail::convert<real>(x)}; }
};

namespace detail {

template <class T>
using components_t = decltype(number_traits<T>::components(std::declval<const T&>()));

template <class T>
using real_t = typename components_t<T>::value_type;

template <class T>
inline constexpr std::size_t parts_of = std::tuple_size_v<components_t<T>>;

// std::complex, and the complex types of GPU libraries.
template <class T>
concept complex_like = requires(const T& z) {
  requires floating<typename T::value_type>;
  requires sizeof(T) == 2 * sizeof(typename T::value_type);
  z.real();
  z.imag();
};

}  // namespace detail

template <detail::complex_like T>
struct number_traits<T> {
  using part = typename T::value_type;
  using real = detail::widened<part>;

  // Read as an array, as the standard allows, since nvcc cannot be trusted with std::complex's own functions.
  SURGE_HOST_DEVICE static std::array<real, 2> components(const T& z) {
    const auto* const parts = reinterpret_cast<const part*>(&z);
    return {detail::convert<real>(parts[0]), detail::convert<real>(parts[1])};
  }
};

SURGE_NAMESPACE_END
