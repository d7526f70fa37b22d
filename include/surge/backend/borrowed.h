// Scratch that one call borrows from an allocator of the user's.
#pragma once

#include <type_traits>
#include <vector>

#include <surge/backend/arithmetic.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// Refers to an allocator of device memory, with raw or wrapped pointers, or to a pointer to a memory
// resource.
class scratch_allocator {
 public:
  static constexpr std::size_t alignment = 256;

  scratch_allocator() = default;

  template <class Allocator>
  static constexpr scratch_allocator of(Allocator& allocator) {
    if constexpr (std::is_pointer_v<Allocator>) {
      return {allocator, &serve<std::remove_pointer_t<Allocator>, true>};
    } else {
      return {__builtin_addressof(allocator), &serve<Allocator, false>};
    }
  }

  explicit operator bool() const { return state_ != nullptr; }
  void* allocate(std::size_t bytes) const { return serve_(state_, nullptr, bytes); }
  void deallocate(void* data, std::size_t bytes) const { serve_(state_, data, bytes); }

 private:
  using server = void* (*)(void* state, void* data, std::size_t bytes);

  constexpr scratch_allocator(void* state, server function) : state_(state), serve_(function) {}

  template <class Pointer>
  static auto* address_in(Pointer pointer) {
    if constexpr (std::is_pointer_v<Pointer>) {
      return pointer;
    } else {
      return pointer.get();
    }
  }

  // Gives `data` back, or allocates if it is null.
  template <class Source, bool IsResource>
  static void* serve(void* state, void* data, std::size_t bytes) {
    Source& source = *static_cast<Source*>(state);
    if constexpr (IsResource) {
      return exchange(source, data, bytes, alignment);
    } else {
      using element = std::remove_pointer_t<decltype(address_in(source.allocate(1)))>;
      constexpr std::size_t unit = sizeof(std::conditional_t<std::is_void_v<element>, char, element>);
      return exchange(source, data, divide_up(bytes, unit));
    }
  }

  template <class Source, class... Size>
  static void* exchange(Source& source, void* data, Size... size) {
    if (data == nullptr) return address_in(source.allocate(size...));
    using pointer = decltype(source.allocate(size...));
    source.deallocate(pointer(static_cast<decltype(address_in(std::declval<pointer>()))>(data)), size...);
    return nullptr;
  }

  void* state_ = nullptr;
  server serve_ = nullptr;
};

// What a call has borrowed so far.
class loans {
 public:
  explicit loans(scratch_allocator lender) : lender_(lender) {}

  bool has_lender() const { return static_cast<bool>(lender_); }
  bool empty() const { return taken_.empty(); }

  // Aligned, whatever the allocator gives. Throws what that throws.
  [[gnu::cold]] void* take(std::size_t bytes) {
    taken_.reserve(taken_.size() + 1);
    const std::size_t padded = bytes + scratch_allocator::alignment - 1;
    char* const data = static_cast<char*>(lender_.allocate(padded));
    if (data == nullptr) throw std::bad_alloc();
    taken_.push_back({data, padded});
    return data + (0 - reinterpret_cast<std::uintptr_t>(data)) % scratch_allocator::alignment;
  }

  // The last first, which suits an allocator that is a stack.
  [[gnu::cold]] void repay() {
    for (; !taken_.empty(); taken_.pop_back()) lender_.deallocate(taken_.back().data, taken_.back().bytes);
  }

 private:
  struct loan {
    void* data;
    std::size_t bytes;
  };

  scratch_allocator lender_;
  std::vector<loan> taken_;
};

}  // namespace backend
SURGE_NAMESPACE_END
