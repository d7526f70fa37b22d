// Uninitialised memory on the host or the device.
#pragma once

#include <limits>
#include <stdexcept>
#include <utility>

#include <surge/backend/arithmetic.h>
#include <surge/backend/memory.h>
#include <surge/iterator/iterator_traits.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class T, class System>
class buffer {
 public:
  static constexpr std::size_t max_size = std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T);

  buffer() = default;
  // Throws std::length_error or std::bad_alloc.
  explicit buffer(std::size_t count) : size_(count) {
    if (count > max_size) {
      throw std::length_error("surge: " + std::to_string(count) + " elements of " +
                              std::to_string(sizeof(T)) + " bytes overflow the address space");
    }
    if (count == 0) return;
    const std::size_t bytes = count * sizeof(T);
    data_ = static_cast<T*>(on_host ? ::operator new(bytes, alignment) : backend::allocate(bytes));
  }
  buffer(buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  buffer& operator=(buffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~buffer() {
    if constexpr (on_host) {
      ::operator delete(data_, alignment);
    } else if (data_ != nullptr) {
      backend::deallocate(data_);
    }
  }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  static constexpr bool on_host = std::is_same_v<System, host_system_tag>;
  static constexpr std::align_val_t alignment{backend::most<std::size_t>(alignof(T), 16)};

  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace detail
SURGE_NAMESPACE_END
