// One allocation of the runtime's.
#pragma once

#include <surge/backend/runtime.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

enum class memory_kind { device, pinned, managed };

struct region {
  void* data = nullptr;
  std::size_t bytes = 0;
  memory_kind kind = memory_kind::device;
  int device = 0;
  std::uint64_t id = 0;  // never repeats in a process; 0 if the runtime gives none
};

// How a container's memory is used.
struct usage {
  stream_t stream = nullptr;  // if it is not null, no other stream uses the memory when it is given back
  bool waits = true;          // whether fills wait for that stream
  bool deferred = false;      // any stream may use it, but giving it back should not wait for them
};

#if !SURGE_BACKEND_CPU

// HIP writes only 32 of the bits, and may count from 0.
inline std::uint64_t allocation_id(void* data) noexcept {
  unsigned long long id = 0;
  return succeeded(hipPointerGetAttribute(&id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, data)) ? id + 1 : 0;
}

// False once its device has been reset, when the address may be someone else's, or the runtime has shut down.
inline bool exists(const region& memory) noexcept {
  return memory.data != nullptr && (memory.id == 0 || allocation_id(memory.data) == memory.id);
}

// Null if memory is exhausted.
[[gnu::cold]] inline region try_allocate(std::size_t bytes, memory_kind kind) {
  const outside_capture allowed;
  region memory{nullptr, bytes, kind, current_device()};
  const hipError_t status = kind == memory_kind::device ? hipMalloc(&memory.data, bytes)
                            : kind == memory_kind::managed
                                ? hipMallocManaged(&memory.data, bytes)
                                : hipHostMalloc(&memory.data, bytes, hipHostMallocCoherent);
  if (!succeeded(status) && status == hipErrorOutOfMemory) return {};
  check(status, "allocate");
  memory.id = allocation_id(memory.data);
  return memory;
}

// Waits for the device, so the memory may still be in use on any stream. True if it did.
[[gnu::cold]] inline bool free_region(const region& memory) noexcept {
  if (!exists(memory)) return false;
  const outside_capture allowed;
  return succeeded(memory.kind == memory_kind::pinned ? hipHostFree(memory.data) : hipFree(memory.data));
}

// Records an event after the stream's work so far, making the event if it is null.
inline bool mark(hipEvent_t& event, stream_t stream) noexcept {
  return (event != nullptr || succeeded(hipEventCreateWithFlags(&event, hipEventDisableTiming))) &&
         succeeded(hipEventRecord(event, stream));
}

inline bool has_passed(hipEvent_t event) noexcept {
  const outside_capture allowed;
  return succeeded(hipEventQuery(event));
}

#endif

// The end of the work that writes a region. It can be waited for after that work's stream is gone.
class completion {
 public:
#if SURGE_BACKEND_CPU
  void set(stream_t /*stream*/) {}
  void wait() const {}
  void drop(const region& /*memory*/) noexcept {}
#else
  [[gnu::noinline]] void set(stream_t stream) {
    if (!mark(event_, stream)) wait_for(stream, "container");
  }

  void wait() const {
    if (event_ == nullptr) return;
    const outside_capture allowed;
    check(hipEventSynchronize(event_), "container");
  }

  // A reset of the device takes the event with the memory.
  void drop(const region& memory) noexcept {
    if (event_ != nullptr && exists(memory)) succeeded(hipEventDestroy(event_));
  }

 private:
  hipEvent_t event_ = nullptr;
#endif
};

}  // namespace backend
SURGE_NAMESPACE_END
