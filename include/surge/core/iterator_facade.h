// The operators of an iterator, written once.
#pragma once

#include <surge/core/iterator_traits.h>

SURGE_NAMESPACE_BEGIN

// Make this a friend to keep the functions that iterator_facade calls private.
class iterator_core_access {
 public:
  SURGE_EITHER_SIDE
  template <class It>
  SURGE_HOST_DEVICE static constexpr typename It::reference dereference(const It& it) {
    return it.dereference();
  }
  SURGE_EITHER_SIDE
  template <class It>
  SURGE_HOST_DEVICE static constexpr It& increment(It& it) {
    it.increment();
    return it;
  }
  SURGE_EITHER_SIDE
  template <class It>
  SURGE_HOST_DEVICE static constexpr It& decrement(It& it) {
    it.decrement();
    return it;
  }
  SURGE_EITHER_SIDE
  template <class It>
  SURGE_HOST_DEVICE static constexpr It& advance(It& it, typename It::difference_type n) {
    it.advance(n);
    return it;
  }
  SURGE_EITHER_SIDE
  template <class It>
  SURGE_HOST_DEVICE static constexpr bool equal(const It& a, const It& b) {
    return a.equal(b);
  }
  SURGE_EITHER_SIDE
  template <class It>
  SURGE_HOST_DEVICE static constexpr typename It::difference_type distance(const It& from, const It& to) {
    return from.distance_to(to);
  }
};

// Makes an iterator of a `Derived` that has dereference(), equal(other) and increment(), and as its traversal
// requires decrement(), advance(n) and distance_to(other).
template <class Derived, class Value, class System, class Traversal, class Reference,
          class Difference = std::ptrdiff_t>
class iterator_facade {
  using core = iterator_core_access;

 public:
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer =
      std::conditional_t<std::is_lvalue_reference_v<Reference>, std::remove_reference_t<Reference>*, void>;
  using difference_type = Difference;
  using iterator_category = Traversal;
  using system = System;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Reference operator*() const { return core::dereference(self()); }
  SURGE_HOST_DEVICE constexpr pointer operator->() const { return &*self(); }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Reference operator[](Difference n) const { return *step(self(), n); }

  SURGE_HOST_DEVICE constexpr Derived& operator+=(Difference n) { return core::advance(self(), n); }
  SURGE_HOST_DEVICE constexpr Derived& operator-=(Difference n) { return *this += -n; }
  SURGE_HOST_DEVICE constexpr Derived& operator++() { return core::increment(self()); }
  SURGE_HOST_DEVICE constexpr Derived& operator--() { return core::decrement(self()); }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Derived operator++(int) {
    Derived before = self();
    ++*this;
    return before;
  }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Derived operator--(int) {
    Derived before = self();
    --*this;
    return before;
  }

  // nvcc refuses a constexpr friend that returns a type without a constexpr constructor.
  SURGE_HOST_DEVICE friend Derived operator+(const Derived& it, Difference n) { return step(it, n); }
  SURGE_HOST_DEVICE friend Derived operator+(Difference n, const Derived& it) { return step(it, n); }
  SURGE_HOST_DEVICE friend Derived operator-(const Derived& it, Difference n) { return step(it, -n); }

  SURGE_HOST_DEVICE friend Difference operator-(const Derived& a, const Derived& b) {
    return core::distance(b, a);
  }
  SURGE_HOST_DEVICE friend bool operator==(const Derived& a, const Derived& b) { return core::equal(a, b); }
  SURGE_HOST_DEVICE friend bool operator<(const Derived& a, const Derived& b) { return a - b < 0; }
  SURGE_HOST_DEVICE friend bool operator>(const Derived& a, const Derived& b) { return b < a; }
  SURGE_HOST_DEVICE friend bool operator<=(const Derived& a, const Derived& b) { return !(b < a); }
  SURGE_HOST_DEVICE friend bool operator>=(const Derived& a, const Derived& b) { return !(a < b); }

 private:
  SURGE_HOST_DEVICE constexpr Derived& self() { return static_cast<Derived&>(*this); }
  SURGE_HOST_DEVICE constexpr const Derived& self() const { return static_cast<const Derived&>(*this); }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE static constexpr Derived step(const Derived& it, Difference n) {
    Derived moved = it;
    core::advance(moved, n);
    return moved;
  }
};

SURGE_NAMESPACE_END
