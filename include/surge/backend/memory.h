// Memory for containers, and moving bytes in stream order.
#pragma once

#include <cstring>
#include <new>

#include <surge/backend/region.h>
#if !SURGE_BACKEND_CPU
#include <unordered_map>

#include <surge/backend/workspace.h>
#endif

SURGE_NAMESPACE_BEGIN
namespace backend {

#if SURGE_BACKEND_CPU

inline constexpr std::align_val_t device_alignment{256};

inline void* allocate(std::size_t bytes, memory_kind /*kind*/) {
  return ::operator new(bytes, device_alignment);
}
inline void deallocate(void* data, memory_kind /*kind*/) noexcept {
  ::operator delete(data, device_alignment);
}
inline region take_block(std::size_t bytes, usage /*use*/) { return {allocate(bytes, {}), bytes}; }
inline void give_back_block(const region& memory, usage /*use*/) noexcept { deallocate(memory.data, {}); }

inline std::size_t cached_bytes() { return 0; }
inline void release_cache(bool /*graphs_too*/) {}
inline std::size_t scratch_limit() { return 0; }
inline void set_scratch_limit(std::size_t /*bytes*/) {}

inline void copy_bytes(void* to, const void* from, std::size_t bytes, stream_t /*stream*/) {
  std::memmove(to, from, bytes);
}

inline void zero_bytes(void* to, std::size_t bytes, stream_t /*stream*/) { std::memset(to, 0, bytes); }

#else

inline region take_block(std::size_t bytes, usage use) {
  const region cached = block_cache::instance().take(bytes, use.waits ? nullptr : use.stream);
  return cached.data != nullptr ? cached : allocate_region(bytes);
}

// Memory that goes while its stream is being captured stays with the graph.
[[gnu::noinline]] inline void give_back_block(const region& memory, usage use) noexcept {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  if (use.stream != nullptr && exists(memory) && !succeeded(hipStreamIsCapturing(use.stream, &status)))
    use = {};
  if (status != hipStreamCaptureStatusNone) return workspace_cache::instance().retire(memory, true);
  block_cache::instance().give_back(memory, use);
  if (use.stream == nullptr && !use.deferred) workspace_cache::instance().free_outgrown();
}

// The regions behind the addresses that allocators have given out.
struct lent_regions {
  std::mutex mutex;
  std::unordered_map<void*, region> by_address;

  SURGE_ONE_PER_PROCESS static lent_regions& instance() {
    static auto* const lent = new lent_regions;  // never destroyed: static destructors may still call surge
    return *lent;
  }
};

inline void* allocate(std::size_t bytes, memory_kind kind) {
  const region memory = kind == memory_kind::device ? take_block(bytes, {}) : allocate_region(bytes, kind);
  lent_regions& lent = lent_regions::instance();
  const std::lock_guard lock(lent.mutex);
  lent.by_address[memory.data] = memory;
  return memory.data;
}

// Waits for the device, so the memory may still be in use on any stream. It may also be the runtime's own.
inline void deallocate(void* data, memory_kind kind) noexcept {
  lent_regions& lent = lent_regions::instance();
  std::unique_lock lock(lent.mutex);
  const auto known = lent.by_address.extract(data);
  lock.unlock();
  if (known.empty() || kind != memory_kind::device) {
    free_region(known.empty() ? region{data, 0, kind} : known.mapped());
  } else {
    give_back_block(known.mapped(), {});
  }
}

inline std::size_t cached_bytes() {
  return workspace_cache::instance().bytes() + block_cache::instance().bytes();
}
inline void release_cache(bool graphs_too) { workspace_cache::instance().release(graphs_too); }
inline std::size_t scratch_limit() { return workspace_cache::instance().limit(); }
inline void set_scratch_limit(std::size_t bytes) { workspace_cache::instance().set_limit(bytes); }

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
