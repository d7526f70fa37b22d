// Device memory for containers, and moving bytes in stream order.
#pragma once

#include <cstring>
#include <new>

#include <surge/backend/runtime.h>
#if !SURGE_BACKEND_CPU
#include <surge/backend/workspace.h>
#endif

SURGE_NAMESPACE_BEGIN
namespace backend {

#if SURGE_BACKEND_CPU

inline constexpr std::align_val_t device_alignment{256};

inline void* allocate(std::size_t bytes) { return ::operator new(bytes, device_alignment); }
inline void deallocate(void* data) noexcept { ::operator delete(data, device_alignment); }
inline std::size_t cached_bytes() { return 0; }
inline void release_cache(bool /*graphs_too*/) {}

inline void copy_bytes(void* to, const void* from, std::size_t bytes, stream_t /*stream*/) {
  std::memmove(to, from, bytes);
}

inline void zero_bytes(void* to, std::size_t bytes, stream_t /*stream*/) { std::memset(to, 0, bytes); }

#else

inline void* allocate(std::size_t bytes) {
  return block_cache::instance().take(
      bytes, [](std::size_t size) { return workspace_cache::instance().allocate(size); });
}

// Waits for the device, so the memory may still be in use on any stream.
inline void deallocate(void* data) noexcept {
  const outside_capture allowed;
  block_cache::instance().give_back(data);
  workspace_cache::instance().free_retired();
}

inline std::size_t cached_bytes() {
  return workspace_cache::instance().bytes() + block_cache::instance().bytes();
}
inline void release_cache(bool graphs_too) { workspace_cache::instance().release(graphs_too); }

// Either side may be host or device memory.
inline void copy_bytes(void* to, const void* from, std::size_t bytes, stream_t stream) {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "copy");
}

inline void zero_bytes(void* to, std::size_t bytes, stream_t stream) {
  check(hipMemsetAsync(to, 0, bytes, stream), "fill");
}

#endif

inline void copy_bytes_and_wait(void* to, const void* from, std::size_t bytes, stream_t stream = {}) {
  copy_bytes(to, from, bytes, stream);
  wait_for(stream, "copy");
}

}  // namespace backend
SURGE_NAMESPACE_END
