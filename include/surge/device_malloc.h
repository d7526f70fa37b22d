#pragma once

#include <surge/device_allocator.h>

SURGE_NAMESPACE_BEGIN

// Room for `size` elements, or bytes, which hold nothing yet. Throws std::bad_alloc.
template <class T = void>
device_ptr<T> device_malloc(std::size_t size) {
  return device_ptr<T>(device_allocator<std::conditional_t<std::is_void_v<T>, char, T>>().allocate(size));
}

// Frees what device_malloc gave. It is safe while a stream still uses the memory.
inline void device_free(device_ptr<const void> address) {
  if (address) detail::device_memory::deallocate(const_cast<void*>(address.get()));
}

SURGE_NAMESPACE_END
