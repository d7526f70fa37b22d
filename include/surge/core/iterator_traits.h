// What algorithms ask of an iterator: its element type and the memory that it points into.
#pragma once

#include <iterator>
#include <type_traits>

#include <surge/core/iterator_categories.h>

SURGE_NAMESPACE_BEGIN

using std::iterator_traits;

template <class Iterator>
using iterator_value_t = std::remove_cv_t<typename iterator_traits<Iterator>::value_type>;
template <class Iterator>
using iterator_reference_t = typename iterator_traits<Iterator>::reference;
template <class Iterator>
using iterator_difference_t = typename iterator_traits<Iterator>::difference_type;
template <class Iterator>
using iterator_pointer_t = typename iterator_traits<Iterator>::pointer;
template <class Iterator>
using iterator_traversal_t = typename iterator_traits<Iterator>::iterator_category;

template <class Iterator>
struct iterator_value : std::type_identity<iterator_value_t<Iterator>> {};
template <class Iterator>
struct iterator_reference : std::type_identity<iterator_reference_t<Iterator>> {};
template <class Iterator>
struct iterator_difference : std::type_identity<iterator_difference_t<Iterator>> {};
template <class Iterator>
struct iterator_pointer : std::type_identity<iterator_pointer_t<Iterator>> {};
template <class Iterator>
struct iterator_traversal : std::type_identity<iterator_traversal_t<Iterator>> {};

// Stands for an optional template argument that is left out.
struct use_default {};

namespace detail {

template <class T>
concept iterator = requires(T it) {
  typename iterator_traits<T>::iterator_category;
  *it;
  ++it;
};

template <class Iterator, class Category>
concept is_at_least = std::is_base_of_v<Category, iterator_traversal_t<Iterator>>;

template <class T>
concept single_pass =
    iterator<T> && is_at_least<T, std::input_iterator_tag> && !is_at_least<T, std::forward_iterator_tag>;

// Thrust keeps an iterator's memory in its category. Its types cannot be declared without its headers, so
// they are known by the names that they inject into themselves.
template <class Category>
struct category_system {
  using type = host_system_tag;
};
template <class Category>
  requires requires { std::declval<struct Category::random_access_device_iterator_tag*>(); }
struct category_system<Category> {
  using type = device_system_tag;
};
template <template <class, class, class> class Tagged, class Category, class System, class Traversal>
  requires requires { std::declval<struct System::any_system_tag*>(); }
struct category_system<Tagged<Category, System, Traversal>> {
  using type = any_system_tag;
};

}  // namespace detail

// An iterator points into host memory unless its member type `system`, or its category, says otherwise.
template <class Iterator>
struct iterator_system {
  using type = host_system_tag;
};
template <class Iterator>
  requires(
      requires { typename Iterator::iterator_category; } && !requires { typename Iterator::system; })
struct iterator_system<Iterator> : detail::category_system<typename Iterator::iterator_category> {};
template <class Iterator>
  requires requires { typename Iterator::system; }
struct iterator_system<Iterator> {
  using type = typename Iterator::system;
};
template <class Iterator>
struct iterator_system<std::reverse_iterator<Iterator>> : iterator_system<Iterator> {};
template <class Iterator>
struct iterator_system<std::move_iterator<Iterator>> : iterator_system<Iterator> {};

template <class Iterator>
using iterator_system_t = typename iterator_system<Iterator>::type;

namespace detail {

template <class Given, class Default>
using given_or = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

template <class System, class... Iterators>
inline constexpr bool any_in = ((std::is_same_v<iterator_system_t<Iterators>, System> ||
                                 std::is_same_v<iterator_system_t<Iterators>, mixed_system_tag>) ||
                                ...);

// The memory of an iterator that is made of several.
template <class... Iterators>
using joint_system = std::conditional_t<
    any_in<host_system_tag, Iterators...>,
    std::conditional_t<any_in<device_system_tag, Iterators...>, mixed_system_tag, host_system_tag>,
    std::conditional_t<any_in<device_system_tag, Iterators...>, device_system_tag,
                       std::conditional_t<any_in<universal_system_tag, Iterators...>, universal_system_tag,
                                          any_system_tag>>>;

// The iterator that loops use in place of `it`: raw pointers where memory is contiguous, inside wrappers too.
SURGE_EITHER_SIDE
template <class Iterator>
SURGE_HOST_DEVICE auto unwrap(const Iterator& it) {
  if constexpr (requires { it.unwrapped(); }) {
    return it.unwrapped();
  } else if constexpr (requires { std::declval<struct Iterator::device_ptr*>(); }) {  // Thrust's
    return it.get();
  } else if constexpr (requires { std::declval<struct Iterator::normal_iterator*>(); }) {
    return detail::unwrap(it.base());
  } else if constexpr (std::contiguous_iterator<Iterator> && !std::is_pointer_v<Iterator>) {
    return it.operator->();
  } else {
    return it;
  }
}

template <class Iterator>
using unwrapped_t = decltype(detail::unwrap(std::declval<const Iterator&>()));

SURGE_EITHER_SIDE
template <class Iterator>
SURGE_HOST_DEVICE void advance_by(Iterator& it, index_t count) {
  if constexpr (is_at_least<Iterator, std::random_access_iterator_tag>) {
    it += static_cast<iterator_difference_t<Iterator>>(count);
  } else {
    for (; count > 0; --count) ++it;
    if constexpr (is_at_least<Iterator, std::bidirectional_iterator_tag>) {
      for (; count < 0; ++count) --it;
    }
  }
}

SURGE_EITHER_SIDE
template <class Iterator>
SURGE_HOST_DEVICE index_t distance_between(Iterator first, const Iterator& last) {
  if constexpr (is_at_least<Iterator, std::random_access_iterator_tag>) {
    return static_cast<index_t>(last - first);
  } else {
    index_t count = 0;
    for (; first != last; ++first) ++count;
    return count;
  }
}

// The element type of an iterator that is only written.
struct anything {
  anything() = default;
  template <class T>
  SURGE_HOST_DEVICE anything(const T& /*value*/) {}
  template <class T>
  SURGE_HOST_DEVICE anything& operator=(const T& /*value*/) {
    return *this;
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
