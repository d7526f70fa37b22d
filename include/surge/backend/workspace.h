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

  bool is_idle() const { return !leased && !captured; }
  std::size_t device_bytes() const { return counters.bytes + board.bytes + bulk.bytes; }

  // A reset of the device takes all regions and the event together, so one region speaks for the rest.
  const region& witness() const {
    return counters.bytes != 0 ? counters : board.bytes != 0 ? board : bulk.bytes != 0 ? bulk : result;
  }
};

// What surge has cached is given up before the request may fail.
inline region allocate_region(std::size_t bytes, memory_kind kind = memory_kind::device);

class workspace_cache {
 public:
  SURGE_ONE_PER_PROCESS static workspace_cache& instance() {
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

  // Waits for the device if more than the limit would be kept.
  void give_back(workspace& space, bool finished) noexcept {
    const bool reusable =
        space.witness().bytes != 0 && (finished || space.captured || mark(space.done, space.stream));
    const int device = space.device;
    std::unique_lock lock(mutex_);
    space.pending = !finished;
    space.leased = false;
    if (!reusable) drop(space);
    if (idle_bytes(device) + outgrown_bytes(device) <= limit_) return;
    lock.unlock();
    trim(device);
  }

  // Replaces a region by one of at least `bytes`. Freeing waits for the whole device, so the old one is freed
  // later.
  [[gnu::cold]] void grow(const workspace& space, region& memory, std::size_t bytes, memory_kind kind) {
    limit();
    retire(std::exchange(memory, {}), space.captured);
    memory = allocate_region(bytes < small_region ? most<std::size_t>(4096, 2 * bytes)
                                                  : round_up<std::size_t>(bytes + bytes / 128, 256),
                             kind);
  }

  // Takes memory over, to free it later or else with the scratch of graphs.
  [[gnu::cold]] void retire(const region& memory, bool captured) {
    const std::lock_guard lock(mutex_);
    if (exists(memory)) (captured ? of_graphs_ : outgrown_).push_back(memory);
  }

  // It waits for the device if there are any.
  void free_outgrown() noexcept {
    std::unique_lock lock(mutex_);
    const std::vector<region> regions = std::exchange(outgrown_, {});
    lock.unlock();
    for (const region& old : regions) free_region(old);
  }

  // Frees every workspace that no call holds; those of graphs only on request. Containers' idle blocks go
  // too.
  [[gnu::cold]] void release(bool graphs_too) noexcept {
    block_cache::instance().release();
    std::unique_lock lock(mutex_);
    for (auto next = workspaces_.begin(); next != workspaces_.end();) {
      if (workspace& space = *next++; graphs_too ? !space.leased : space.is_idle()) drop(space);
    }
    for (; graphs_too && !of_graphs_.empty(); of_graphs_.pop_back()) retire(of_graphs_.back(), false);
    lock.unlock();
    free_outgrown();
  }

  // Device bytes held, apart from workspaces that a call is using.
  std::size_t bytes() {
    const std::lock_guard lock(mutex_);
    std::size_t total = 0;
    for (const auto* regions : {&outgrown_, &of_graphs_}) {
      for (const region& old : *regions)
        total += old.kind == memory_kind::device && exists(old) ? old.bytes : 0;
    }
    for (const workspace& space : workspaces_)
      total += !space.leased && exists(space.witness()) ? space.device_bytes() : 0;
    return total;
  }

  // The most bytes that are kept on each device, graphs apart. At first it is a quarter of the device.
  [[gnu::cold]] std::size_t limit() {
    const std::lock_guard lock(mutex_);
    if (!has_limit_) {
      const outside_capture allowed;
      std::size_t available = 0;
      std::size_t total = 0;
      check(hipMemGetInfo(&available, &total), "scratch_limit");
      limit_ = total / 4;
      has_limit_ = true;
    }
    return limit_;
  }

  [[gnu::cold]] void set_limit(std::size_t bytes) {
    std::unique_lock lock(mutex_);
    limit_ = bytes;
    has_limit_ = true;
    lock.unlock();
    for (int device = device_count(); device-- > 0;) trim(device);
  }

 private:
  static constexpr std::size_t small_region = std::size_t{1} << 16;

  workspace* find_reusable(int device, stream_t stream, const void* thread) {
    for (const bool any_stream : {false, true}) {
      for (auto next = workspaces_.begin(); next != workspaces_.end();) {
        workspace& space = *next++;
        if (!space.is_idle() || space.device != device) continue;
        if (!any_stream && (space.stream != stream || space.thread != thread)) continue;
        if (!exists(space.witness())) {
          drop(space);
          continue;
        }
        if (any_stream && space.pending && has_passed(space.done)) space.pending = false;
        if (!any_stream || !space.pending) return &space;
      }
    }
    return nullptr;
  }

  std::size_t idle_bytes(int device) const {
    std::size_t total = 0;
    for (const workspace& space : workspaces_)
      total += space.is_idle() && space.device == device ? space.device_bytes() : 0;
    return total;
  }

  std::size_t outgrown_bytes(int device) const {
    std::size_t total = 0;
    for (const region& old : outgrown_) total += old.device == device ? old.bytes : 0;
    return total;
  }

  // Frees what was outgrown, and the largest workspaces until the rest are within the limit.
  [[gnu::cold]] void trim(int device) noexcept {
    std::unique_lock lock(mutex_);
    while (idle_bytes(device) > limit_) {
      workspace* largest = nullptr;
      for (workspace& space : workspaces_) {
        if (!space.is_idle() || space.device != device) continue;
        if (largest == nullptr || space.device_bytes() > largest->device_bytes()) largest = &space;
      }
      drop(*largest);
    }
    lock.unlock();
    free_outgrown();
  }

  [[gnu::cold]] void drop(workspace& space) {
    const region& witness = space.witness();
    if (space.done != nullptr && (witness.bytes == 0 || exists(witness)))
      succeeded(hipEventDestroy(space.done));
    for (const region* memory : {&space.counters, &space.board, &space.bulk, &space.result})
      retire(*memory, false);
    auto place = workspaces_.begin();
    while (&*place != &space) ++place;
    workspaces_.erase(place);
  }

  std::recursive_mutex mutex_;
  std::list<workspace> workspaces_;
  std::vector<region> outgrown_;
  std::vector<region> of_graphs_;  // besides their workspaces
  std::size_t limit_ = 0;
  bool has_limit_ = false;
};

[[gnu::cold]] inline region allocate_region(std::size_t bytes, memory_kind kind) {
  region memory = try_allocate(bytes, kind);
  if (memory.data == nullptr) {
    workspace_cache::instance().release(false);
    memory = try_allocate(bytes, kind);
  }
  if (memory.data == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace backend
SURGE_NAMESPACE_END
