#pragma once

#include <surge/core/allocator.h>
#include <surge/core/device_ptr.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct device_memory {
  template <class T>
  using pointer = device_ptr<T>;

  static void* allocate(std::size_t bytes) { return backend::allocate(bytes, backend::memory_kind::device); }
  static void deallocate(void* address) noexcept {
    backend::deallocate(address, backend::memory_kind::device);
  }
};

}  // namespace detail

// The allocator of device_vector, under each of Thrust's names. It is a base for allocators of your own too.
template <class T>
class device_allocator : public detail::basic_allocator<T, detail::device_memory> {
 public:
  using device_allocator::basic_allocator::basic_allocator;

  template <class Other>
  struct rebind {
    using other = device_allocator<Other>;
  };
};
template <class T>
using device_malloc_allocator = device_allocator<T>;
template <class T>
using device_new_allocator = device_allocator<T>;

SURGE_NAMESPACE_END
