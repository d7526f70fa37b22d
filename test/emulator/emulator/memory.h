// Allocations: poisoned when fresh, with a guard zone on each side.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "control.h"
#include "support.h"

namespace emulator::detail {

enum class memory_kind { device, managed, pinned };

struct allocation {
  unsigned char* data;
  std::size_t bytes;
  memory_kind kind;
  int device;
  unsigned id;

  std::size_t offset_of(const void* p) const {
    return reinterpret_cast<std::uintptr_t>(p) - reinterpret_cast<std::uintptr_t>(data);
  }
  bool holds(const void* p, std::size_t length) const { return length <= bytes - offset_of(p); }
};

class heap {
 public:
  std::size_t capacity = std::size_t{4} << 30;

  heap() { std::memset(intact_guard_, 0xfb, guard_bytes); }

  std::size_t available(int device) const { return used_[device] < capacity ? capacity - used_[device] : 0; }

  // Null if there is no room.
  void* allocate(std::size_t bytes, memory_kind kind, int device) {
    if (bytes > (kind == memory_kind::pinned ? capacity : available(device))) return nullptr;
    void* raw = nullptr;
    if (bytes > PTRDIFF_MAX || posix_memalign(&raw, guard_bytes, bytes + 2 * guard_bytes) != 0)
      return nullptr;
    unsigned char* data = static_cast<unsigned char*>(raw) + guard_bytes;
    std::memset(data, poison, bytes);
    for (unsigned char* guard : {data - guard_bytes, data + bytes}) {
      std::memcpy(guard, intact_guard_, guard_bytes);
#ifdef EMULATOR_ASAN
      __asan_poison_memory_region(guard, guard_bytes);
#endif
    }
    if (kind != memory_kind::pinned) used_[device] += bytes;
    live_.push_back({data, bytes, kind, device, allocated_++});
    return data;
  }

  void free(const allocation& a) {
    check_guards(a);
    if (a.kind != memory_kind::pinned) used_[a.device] -= a.bytes;
    std::free(a.data - guard_bytes);
    live_[static_cast<std::size_t>(&a - live_.data())] = live_.back();
    live_.pop_back();
  }

  // The allocation that `p` points into or just past, or null for ordinary host memory.
  const allocation* find(const void* p) const {
    for (const allocation& a : live_) {
      if (a.offset_of(p) <= a.bytes) return &a;
    }
    return nullptr;
  }

  // Any allocation that was made while `device` was current, or null.
  const allocation* any_on(int device) const {
    for (const allocation& a : live_) {
      if (a.device == device) return &a;
    }
    return nullptr;
  }

  void check_guards() const {
    for (const allocation& a : live_) check_guards(a);
  }

 private:
  static constexpr std::size_t guard_bytes = 256;  // Also the alignment, which is hipMalloc's.

  // AddressSanitizer reports the write itself, and would report this read.
  void check_guards([[maybe_unused]] const allocation& a) const {
#ifndef EMULATOR_ASAN
    const bool before = std::memcmp(a.data - guard_bytes, intact_guard_, guard_bytes) != 0;
    if (before || std::memcmp(a.data + a.bytes, intact_guard_, guard_bytes) != 0) {
      die("out-of-bounds write %s the allocation of %zu bytes at %p", before ? "before" : "after", a.bytes,
          static_cast<void*>(a.data));
    }
#endif
  }

  std::vector<allocation> live_;
  unsigned allocated_ = 0;
  std::size_t used_[device_count] = {};
  unsigned char intact_guard_[guard_bytes];
};

}  // namespace emulator::detail
