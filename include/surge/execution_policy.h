// Where an algorithm runs, on which stream, and whether it waits.
#pragma once

#include <type_traits>

#include <surge/backend/runtime.h>

SURGE_NAMESPACE_BEGIN

// hipStream_t on AMD, cudaStream_t on NVIDIA, and a pointer that is ignored on the CPU.
using backend::stream_t;

// Runs in the calling thread.
struct host_policy {};

struct device_policy {
  stream_t stream = nullptr;
  bool waits = true;  // a call that returns a value always waits

  constexpr device_policy on(stream_t other) const { return {other, waits}; }
};

inline constexpr host_policy host{};
inline constexpr host_policy seq{};
inline constexpr device_policy device{};

namespace hip {
inline constexpr device_policy par{};
inline constexpr device_policy par_nosync{nullptr, false};
}  // namespace hip

namespace cuda {
using hip::par, hip::par_nosync;
}  // namespace cuda

namespace detail {

template <class T>
concept policy = std::is_same_v<T, host_policy> || std::is_same_v<T, device_policy>;

// The one choice of backend: kernels, or the sequential loops.
template <class Policy>
inline constexpr bool uses_kernels = std::is_same_v<Policy, device_policy> && !SURGE_BACKEND_CPU;

}  // namespace detail
SURGE_NAMESPACE_END
