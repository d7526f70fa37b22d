// Memory that both the host and kernels can reach.
#pragma once

#include <surge/backend/memory.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// Pinned memory stays on the host; managed memory moves to whichever side uses it.
enum class visibility { pinned, managed };

#if SURGE_BACKEND_CPU

inline void* allocate_visible(std::size_t bytes, visibility /*kind*/) { return allocate(bytes); }
inline void deallocate_visible(void* data, visibility /*kind*/) noexcept { deallocate(data); }

#else

inline void* allocate_visible(std::size_t bytes, visibility kind) {
  const outside_capture allowed;
  void* data = nullptr;
  if (kind == visibility::pinned) {
    check(hipHostMalloc(&data, bytes, hipHostMallocCoherent), "allocate");
  } else {
#if SURGE_BACKEND_NVIDIA
    check(cudaMallocManaged(&data, bytes), "allocate");
#else
    check(hipMallocManaged(&data, bytes), "allocate");
#endif
  }
  return data;
}

// Waits for the device, so the memory may still be in use on any stream.
inline void deallocate_visible(void* data, visibility kind) noexcept {
  const outside_capture allowed;
  succeeded(kind == visibility::pinned ? hipHostFree(data) : hipFree(data));
}

#endif

}  // namespace backend
SURGE_NAMESPACE_END
