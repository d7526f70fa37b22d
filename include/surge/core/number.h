// Which types are numbers, and the types in which they accumulate.
#pragma once

#include <type_traits>

#include <surge/backend/types.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class T>
concept narrow_float = backend::is_half<T> || backend::is_bfloat16<T>;

template <class T>
concept floating = std::is_floating_point_v<T> || narrow_float<T>;

template <class T>
concept number = std::is_integral_v<T> || floating<T>;

// The type in which arithmetic on T is done.
template <class T>
using widened = std::conditional_t<narrow_float<T>, float, T>;

// The common type of two numbers, and otherwise `Init`.
template <class Element, class Init>
struct common {
  using type = Init;
};
template <number Element, number Init>
  requires(!std::is_same_v<Element, Init>)
struct common<Element, Init> : std::common_type<widened<Element>, widened<Init>> {};

template <class Element, class Init>
using common_t = typename common<Element, Init>::type;

template <class Wide, class Narrow>
concept wider_of_kind = number<Wide> && number<Narrow> && floating<Wide> == floating<Narrow> &&
                        (sizeof(Wide) > sizeof(Narrow) || std::is_same_v<Narrow, bool>);

// `Output` is void where results go to no array.
template <class Element, class Init, class Output = void>
using accumulator_t = widened<
    std::conditional_t<wider_of_kind<Output, common_t<Element, Init>>, Output, common_t<Element, Init>>>;

// static_cast, by way of float where the 16-bit floats have no direct conversion.
SURGE_EITHER_SIDE
template <class To, class From>
SURGE_HOST_DEVICE constexpr To convert(const From& value) {
  if constexpr (number<To> && number<From> && !std::is_same_v<To, From> && !std::is_same_v<From, float> &&
                !std::is_same_v<To, float> &&
                (narrow_float<From> || (narrow_float<To> && !std::is_constructible_v<To, From>))) {
    return static_cast<To>(static_cast<float>(value));
  } else {
    return static_cast<To>(value);
  }
}

template <class To, class From>
SURGE_HOST_DEVICE To same_bits_as(From value) {
  To result;
  memcpy(&result, &value, sizeof(result));
  return result;
}

SURGE_EITHER_SIDE
template <class T>
SURGE_HOST_DEVICE constexpr bool is_nan(const T& value) {
  if constexpr (floating<T>) {
    const auto x = convert<widened<T>>(value);
    return x != x;  // NOLINT(misc-redundant-expression)
  } else {
    return false;
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
