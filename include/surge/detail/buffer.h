// Uninitialised memory on the host or the device.
#pragma once

#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include <surge/backend/arithmetic.h>
#include <surge/core/device_allocator.h>
#include <surge/core/require.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class T, class System>
using default_allocator =
    std::conditional_t<std::is_same_v<System, host_system_tag>, std::allocator<T>, device_allocator<T>>;

template <class T, class System, class Allocator = default_allocator<T, System>>
class buffer {
 public:
  static constexpr std::size_t max_size = std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T);

  buffer() = default;
  // Throws std::length_error or std::bad_alloc.
  explicit buffer(std::size_t count, const Allocator& allocator = Allocator(), backend::usage use = {})
      : allocator_(allocator), usage_(use), size_(count) {
    if (count > max_size) {
      throw std::length_error(
          text_of("surge: ", count, " elements of ", sizeof(T), " bytes overflow the address space"));
    }
    if (count == 0) return;
    if constexpr (from_cache) {
      memory_ = backend::take_block(count * sizeof(T), use);
    } else {
      memory_.data = unwrap(allocator_.allocate(count));
    }
  }
  buffer(buffer&& other) noexcept
      : allocator_(other.allocator_),
        usage_(other.usage_),
        memory_(std::exchange(other.memory_, {})),
        written_(std::exchange(other.written_, {})),
        size_(std::exchange(other.size_, 0)) {}
  buffer& operator=(buffer&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(usage_, other.usage_);
    std::swap(memory_, other.memory_);
    std::swap(written_, other.written_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~buffer() {
    if (data() == nullptr) return;
    written_.drop(memory_);
    if constexpr (from_cache) {
      backend::give_back_block(memory_, usage_);
    } else {
      allocator_.deallocate(decltype(allocator_.allocate(size_))(data()), size_);
    }
  }

  T* data() const { return static_cast<T*>(memory_.data); }
  std::size_t size() const { return size_; }
  const Allocator& allocator() const { return allocator_; }
  const backend::usage& usage() const { return usage_; }

  // The stream's work so far writes this memory.
  void mark_written(backend::stream_t stream) {
    if (data() != nullptr) written_.set(stream);
  }
  void wait_until_written() const { written_.wait(); }

 private:
  // An allocator's interface has no room for a stream, or for the region behind an address.
  static constexpr bool from_cache = std::is_same_v<Allocator, device_allocator<T>>;

  Allocator allocator_;
  backend::usage usage_;
  backend::region memory_;
  backend::completion written_;
  std::size_t size_ = 0;
};

}  // namespace detail
SURGE_NAMESPACE_END
