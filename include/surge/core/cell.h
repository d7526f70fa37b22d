// Room for one element, for the places that hold elements which may not exist yet: registers, shared memory
// and scratch. Assigning an element to a cell constructs it there, so element types need no default
// constructor and their assignment never meets raw memory. Cells are copied by their bits and never destroy
// what they hold.
#pragma once

#include <cstring>
#include <new>
#include <type_traits>

#include <surge/backend/types.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Types whose values are their bits.
template <class T>
concept plain =
    std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T> && !backend::is_miscompiled<T>;

template <class T>
struct cell {
  union {
    T value;
  };

  SURGE_HOST_DEVICE cell() { memset(static_cast<void*>(this), 0, sizeof(T)); }
  SURGE_HOST_DEVICE cell(const cell& other) { *this = other; }
  SURGE_HOST_DEVICE ~cell() {}  // NOLINT(modernize-use-equals-default): that would be deleted

  SURGE_HOST_DEVICE cell& operator=(const cell& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    memcpy(static_cast<void*>(this), static_cast<const void*>(&other), sizeof(T));
    return *this;
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE cell& operator=(const T& element) {
    ::new (static_cast<void*>(&value)) T(element);
    return *this;
  }
};

template <class T>
  requires(plain<T> && std::is_trivially_default_constructible_v<T>)
struct cell<T> {
  T value{};

  SURGE_HOST_DEVICE cell& operator=(const T& element) {
    value = element;
    return *this;
  }
};

template <class Iterator, class T>
inline constexpr bool is_array_of = std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>;

// What uninitialised memory for elements of type T is an array of.
template <class T>
using raw = std::conditional_t<plain<T>, T, cell<T>>;

template <class T>
SURGE_HOST_DEVICE raw<T>* as_raw(T* memory) {
  return reinterpret_cast<raw<T>*>(memory);
}

// The element in a cell; anything else is passed on.
template <class T>
SURGE_HOST_DEVICE T&& content(T&& element) {
  return static_cast<T&&>(element);
}
template <class T>
SURGE_HOST_DEVICE T& content(cell<T>& holder) {
  return holder.value;
}

template <class T>
struct content_type {
  using type = T;
};
template <class T>
struct content_type<cell<T>> {
  using type = T;
};

}  // namespace detail
SURGE_NAMESPACE_END
