#pragma once

#include <limits>
#include <new>

#include <surge/core/iterator_traits.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// An allocator without state. Memory::allocate(bytes) and Memory::deallocate(address) do the work, and
// Memory::pointer<T> says where it lies.
template <class T, class Memory>
class basic_allocator {
 public:
  using value_type = T;
  using pointer = typename Memory::template pointer<T>;
  using const_pointer = typename Memory::template pointer<const T>;
  using reference = iterator_reference_t<pointer>;
  using const_reference = iterator_reference_t<const_pointer>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  template <class Other>
  struct rebind {
    using other = basic_allocator<Other, Memory>;
  };

  basic_allocator() = default;
  template <class Other>
  SURGE_HOST_DEVICE basic_allocator(const basic_allocator<Other, Memory>& /*other*/) {}

  // Throws std::bad_alloc.
  pointer allocate(size_type count) {
    if (count > max_size()) throw std::bad_array_new_length();
    return pointer(static_cast<T*>(count == 0 ? nullptr : Memory::allocate(count * sizeof(T))));
  }
  void deallocate(pointer address, size_type /*count*/ = 0) noexcept {
    if (address) Memory::deallocate(unwrap(address));
  }

  size_type max_size() const { return std::numeric_limits<difference_type>::max() / sizeof(T); }
  bool operator==(const basic_allocator&) const = default;
};

}  // namespace detail
SURGE_NAMESPACE_END
