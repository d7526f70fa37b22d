#pragma once

#include <iosfwd>

#include <surge/backend/memory.h>
#include <surge/core/cell.h>

SURGE_NAMESPACE_BEGIN

template <class T>
class device_ptr;

// An element in device memory. On the host each read or write is a copy that waits for the null stream.
template <class T>
class device_reference {
 public:
  using value_type = std::remove_cv_t<T>;
  using pointer = device_ptr<T>;

  SURGE_HOST_DEVICE explicit device_reference(const device_ptr<T>& address) : address_(address.get()) {}
  device_reference(const device_reference&) = default;
  template <class Other>
    requires std::is_convertible_v<Other*, T*>
  SURGE_HOST_DEVICE device_reference(const device_reference<Other>& other) : address_((&other).get()) {}

  SURGE_HOST_DEVICE pointer operator&() const { return pointer(address_); }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE operator value_type() const { SURGE_BY_SIDE(return *address_, return download()); }

  // NOLINTBEGIN(misc-unconventional-assign-operator): like a reference, it assigns to the element
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE const device_reference& operator=(const value_type& value) const {
    static_assert(!std::is_const_v<T>, "surge: cannot assign to an element of a const device sequence");
    SURGE_BY_SIDE(*address_ = value, upload(value));
    return *this;
  }
  SURGE_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    return *this = other.get();
  }
  template <class Other>
  SURGE_HOST_DEVICE const device_reference& operator=(const device_reference<Other>& other) const {
    return *this = static_cast<value_type>(other.get());
  }
  // NOLINTEND(misc-unconventional-assign-operator)

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE value_type get() const { return operator value_type(); }

#define SURGE_COMPOUND(assignment)                                                                \
  SURGE_EITHER_SIDE                                                                               \
  SURGE_HOST_DEVICE const device_reference& operator assignment(const value_type & other) const { \
    value_type value = get();                                                                     \
    value assignment other;                                                                       \
    return *this = value;                                                                         \
  }
  // clang-format off
  SURGE_COMPOUND(+=) SURGE_COMPOUND(-=) SURGE_COMPOUND(*=) SURGE_COMPOUND(/=) SURGE_COMPOUND(%=)
  SURGE_COMPOUND(&=) SURGE_COMPOUND(|=) SURGE_COMPOUND(^=) SURGE_COMPOUND(<<=) SURGE_COMPOUND(>>=)
#undef SURGE_COMPOUND

  SURGE_HOST_DEVICE const device_reference& operator++() const { return *this += 1; }
  // clang-format on
  SURGE_HOST_DEVICE const device_reference& operator--() const { return *this -= 1; }
  SURGE_HOST_DEVICE value_type operator++(int) const { return exchange(static_cast<value_type>(get() + 1)); }
  SURGE_HOST_DEVICE value_type operator--(int) const { return exchange(static_cast<value_type>(get() - 1)); }

  SURGE_HOST_DEVICE friend void swap(device_reference a, device_reference b) { b = a.exchange(b.get()); }

  // Numbers compare by conversion, which the operator templates of a class would not find.
  SURGE_EITHER_SIDE
  template <class Other>
    requires std::is_class_v<value_type> && std::is_same_v<Other, value_type>
  SURGE_HOST_DEVICE bool operator==(const Other& other) const {
    return get() == other;
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      device_reference element) {
    return out << element.get();
  }

 private:
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE value_type exchange(const value_type& value) const {
    value_type before = get();
    *this = value;
    return before;
  }

  value_type download() const {
    detail::cell<value_type> element;
    backend::copy_bytes_and_wait(&element, address_, sizeof(T));
    return element.value;
  }

  void upload(const value_type& value) const {
    if constexpr (SURGE_BACKEND_CPU) {
      *address_ = value;
    } else {
      backend::copy_bytes_and_wait(address_, &value, sizeof(T));
    }
  }

  T* address_;
};

SURGE_NAMESPACE_END
