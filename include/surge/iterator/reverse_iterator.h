#pragma once

#include <surge/core/adaptor.h>

SURGE_NAMESPACE_BEGIN

template <class Iterator>
class reverse_iterator;

namespace detail {

// Reverses an unwrapped sequence. Transforms stay outermost, where the primitives look for them.
struct reverser {
  SURGE_EITHER_SIDE
  template <class End>
  SURGE_HOST_DEVICE auto operator()(const End& end) const {
    if constexpr (requires { end.bases; }) {
      return end.with_each_base(*this);
    } else {
      return reverse_iterator<End>(end);
    }
  }
};

template <class End>
SURGE_HOST_DEVICE auto reversed(const End& end) {
  return reverser{}(end);
}

}  // namespace detail

// Walks backwards from the element before `end`.
template <class Iterator>
class reverse_iterator
    : public detail::adaptor<reverse_iterator<Iterator>, Iterator, iterator_value_t<Iterator>,
                             typename iterator_traits<Iterator>::reference, iterator_system_t<Iterator>,
                             true> {
 public:
  reverse_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr explicit reverse_iterator(Iterator end) : reverse_iterator::adaptor(end) {}
  template <class Other>
    requires std::is_convertible_v<Other, Iterator>
  SURGE_HOST_DEVICE constexpr reverse_iterator(const reverse_iterator<Other>& other)
      : reverse_iterator::adaptor(other.base()) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr typename iterator_traits<Iterator>::reference operator*() const {
    Iterator before = this->base();
    return *--before;
  }

  SURGE_HOST_DEVICE auto unwrapped() const { return detail::reversed(detail::unwrap(this->base())); }
};

SURGE_EITHER_SIDE
template <class Iterator>
SURGE_HOST_DEVICE constexpr reverse_iterator<Iterator> make_reverse_iterator(Iterator end) {
  return reverse_iterator<Iterator>(end);
}

SURGE_NAMESPACE_END
