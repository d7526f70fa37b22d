#pragma once

#include <surge/backend/memory.h>
#include <surge/core/allocator.h>
#include <surge/execution_policy.h>
#include <surge/universal_ptr.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <backend::memory_kind Kind, bool Universal = true>
struct visible_memory {
  template <class T>
  using pointer = std::conditional_t<Universal, universal_ptr<T>, T*>;

  static void* allocate(std::size_t bytes) { return backend::allocate(bytes, Kind); }
  static void deallocate(void* address) noexcept { backend::deallocate(address, Kind); }
};

}  // namespace detail

// Managed memory, and pinned host memory that kernels may use.
template <class T>
using universal_allocator = detail::basic_allocator<T, detail::visible_memory<backend::memory_kind::managed>>;
template <class T>
using universal_host_pinned_allocator =
    detail::basic_allocator<T, detail::visible_memory<backend::memory_kind::pinned>>;

// Pinned memory for a host_vector or a std::vector, which makes copies faster and lets them overlap kernels.
template <class T>
using pinned_allocator =
    detail::basic_allocator<T, detail::visible_memory<backend::memory_kind::pinned, false>>;

namespace system::hip::experimental {
using surge::pinned_allocator;
}  // namespace system::hip::experimental

SURGE_NAMESPACE_END
