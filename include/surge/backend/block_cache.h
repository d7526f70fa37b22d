// Device memory that containers have given back, kept for the next of about the same size. The runtime takes
// tens of microseconds to map a block, and as long again to unmap it.
//
// A block that one stream used is free behind an event on that stream. One that any stream may be using is
// free after a wait for its device. That wait is hipFree's, on a token of one byte: unlike
// hipDeviceSynchronize, it leaves a graph capture intact.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include <surge/backend/region.h>

// The most bytes that are kept. 0 sends every block straight back to the runtime.
#ifndef SURGE_CONTAINER_CACHE_BYTES
#define SURGE_CONTAINER_CACHE_BYTES (std::size_t{256} << 20)
#endif

SURGE_NAMESPACE_BEGIN
namespace backend {

class block_cache {
 public:
  SURGE_ONE_PER_PROCESS static block_cache& instance() {
    static auto* const cache = new block_cache;  // never destroyed: static destructors may still call surge
    return *cache;
  }

  // An idle block that is at most an eighth too large, or null. It never waits, but if `follower` is not
  // null, that stream's earlier work may still be using the block.
  [[gnu::cold]] region take(std::size_t bytes, stream_t follower) {
    if (bytes > largest_block) return {};
    const int device = current_device();
    const std::lock_guard lock(mutex_);
    for (auto idle = idle_.end(); idle != idle_.begin();) {
      const block found = *--idle;
      const region& memory = found.memory;
      if (memory.device != device || memory.bytes < bytes || memory.bytes > bytes + bytes / 8) continue;
      const bool was_reset = !exists(memory);
      if (!was_reset && !claim(found, follower)) continue;
      idle_bytes_ -= memory.bytes;
      idle = idle_.erase(idle);
      if (!was_reset) return memory;
    }
    return {};
  }

  // Waits for the device if the block does not fit the cache, or if `use` is the default.
  [[gnu::cold]] void give_back(const region& memory, usage use) noexcept {
    if (!exists(memory)) return;
    int device = 0;
    block idle{memory, use.stream};
    if (memory.bytes > largest_block || !succeeded(hipGetDevice(&device)) || device != memory.device ||
        (use.stream != nullptr && !mark(idle.done, use.stream))) {
      return discard(idle);
    }
    std::unique_lock lock(mutex_);
    idle.number = ++given_back_;
    idle_.push_back(idle);
    idle_bytes_ += memory.bytes;
    const bool overflows = exceeds(most_bytes, most_blocks);
    lock.unlock();
    if (overflows || (use.stream == nullptr && !use.deferred)) settle(device, idle.number);
    trim(most_bytes, most_blocks);
  }

  [[gnu::cold]] void release() noexcept {
    trim(0, 0);
    std::unique_lock lock(mutex_);
    const auto tokens = std::exchange(tokens_, {});
    lock.unlock();
    for (const region& token : tokens) free_region(token);
  }

  std::size_t bytes() {
    const std::lock_guard lock(mutex_);
    std::size_t total = 0;
    for (const block& idle : idle_) total += exists(idle.memory) ? idle.memory.bytes : 0;
    return total;
  }

 private:
  struct block {
    region memory;
    stream_t stream;  // a hint that waiting for `done` is free
    hipEvent_t done = nullptr;
    std::uint64_t number = 0;
    bool settled = false;  // the device has been waited for
  };

  static constexpr std::size_t most_bytes = SURGE_CONTAINER_CACHE_BYTES;
  static constexpr std::size_t largest_block = most_bytes / 2;
  static constexpr std::size_t most_blocks = 64;

  // Whether the block can be handed out; if so, its event is gone.
  static bool claim(const block& idle, stream_t follower) {
    if (idle.done == nullptr) return idle.settled;
    if (follower == idle.stream && !is_capturing(follower, "allocate")) {
      check(hipStreamWaitEvent(follower, idle.done, 0U), "allocate");
    } else if (!has_passed(idle.done)) {
      return false;
    }
    succeeded(hipEventDestroy(idle.done));
    return true;
  }

  static void discard(const block& idle) noexcept {
    if (idle.done != nullptr && exists(idle.memory)) succeeded(hipEventDestroy(idle.done));
    free_region(idle.memory);
  }

  // Waits for the current device, which settles its blocks up to the one numbered `last`. The next token is
  // made before the old one is freed, so that the page that holds them stays mapped.
  [[gnu::cold]] void settle(int device, std::uint64_t last) noexcept {
    const auto place = static_cast<std::size_t>(device);
    region token;
    try {
      do {
        token = try_allocate(1, memory_kind::device);
        if (token.data == nullptr) return;
        const std::lock_guard lock(mutex_);
        if (tokens_.size() <= place) tokens_.resize(place + 1);
        std::swap(token, tokens_[place]);
      } while (!exists(token));
    } catch (const std::exception&) {
      return;  // the blocks stay out of use
    }
    if (!free_region(token)) return;
    const std::lock_guard lock(mutex_);
    for (block& idle : idle_) idle.settled |= idle.memory.device == device && idle.number <= last;
  }

  bool exceeds(std::size_t bytes, std::size_t blocks) const {
    return idle_bytes_ > bytes || idle_.size() > blocks;
  }

  // Frees the blocks that have been idle longest.
  [[gnu::cold]] void trim(std::size_t bytes, std::size_t blocks) noexcept {
    for (std::unique_lock lock(mutex_); exceeds(bytes, blocks); lock.lock()) {
      const block oldest = idle_.front();
      idle_.erase(idle_.begin());
      idle_bytes_ -= oldest.memory.bytes;
      lock.unlock();
      discard(oldest);
    }
  }

  std::mutex mutex_;
  std::vector<block> idle_;
  std::size_t idle_bytes_ = 0;
  std::uint64_t given_back_ = 0;
  std::vector<region> tokens_;  // by device
};

}  // namespace backend
SURGE_NAMESPACE_END
