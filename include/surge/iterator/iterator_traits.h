// What algorithms ask of an iterator: its element type and the memory that it points into.
#pragma once

#include <iterator>
#include <type_traits>

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN

using std::iterator_traits;

template <class Iterator>
using iterator_value_t = std::remove_cv_t<typename iterator_traits<Iterator>::value_type>;

struct host_system_tag {};
struct device_system_tag {};
struct any_system_tag {};  // computed, so readable anywhere

// An iterator points into host memory unless it has a member type `system` that says otherwise.
template <class Iterator>
struct iterator_system {
  using type = host_system_tag;
};
template <class Iterator>
  requires requires { typename Iterator::system; }
struct iterator_system<Iterator> {
  using type = typename Iterator::system;
};
template <class Iterator>
struct iterator_system<std::reverse_iterator<Iterator>> : iterator_system<Iterator> {};

template <class Iterator>
using iterator_system_t = typename iterator_system<Iterator>::type;

// Stands for an optional template argument that is left out.
struct use_default {};

namespace detail {

template <class T>
concept iterator = requires(T it) {
  typename iterator_traits<T>::iterator_category;
  *it;
  ++it;
};

template <class Given, class Default>
using given_or = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

// The iterator that loops use in place of `it`: raw pointers where memory is contiguous, inside wrappers too.
template <class Iterator>
auto unwrap(const Iterator& it) {
  if constexpr (requires { it.unwrapped(); }) {
    return it.unwrapped();
  } else if constexpr (std::contiguous_iterator<Iterator> && !std::is_pointer_v<Iterator>) {
    return it.operator->();
  } else {
    return it;
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
