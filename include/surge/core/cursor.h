// A strided line, or several nested ones, as a sequence that the primitives can read and write.
#pragma once

#include <surge/backend/divisor.h>
#include <surge/core/source.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// What cursors of every rank share. They have only the operators that the primitives use.
template <class Derived, class Base>
struct cursor_base {
  using value_type = iterator_value_t<Base>;
  using reference = typename iterator_traits<Base>::reference;
  using pointer = void;
  using difference_type = index_t;
  using iterator_category = std::random_access_iterator_tag;

  SURGE_HOST_DEVICE reference operator*() const { return static_cast<const Derived&>(*this)[0]; }
  SURGE_HOST_DEVICE Derived& operator+=(index_t n) {
    auto& self = static_cast<Derived&>(*this);
    return self = self + n;
  }
  SURGE_HOST_DEVICE Derived& operator++() { return *this += 1; }
  SURGE_HOST_DEVICE Derived& operator--() { return *this += -1; }
};

// Axis 0 is the innermost. The outermost of the `rank` axes in use needs no extent.
template <class Base, int Rank>
struct cursor : cursor_base<cursor<Base, Rank>, Base> {
  Base base;
  index_t position = 0;
  int rank = 1;
  index_t strides[Rank] = {};
  backend::divisor<index_t> extents[Rank - 1];

  explicit cursor(Base first) : base(first) {}

  struct place {
    index_t offset;
    index_t run;  // elements from here to the end of the innermost line
  };

  SURGE_HOST_DEVICE place locate(index_t i) const {
    index_t rest = position + i;
    const index_t inner = extents[0].take_digit(rest);
    return {inner * strides[0] + offset_from<1>(rest), extents[0].value() - inner};
  }

  // The offset along axis D and those outside it.
  template <int D>
  SURGE_HOST_DEVICE index_t offset_from(index_t rest) const {
    if constexpr (D + 1 < Rank) {
      if (D + 1 < rank) {
        const index_t offset = extents[D].take_digit(rest) * strides[D];
        return offset + offset_from<D + 1>(rest);
      }
    }
    return rest * strides[D];
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE decltype(auto) operator[](index_t i) const { return base[locate(i).offset]; }
  SURGE_HOST_DEVICE cursor operator+(index_t n) const {
    cursor later = *this;
    later.position += n;
    return later;
  }
  SURGE_HOST_DEVICE cursor moved(index_t offset) const {
    cursor other = *this;
    other.base += offset;
    return other;
  }
};

template <class Base>
struct cursor<Base, 1> : cursor_base<cursor<Base, 1>, Base> {
  Base base;
  index_t strides[1];

  SURGE_HOST_DEVICE explicit cursor(Base first, index_t stride = 0) : base(first), strides{stride} {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE decltype(auto) operator[](index_t i) const { return base[i * strides[0]]; }
  SURGE_HOST_DEVICE cursor operator+(index_t n) const { return moved(n * strides[0]); }
  SURGE_HOST_DEVICE cursor moved(index_t offset) const { return cursor(base + offset, strides[0]); }
};

}  // namespace detail
SURGE_NAMESPACE_END
