// Uninitialised memory on the host or the device.
#pragma once

#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include <surge/backend/arithmetic.h>
#include <surge/device_allocator.h>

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
  explicit buffer(std::size_t count, const Allocator& allocator = Allocator())
      : allocator_(allocator), size_(count) {
    if (count > max_size) {
      throw std::length_error("surge: " + std::to_string(count) + " elements of " +
                              std::to_string(sizeof(T)) + " bytes overflow the address space");
    }
    if (count > 0) data_ = unwrap(allocator_.allocate(count));
  }
  buffer(buffer&& other) noexcept
      : allocator_(other.allocator_),
        data_(std::exchange(other.data_, nullptr)),
        size_(std::exchange(other.size_, 0)) {}
  buffer& operator=(buffer&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~buffer() {
    if (data_ != nullptr) allocator_.deallocate(decltype(allocator_.allocate(size_))(data_), size_);
  }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  const Allocator& allocator() const { return allocator_; }

 private:
  Allocator allocator_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace detail
SURGE_NAMESPACE_END
