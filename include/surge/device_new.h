#pragma once

#include <surge/detail/storage.h>
#include <surge/device_malloc.h>
#include <surge/uninitialized_fill.h>

SURGE_NAMESPACE_BEGIN

// Constructs `size` elements in the given memory, or in new memory. Throws std::bad_alloc if there is none.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, const T& value, std::size_t size) {
  uninitialized_fill_n(device_ptr<T>(place), size, value);
  return device_ptr<T>(place);
}
template <class T>
device_ptr<T> device_new(device_ptr<void> place, std::size_t size = 1) {
  return device_new<T>(place, T(), size);
}
template <class T>
  requires(!std::is_integral_v<T>)
device_ptr<T> device_new(device_ptr<void> place, const T& value) {
  return device_new<T>(place, value, 1);
}
template <class T>
device_ptr<T> device_new(std::size_t size = 1) {
  return device_new<T>(device_malloc<T>(size), size);
}

// Destroys `size` elements and frees their memory.
template <class T>
void device_delete(device_ptr<T> address, std::size_t size = 1) {
  if (address) detail::destroy_n(device, address.get(), size);
  device_free(address);
}

SURGE_NAMESPACE_END
