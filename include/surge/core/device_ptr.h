#pragma once

#include <surge/core/adaptor.h>
#include <surge/core/device_reference.h>

SURGE_NAMESPACE_BEGIN

// A pointer into device memory. It does not own; algorithms given one run on the device.
template <class T>
class device_ptr : public detail::adaptor<device_ptr<T>, T*, T, device_reference<T>, device_system_tag> {
 public:
  using element_type = T;
  using pointer = device_ptr;

  device_ptr() = default;
  SURGE_HOST_DEVICE device_ptr(std::nullptr_t /*null*/) {}
  SURGE_HOST_DEVICE explicit device_ptr(T* address) : device_ptr::adaptor(address) {}
  template <class Other>
    requires std::is_convertible_v<Other*, T*>
  SURGE_HOST_DEVICE device_ptr(const device_ptr<Other>& other) : device_ptr::adaptor(other.get()) {}
  template <class Void>
    requires(std::is_void_v<Void> && !std::is_void_v<T>)
  SURGE_HOST_DEVICE explicit device_ptr(const device_ptr<Void>& other)
      : device_ptr(static_cast<T*>(other.get())) {}

  SURGE_HOST_DEVICE T* get() const { return this->base(); }
  SURGE_HOST_DEVICE explicit operator bool() const { return get() != nullptr; }
  SURGE_HOST_DEVICE device_reference<T> operator*() const { return device_reference<T>(*this); }
  SURGE_HOST_DEVICE T* operator->() const { return get(); }
  SURGE_HOST_DEVICE T* unwrapped() const { return get(); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      device_ptr address) {
    return out << static_cast<const void*>(address.get());
  }
};

// Marks a raw pointer as pointing into device memory.
template <class T>
SURGE_HOST_DEVICE device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}
template <class T>
SURGE_HOST_DEVICE device_ptr<T> device_pointer_cast(device_ptr<T> address) {
  return address;
}

// The raw pointer, for kernels and other libraries.
template <class T>
SURGE_HOST_DEVICE T* raw_pointer_cast(device_ptr<T> address) {
  return address.get();
}
template <class T>
SURGE_HOST_DEVICE T* raw_pointer_cast(T* address) {
  return address;
}

// The plain reference behind a device_reference, for use in kernels; any other reference as it is.
template <class T>
SURGE_HOST_DEVICE decltype(auto) raw_reference_cast(T&& element) {
  if constexpr (requires { std::declval<struct std::remove_cvref_t<T>::device_reference*>(); }) {
    return *(&element).get();
  } else {
    return static_cast<T&&>(element);
  }
}

SURGE_NAMESPACE_END
