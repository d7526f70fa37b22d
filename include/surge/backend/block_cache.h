// Device memory that containers have given back, kept for the next of about the same size. The runtime takes
// tens of microseconds to map a block, and as long again to unmap it.
//
// Any stream may still be using a block when it comes back, so it is kept only after a wait for its device.
// That wait is hipFree's, on a token of one byte: unlike hipDeviceSynchronize, it leaves a graph capture
// intact.
#pragma once

#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include <surge/backend/runtime.h>

// The most bytes that are kept. 0 sends every block straight back to the runtime.
#ifndef SURGE_CONTAINER_CACHE_BYTES
#define SURGE_CONTAINER_CACHE_BYTES (std::size_t{256} << 20)
#endif

SURGE_NAMESPACE_BEGIN
namespace backend {

class block_cache {
 public:
  static block_cache& instance() {
    static auto* const cache = new block_cache;  // never destroyed: static destructors may still call surge
    return *cache;
  }

  // An idle block that is at most an eighth too large, or else allocate(bytes). It never waits.
  [[gnu::cold]] void* take(std::size_t bytes, auto allocate) {
    if (bytes > largest_block) return allocate(bytes);
    block found{nullptr, bytes, current_device()};
    std::unique_lock lock(mutex_);
    for (auto idle = idle_.end(); idle != idle_.begin() && found.data == nullptr;) {
      --idle;
      if (idle->device != found.device || idle->bytes < bytes || idle->bytes > bytes + bytes / 8) continue;
      found = *idle;
      idle_bytes_ -= found.bytes;
      idle = idle_.erase(idle);
    }
    if (found.data == nullptr) {
      lock.unlock();
      found.data = allocate(bytes);
      lock.lock();
    }
    lent_[found.data] = found;
    return found.data;
  }

  // Waits for the block's device.
  [[gnu::cold]] void give_back(void* data) noexcept {
    std::unique_lock lock(mutex_);
    const auto lent = lent_.extract(data);
    lock.unlock();
    if (lent.empty() || !wait_for_current(lent.mapped().device)) {
      succeeded(hipFree(data));
      return;
    }
    lock.lock();
    idle_.push_back(lent.mapped());
    idle_bytes_ += lent.mapped().bytes;
    lock.unlock();
    trim(most_bytes, most_blocks);
  }

  [[gnu::cold]] void release() noexcept {
    trim(0, 0);
    std::unique_lock lock(mutex_);
    const auto tokens = std::exchange(tokens_, {});
    lock.unlock();
    for (const auto& token : tokens) succeeded(hipFree(token.second));
  }

  std::size_t bytes() {
    const std::lock_guard lock(mutex_);
    return idle_bytes_;
  }

 private:
  struct block {
    void* data;
    std::size_t bytes;
    int device;
  };

  static constexpr std::size_t most_bytes = SURGE_CONTAINER_CACHE_BYTES;
  static constexpr std::size_t largest_block = most_bytes / 2;
  static constexpr std::size_t most_blocks = 64;

  // False if that is not the current device, or if the wait failed. The next token is made before the last is
  // freed, so that the page that holds them stays mapped.
  [[gnu::cold]] bool wait_for_current(int device) noexcept {
    int current = 0;
    if (!succeeded(hipGetDevice(&current)) || current != device) return false;
    void* token = nullptr;
    do {
      if (!succeeded(hipMalloc(&token, 1))) return false;
      const std::lock_guard lock(mutex_);
      std::swap(token, tokens_[device]);
    } while (token == nullptr);
    return succeeded(hipFree(token));
  }

  // Frees the blocks that have been idle longest.
  [[gnu::cold]] void trim(std::size_t bytes, std::size_t blocks) noexcept {
    for (std::unique_lock lock(mutex_); idle_bytes_ > bytes || idle_.size() > blocks; lock.lock()) {
      const block oldest = idle_.front();
      idle_.erase(idle_.begin());
      idle_bytes_ -= oldest.bytes;
      lock.unlock();
      succeeded(hipFree(oldest.data));
    }
  }

  std::mutex mutex_;
  std::unordered_map<void*, block> lent_;
  std::vector<block> idle_;
  std::size_t idle_bytes_ = 0;
  std::unordered_map<int, void*> tokens_;
};

}  // namespace backend
SURGE_NAMESPACE_END
