// Atomics, fences and sleeps. One lane runs at a time, so plain accesses are atomic and fences do nothing.
// An atomic operation is a point at which a lane may be preempted, and tells spinning from progress.
#pragma once

#include <cstring>
#include <type_traits>

#include "lanes.h"

namespace emulator::detail {

template <class T>
using operand = std::type_identity_t<T>;

template <class T>
void require_aligned(const T* p, std::size_t alignment, const char* what) {
  if (reinterpret_cast<std::uintptr_t>(p) % alignment != 0) {
    die("misaligned %s of %zu bytes at %p", what, sizeof(T), static_cast<const void*>(p));
  }
}

__attribute__((noinline)) inline void before_atomic() {
  constexpr unsigned polls_per_sleep = 64;  // A loop that polls without sleeping must not keep the CPU.
  if (!inside_kernel) die("device atomic outside a kernel");
  if (++running.polls > polls_per_sleep) {
    sleep();
  } else if (running.preemptive && running.random.below(4) == 0) {
    yield();
  }
}

template <class T>
T atomic_load(const T* p) {
  static_assert(std::is_scalar_v<T> && sizeof(T) <= 8, "an atomic is a number or pointer of at most 8 bytes");
  require_aligned(p, sizeof(T), "atomic");
  before_atomic();
  return *p;
}

// Replaces *p by next(*p), and gives the old value.
template <class T, class Next>
T atomic_update(T* p, Next next) {
  const T old = atomic_load(p);
  *p = static_cast<T>(next(old));
  if (std::memcmp(p, &old, sizeof(T)) != 0) running.idle_rounds = running.polls = 0;
  return old;
}

template <class T>
T nontemporal_load(const T* p) {
  static_assert(!std::is_class_v<T> && !std::is_union_v<T>, "a nontemporal load takes a scalar or a vector");
  require_aligned(p, alignof(T), "load");
  T value;
  std::memcpy(&value, p, sizeof(T));
  return value;
}

template <class T>
void nontemporal_store(operand<T> value, T* p) {
  static_assert(!std::is_class_v<T> && !std::is_union_v<T>, "a nontemporal store takes a scalar or a vector");
  require_aligned(p, alignof(T), "store");
  std::memcpy(p, &value, sizeof(T));
}

}  // namespace emulator::detail

#define EMULATOR_ATOMIC(name, result)                                                          \
  template <class T>                                                                           \
  T name(T* p, emulator::detail::operand<T> value) {                                           \
    return emulator::detail::atomic_update(p, [=]([[maybe_unused]] T old) { return result; }); \
  }
EMULATOR_ATOMIC(atomicAdd, old + value)
EMULATOR_ATOMIC(atomicSub, old - value)
EMULATOR_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
EMULATOR_ATOMIC(atomicOr, old | value)
EMULATOR_ATOMIC(atomicAnd, (old & value))
EMULATOR_ATOMIC(atomicXor, old ^ value)
EMULATOR_ATOMIC(atomicMin, value < old ? value : old)
EMULATOR_ATOMIC(atomicMax, old < value ? value : old)
EMULATOR_ATOMIC(atomicExch, value)
#undef EMULATOR_ATOMIC

template <class T>
T atomicCAS(T* p, emulator::detail::operand<T> expected, emulator::detail::operand<T> value) {
  return emulator::detail::atomic_update(p, [=](T old) { return old == expected ? value : old; });
}

namespace emulator::detail {

// The forms with a memory order and a scope.
#define EMULATOR_SCOPED(name, unscoped)                          \
  template <class T>                                             \
  T name(T* p, operand<T> value, int /*order*/, int /*scope*/) { \
    return unscoped(p, value);                                   \
  }
EMULATOR_SCOPED(scoped_exchange, atomicExch)
EMULATOR_SCOPED(scoped_add, atomicAdd)
EMULATOR_SCOPED(scoped_or, atomicOr)
EMULATOR_SCOPED(scoped_and, atomicAnd)
EMULATOR_SCOPED(scoped_min, atomicMin)
EMULATOR_SCOPED(scoped_max, atomicMax)
#undef EMULATOR_SCOPED

template <class T>
T scoped_load(const T* p, int /*order*/, int /*scope*/) {
  return atomic_load(p);
}

}  // namespace emulator::detail

// These are macros because clang reserves the names on every target.
#define __hip_atomic_load ::emulator::detail::scoped_load
#define __hip_atomic_store ::emulator::detail::scoped_exchange
#define __hip_atomic_exchange ::emulator::detail::scoped_exchange
#define __hip_atomic_fetch_add ::emulator::detail::scoped_add
#define __hip_atomic_fetch_or ::emulator::detail::scoped_or
#define __hip_atomic_fetch_and ::emulator::detail::scoped_and
#define __hip_atomic_fetch_min ::emulator::detail::scoped_min
#define __hip_atomic_fetch_max ::emulator::detail::scoped_max
#define __builtin_nontemporal_load ::emulator::detail::nontemporal_load
#define __builtin_nontemporal_store ::emulator::detail::nontemporal_store

#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5

inline void __threadfence_block() {}
inline void __threadfence() {}
inline void __threadfence_system() {}
inline void __builtin_amdgcn_fence(int /*order*/, const char* /*scope*/) {}
inline void __builtin_amdgcn_s_waitcnt(int /*counts*/) {}
inline void __builtin_amdgcn_s_sleep(int /*duration*/) { emulator::detail::sleep(); }
