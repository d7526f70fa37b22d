// The operators of a random-access iterator, written once for all iterators that follow one position.
#pragma once

#include <surge/iterator/iterator_traits.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Base>
struct category_of {
  using type = std::random_access_iterator_tag;
};
template <iterator Base>
struct category_of<Base> {
  using type = typename iterator_traits<Base>::iterator_category;
};

// `Base` is an iterator or a number, and moves against the iterator if `Backward`. `Derived` supplies
// operator*.
template <class Derived, class Base, class Value, class Reference, class System, bool Backward = false>
class adaptor {
 public:
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = typename category_of<Base>::type;
  using system = System;

  adaptor() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr explicit adaptor(Base base) : base_(base) {}

  SURGE_HOST_DEVICE constexpr const Base& base() const { return base_; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Reference operator[](difference_type n) const {
    return *(static_cast<const Derived&>(*this) + n);
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Derived& operator+=(difference_type n) {
    if constexpr (std::is_arithmetic_v<Base>) {
      using sum_type = std::common_type_t<Base, difference_type>;
      base_ = static_cast<Base>(static_cast<sum_type>(base_) + static_cast<sum_type>(n));
    } else {
      base_ += Backward ? -n : n;
    }
    return self();
  }
  SURGE_HOST_DEVICE constexpr Derived& operator-=(difference_type n) { return *this += -n; }
  SURGE_HOST_DEVICE constexpr Derived& operator++() { return step<!Backward>(); }
  SURGE_HOST_DEVICE constexpr Derived& operator--() { return step<Backward>(); }
  SURGE_HOST_DEVICE Derived operator++(int) {
    Derived before = self();
    ++*this;
    return before;
  }
  SURGE_HOST_DEVICE Derived operator--(int) {
    Derived before = self();
    --*this;
    return before;
  }

  SURGE_HOST_DEVICE friend Derived operator+(Derived it, difference_type n) { return it += n; }
  SURGE_HOST_DEVICE friend Derived operator+(difference_type n, Derived it) { return it += n; }
  SURGE_HOST_DEVICE friend Derived operator-(Derived it, difference_type n) { return it -= n; }

  SURGE_HOST_DEVICE friend constexpr difference_type operator-(const Derived& a, const Derived& b) {
    return Backward ? between(a.base(), b.base()) : between(b.base(), a.base());
  }
  SURGE_HOST_DEVICE friend constexpr bool operator==(const Derived& a, const Derived& b) {
    return same(a.base(), b.base());
  }
  SURGE_HOST_DEVICE friend constexpr bool operator<(const Derived& a, const Derived& b) { return a - b < 0; }
  SURGE_HOST_DEVICE friend constexpr bool operator>(const Derived& a, const Derived& b) { return b < a; }
  SURGE_HOST_DEVICE friend constexpr bool operator<=(const Derived& a, const Derived& b) { return !(b < a); }
  SURGE_HOST_DEVICE friend constexpr bool operator>=(const Derived& a, const Derived& b) { return !(a < b); }

 private:
  SURGE_HOST_DEVICE constexpr Derived& self() { return static_cast<Derived&>(*this); }

  SURGE_EITHER_SIDE
  template <bool Up>
  SURGE_HOST_DEVICE constexpr Derived& step() {
    if constexpr (Up) {
      ++base_;
    } else {
      --base_;
    }
    return self();
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE static constexpr bool same(const Base& a, const Base& b) { return a == b; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE static constexpr difference_type between(const Base& from, const Base& to) {
    if constexpr (std::is_integral_v<Base>) {
      return static_cast<difference_type>(static_cast<std::size_t>(to) - static_cast<std::size_t>(from));
    } else {
      return static_cast<difference_type>(to - from);
    }
  }

  Base base_{};
};

}  // namespace detail
SURGE_NAMESPACE_END
