// Where an algorithm runs, on which stream, and whether it waits.
#pragma once

#include <type_traits>

#include <surge/backend/constant.h>
#include <surge/backend/runtime.h>

SURGE_NAMESPACE_BEGIN

// hipStream_t on AMD, cudaStream_t on NVIDIA, and a pointer that is ignored on the CPU.
using backend::stream_t;

// Runs in the calling thread, on the host.
struct host_policy {
  template <class Allocator>
  constexpr host_policy operator()(Allocator&& /*unused*/) const {
    return *this;
  }
};

// Runs in the calling thread, which may be a kernel's, and allocates nothing there.
struct seq_policy {};

struct device_policy {
  stream_t stream = nullptr;
  bool waits = true;  // a call that returns a value always waits

  SURGE_HOST_DEVICE constexpr device_policy on(stream_t other) const { return {other, waits}; }

  // An allocator is accepted and never called: scratch comes from surge's own cache.
  template <class Allocator>
  constexpr device_policy operator()(Allocator&& /*unused*/) const {
    return *this;
  }
};

SURGE_CONSTANT host_policy host{};
SURGE_CONSTANT seq_policy seq{};
SURGE_CONSTANT device_policy device{};

namespace system::hip {
SURGE_CONSTANT device_policy par{};
SURGE_CONSTANT device_policy par_nosync{nullptr, false};
// Every call repeats its bits, so these are the same policies.
SURGE_CONSTANT device_policy par_det{};
SURGE_CONSTANT device_policy par_det_nosync{nullptr, false};
}  // namespace system::hip

namespace system::cpp {
SURGE_CONSTANT host_policy par{};
}  // namespace system::cpp

namespace system {
namespace cuda = hip;
}  // namespace system

namespace cpp = system::cpp;
namespace hip = system::hip;
namespace cuda = system::hip;

namespace detail {

template <class T>
concept policy =
    std::is_same_v<T, host_policy> || std::is_same_v<T, seq_policy> || std::is_same_v<T, device_policy>;

// The one choice of backend: kernels, or the sequential loops.
template <class Policy>
inline constexpr bool uses_kernels = std::is_same_v<Policy, device_policy> && !SURGE_BACKEND_CPU;

}  // namespace detail
SURGE_NAMESPACE_END
