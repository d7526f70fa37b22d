#pragma once

#include <surge/core/cell.h>
#include <surge/core/number.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Stores a value through any reference, with the conversion that an assignment between numbers implies.
SURGE_EITHER_SIDE
template <class Reference, class T>
SURGE_HOST_DEVICE void assign(Reference&& to, T&& value) {
  using element = typename content_type<std::remove_cvref_t<Reference>>::type;
  if constexpr (number<element> && number<std::remove_cvref_t<T>>) {
    to = convert<element>(value);
  } else if constexpr (backend::is_miscompiled<element> && std::is_same_v<element, std::remove_cvref_t<T>>) {
    memcpy(static_cast<void*>(&to), static_cast<const void*>(&value), sizeof(element));
  } else {
    static_cast<Reference&&>(to) = static_cast<T&&>(value);
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
