#pragma once

#include <surge/core/device_ptr.h>

SURGE_NAMESPACE_BEGIN

// A pointer into memory that both sides can reach. Without a policy, algorithms given one run on the device.
template <class T>
class universal_ptr : public detail::adaptor<universal_ptr<T>, T*, T, T&, universal_system_tag> {
 public:
  using element_type = T;

  universal_ptr() = default;
  SURGE_HOST_DEVICE universal_ptr(std::nullptr_t /*null*/) {}
  SURGE_HOST_DEVICE explicit universal_ptr(T* address) : universal_ptr::adaptor(address) {}
  template <class Other>
    requires std::is_convertible_v<Other*, T*>
  SURGE_HOST_DEVICE universal_ptr(const universal_ptr<Other>& other) : universal_ptr(other.get()) {}

  SURGE_HOST_DEVICE T* get() const { return this->base(); }
  SURGE_HOST_DEVICE explicit operator bool() const { return get() != nullptr; }
  SURGE_HOST_DEVICE T* unwrapped() const { return get(); }
};

// The raw pointer, which both sides may use.
template <class T>
SURGE_HOST_DEVICE T* raw_pointer_cast(universal_ptr<T> address) {
  return address.get();
}

SURGE_NAMESPACE_END
