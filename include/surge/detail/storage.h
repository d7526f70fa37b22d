// The elements of a container: memory on the host or the device, and the elements that live in it.
#pragma once

#include <surge/core/universal_ptr.h>
#include <surge/detail/copy_range.h>
#include <surge/iterator/constant_iterator.h>

SURGE_NAMESPACE_BEGIN

// Asks a container to leave its numbers, or other trivial elements, unwritten.
struct no_init_t {};
inline constexpr no_init_t no_init{};

// Asks for no_init where the elements allow it, and otherwise for default-constructed ones.
struct default_init_t {};
inline constexpr default_init_t default_init{};

namespace detail {

// Lets an algorithm construct the elements of its result.
struct for_overwrite {
  backend::usage usage;

  explicit for_overwrite(backend::usage use = {}) : usage(use) {}
};

// The same, for a container that a call returns, which a graph cannot do. The call's stream may be gone
// before the container is, and other streams may use it, so its memory is neither tied to that stream nor
// waited for. If the call does not wait, `algorithm` marks its end in the container.
template <class Policy>
for_overwrite for_result([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what) {
  if constexpr (uses_kernels<Policy>) {
    on_device({policy.stream, false}, what, [](auto& call) { call.refuse_capture(); });
    return for_overwrite({nullptr, true, policy.stream != nullptr});
  } else {
    return for_overwrite();
  }
}

// A policy that leads a constructor's arguments. Being deduced, it never takes a list in braces.
template <class Policy, class System>
concept stream_for = std::is_same_v<Policy, device_policy> && !std::is_same_v<System, host_system_tag>;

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
  static constexpr bool has_streams = !on_host && !SURGE_BACKEND_CPU;

 public:
  template <class Element>
  using pointer_to = std::conditional_t<on_host, Element*,
                                        std::conditional_t<std::is_same_v<System, device_system_tag>,
                                                           device_ptr<Element>, universal_ptr<Element>>>;

  storage() = default;
  explicit storage(std::size_t capacity, const Allocator& allocator = Allocator(), backend::usage use = {})
      : memory_(capacity, allocator, use) {}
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

  stream_t stream() const { return memory_.usage().stream; }

  // Empty, with the same allocator and stream, and ready to take these elements.
  storage alike(std::size_t capacity) const {
    memory_.wait_until_written();
    return storage(capacity, allocator(), memory_.usage());
  }

  void mark_written(stream_t stream) { memory_.mark_written(stream); }

  void wait_for_stream() const {
    memory_.wait_until_written();
    if constexpr (has_streams) {
      if (stream() != nullptr || !memory_.usage().waits)
        on_device({stream()}, "container", [](auto& /*call*/) {});
    }
  }

  // The appending functions need the capacity to be there. A copy always waits, since its source may not
  // last.
  template <class Iterator>
  void append(Iterator first, std::size_t count, bool waits = true) {
    memory_.wait_until_written();
    using To = pointer_to<T>;
    constexpr bool from_host = copied_on_host<mixed_policy, Iterator, To>;
    if constexpr (from_host && has_streams) {
      if (stream() != nullptr)
        on_device({stream(), false}, "container", [](auto& call) { call.refuse_capture(); });
    }
    copy_between<iterator_value_t<Iterator>, from_host, on_host>({stream(), waits}, unwrap(first),
                                                                 static_cast<index_t>(count), as_raw(end()));
    size_ += count;
  }

  void append_copies(std::size_t count, const T& value) {
    if constexpr (on_host || SURGE_BACKEND_CPU || SURGE_COMPILES_KERNELS ||
                  !std::is_trivially_copyable_v<T>) {
      append(constant_iterator<T>(value), count, memory_.usage().waits);
    } else if (count > 0) {
      // A plain C++ file has no kernels, so it doubles the run by copies.
      const pointer_to<T> run(end());
      const std::size_t before = size_;
      try {
        append(&value, 1);
        for (std::size_t done = 1; done < count; done *= 2) append(run, backend::least(done, count - done));
      } catch (...) {
        size_ = before;
        throw;
      }
    }
  }

  void append_defaults(std::size_t count) {
    if constexpr (number<T> && has_streams) {
      if (count == 0) return;
      on_device({stream(), memory_.usage().waits}, "container",
                [&](auto& call) { backend::zero_bytes(end(), count * sizeof(T), call.stream()); });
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
    if constexpr (!std::is_trivially_destructible_v<T>) memory_.wait_until_written();
    if constexpr (on_host) {
      destroy_n(host_policy{}, memory_.data() + size, size_ - size);
    } else {
      destroy_n(device_policy{stream()}, memory_.data() + size, size_ - size);
    }
    size_ = size;
  }

 private:
  T* end() const { return memory_.data() + size_; }

  buffer<T, System, Allocator> memory_;
  std::size_t size_ = 0;
};

}  // namespace detail
SURGE_NAMESPACE_END
