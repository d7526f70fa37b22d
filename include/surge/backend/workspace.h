// The cache of scratch memory. A workspace serves one call at a time and passes to the next only once its
// work has finished, or behind an event that puts the next call's stream after that work.
#pragma once

#include <list>
#include <mutex>
#include <vector>

#include <surge/backend/arithmetic.h>
#include <surge/backend/block_cache.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

struct region {
  void* data = nullptr;
  std::size_t bytes = 0;
};

struct workspace {
  region counters;  // zero between calls: kernels reset what they count
  region board;     // tagged words only, so an old word never passes for a new one
  region bulk;      // anything
  region result;    // tagged words in pinned host memory
  unsigned tag = 0;
  bool spoiled = false;  // a call failed, so its counters and board need clearing

  int device = 0;
  bool leased = false;
  bool captured = false;  // it belongs to a graph
  bool pending = false;   // its last call may still be running; `done` follows that call
  hipEvent_t done = nullptr;
  stream_t stream = nullptr;  // with `thread`, a hint that waiting for `done` is free
  const void* thread = nullptr;
};

class workspace_cache {
 public:
  static workspace_cache& instance() {
    static auto* const cache =
        new workspace_cache;  // never destroyed: static destructors may still call surge
    return *cache;
  }

  // A workspace that work queued on `stream` from now on may use. The caller ends the lease with give_back().
  workspace& lease(stream_t stream, bool captured, const char* what) {
    thread_local const char this_thread = 0;
    const int device = current_device();
    const std::lock_guard lock(mutex_);
    workspace* found = captured ? nullptr : find_reusable(device, stream, &this_thread);
    if (found == nullptr) found = &workspaces_.emplace_back();
    if (found->pending) check(hipStreamWaitEvent(stream, found->done, 0U), what);
    found->device = device;
    found->leased = true;
    found->captured = captured;
    found->stream = stream;
    found->thread = &this_thread;
    return *found;
  }

  void give_back(workspace& space, bool finished) noexcept {
    const bool reusable = finished || space.captured || mark_end(space);
    const std::lock_guard lock(mutex_);
    space.pending = !finished;
    space.leased = false;
    if (!reusable) retire_where([&](const workspace& other) { return &other == &space; });
  }

  // Device memory; cached scratch is given up before the request may fail.
  [[gnu::cold]] void* allocate(std::size_t bytes) {
    const outside_capture allowed;
    void* data = nullptr;
    hipError_t status = hipMalloc(&data, bytes);
    if (!succeeded(status) && status == hipErrorOutOfMemory) {
      release(false);
      status = hipMalloc(&data, bytes);
    }
    check(status, "allocate");
    return data;
  }

  // Replaces a region by one of at least `bytes`. Freeing waits for the whole device, so the old one is freed
  // later.
  [[gnu::cold]] void grow(region& memory, std::size_t bytes, bool pinned) {
    const outside_capture allowed;
    if (retire(memory, pinned) > retired_limit) free_retired();
    bytes = bytes < small_region ? most<std::size_t>(4096, 2 * bytes)
                                 : round_up<std::size_t>(bytes + bytes / 128, 256);
    if (pinned) {
      check(hipHostMalloc(&memory.data, bytes, hipHostMallocCoherent), "allocate");
    } else {
      memory.data = allocate(bytes);
    }
    memory.bytes = bytes;
  }

  // Frees outgrown regions. It waits for the device if there are any.
  void free_retired() noexcept {
    std::unique_lock lock(mutex_);
    const std::vector<retired_region> regions = std::move(retired_);
    retired_.clear();
    retired_bytes_ = 0;
    lock.unlock();
    for (const auto& old : regions) succeeded(old.pinned ? hipHostFree(old.data) : hipFree(old.data));
  }

  // Frees every workspace that no call holds; those of graphs only on request. Containers' idle blocks go
  // too.
  [[gnu::cold]] void release(bool graphs_too) noexcept {
    block_cache::instance().release();
    {
      const std::lock_guard lock(mutex_);
      retire_where([&](const workspace& space) { return !space.leased && (graphs_too || !space.captured); });
    }
    free_retired();
  }

  // Device bytes held, apart from workspaces that a call is using.
  std::size_t bytes() {
    const std::lock_guard lock(mutex_);
    std::size_t total = retired_bytes_;
    for (const workspace& space : workspaces_) {
      if (!space.leased) total += space.counters.bytes + space.board.bytes + space.bulk.bytes;
    }
    return total;
  }

 private:
  struct retired_region {
    void* data;
    bool pinned;
  };

  static constexpr std::size_t small_region = std::size_t{1} << 16;
  static constexpr std::size_t retired_limit = std::size_t{1} << 32;

  workspace* find_reusable(int device, stream_t stream, const void* thread) {
    const auto available = [&](const workspace& space) {
      return space.device == device && !space.leased && !space.captured;
    };
    for (workspace& space : workspaces_) {
      if (available(space) && space.stream == stream && space.thread == thread) return &space;
    }
    const outside_capture allowed;
    for (workspace& space : workspaces_) {
      if (!available(space)) continue;
      if (space.pending && succeeded(hipEventQuery(space.done))) space.pending = false;
      if (!space.pending) return &space;
    }
    return nullptr;
  }

  static bool mark_end(workspace& space) noexcept {
    return (space.done != nullptr ||
            succeeded(hipEventCreateWithFlags(&space.done, hipEventDisableTiming))) &&
           succeeded(hipEventRecord(space.done, space.stream));
  }

  // Returns the bytes now waiting to be freed.
  [[gnu::cold]] std::size_t retire(region& memory, bool pinned) {
    const std::lock_guard lock(mutex_);
    if (memory.data != nullptr) retired_.push_back({memory.data, pinned});
    retired_bytes_ += memory.bytes;
    memory = {};
    return retired_bytes_;
  }

  template <class Predicate>
  [[gnu::cold]] void retire_where(Predicate chosen) {
    for (auto space = workspaces_.begin(); space != workspaces_.end();) {
      if (!chosen(*space)) {
        ++space;
        continue;
      }
      for (region* memory : {&space->counters, &space->board, &space->bulk}) retire(*memory, false);
      retire(space->result, true);
      if (space->done != nullptr) succeeded(hipEventDestroy(space->done));
      space = workspaces_.erase(space);
    }
  }

  std::recursive_mutex mutex_;
  std::list<workspace> workspaces_;
  std::vector<retired_region> retired_;
  std::size_t retired_bytes_ = 0;
};

}  // namespace backend
SURGE_NAMESPACE_END
