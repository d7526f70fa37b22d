// The elements of a container: memory on the host or the device, and the elements that live in it.
#pragma once

#include <surge/detail/copy_range.h>
#include <surge/fill.h>
#include <surge/universal_ptr.h>

SURGE_NAMESPACE_BEGIN

// Asks a container to leave its numbers, or other trivial elements, unwritten.
struct no_init_t {};
inline constexpr no_init_t no_init{};

// Asks for no_init where the elements allow it, and otherwise for default-constructed ones.
struct default_init_t {};
inline constexpr default_init_t default_init{};

namespace detail {

struct destroy_element {
  SURGE_EITHER_SIDE
  template <class T>
  SURGE_HOST_DEVICE void operator()(T& element) const {
    element.~T();
  }
};

template <class Policy, class T>
void destroy_n([[maybe_unused]] Policy policy, [[maybe_unused]] T* first,
               [[maybe_unused]] std::size_t count) {
  if constexpr (!std::is_trivially_destructible_v<T>)
    visit_n(policy, "destroy", first, static_cast<index_t>(count), destroy_element{});
}

template <class T, class System, class Allocator = default_allocator<T, System>>
class storage {
  static constexpr bool on_host = std::is_same_v<System, host_system_tag>;
  using policy_type = std::conditional_t<on_host, host_policy, device_policy>;

 public:
  template <class Element>
  using pointer_to = std::conditional_t<on_host, Element*,
                                        std::conditional_t<std::is_same_v<System, device_system_tag>,
                                                           device_ptr<Element>, universal_ptr<Element>>>;

  storage() = default;
  explicit storage(std::size_t capacity, const Allocator& allocator = Allocator())
      : memory_(capacity, allocator) {}
  storage(storage&& other) noexcept
      : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}
  storage& operator=(storage&& other) noexcept {
    memory_ = std::move(other.memory_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~storage() {
    try {
      shrink_to(0);
    } catch (
        ...) {  // NOLINT(bugprone-empty-catch): the device has failed, and the memory is freed all the same
    }
  }

  pointer_to<T> begin() const { return pointer_to<T>(memory_.data()); }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return memory_.size(); }
  const Allocator& allocator() const { return memory_.allocator(); }

  // The appending functions need the capacity to be there.
  template <class Iterator>
  void append(Iterator first, std::size_t count) {
    using To = pointer_to<T>;
    constexpr bool from_host = copied_on_host<mixed_policy, Iterator, To>;
    copy_between<iterator_value_t<Iterator>, from_host, on_host>(device, unwrap(first),
                                                                 static_cast<index_t>(count), as_raw(end()));
    size_ += count;
  }

  void append_copies(std::size_t count, const T& value) {
    if constexpr (on_host || SURGE_BACKEND_CPU || SURGE_COMPILES_KERNELS ||
                  !std::is_trivially_copyable_v<T>) {
      append(constant_iterator<T>(value), count);
    } else if (count > 0) {
      // A plain C++ file has no kernels, so it doubles the run by copies.
      const pointer_to<T> run(end());
      append(&value, 1);
      for (std::size_t done = 1; done < count; done *= 2) append(run, backend::least(done, count - done));
    }
  }

  void append_defaults(std::size_t count) {
    if constexpr (number<T> && !on_host) {
      if (count == 0) return;
      backend::zero_bytes(end(), count * sizeof(T), device.stream);
      backend::wait_for(device.stream, "device_vector");
      size_ += count;
    } else {
      append_copies(count, T());
    }
  }

  // The caller constructs these, unless they need no construction.
  void append_unwritten(std::size_t count) { size_ += count; }
  static void check_no_init() {
    static_assert(std::is_trivially_copyable_v<T>, "surge: no_init needs a trivially copyable element type");
  }

  void shrink_to(std::size_t size) {
    destroy_n(policy_type{}, memory_.data() + size, size_ - size);
    size_ = size;
  }

 private:
  T* end() const { return memory_.data() + size_; }

  buffer<T, System, Allocator> memory_;
  std::size_t size_ = 0;
};

}  // namespace detail
SURGE_NAMESPACE_END
