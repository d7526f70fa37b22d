// Where an algorithm runs, on which stream, and whether it waits.
#pragma once

#include <type_traits>

#include <surge/backend/borrowed.h>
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

template <class Allocator>
struct policy_with_allocator;

// Runs on the device, in the order of a stream.
struct device_policy {
  stream_t stream = nullptr;
  bool waits = true;  // a call that returns a value always waits
  backend::scratch_allocator allocator = {};

  SURGE_HOST_DEVICE constexpr device_policy on(stream_t other) const { return {other, waits, allocator}; }

  // The same policy, taking scratch from an allocator or a pointer to a memory resource. As in Thrust, it
  // refers to an allocator that is a variable, and keeps a copy of one that is const or a temporary.
  template <class Allocator>
  constexpr auto operator()(Allocator&& source) const {
    using Kept = std::remove_cvref_t<Allocator>;
    if constexpr (std::is_pointer_v<Kept> || std::is_same_v<Allocator, Kept&>) {
      return device_policy{stream, waits, backend::scratch_allocator::of(source)};
    } else {
      return policy_with_allocator<Kept>{*this, static_cast<Allocator&&>(source)};
    }
  }
};

// A device policy that owns its allocator.
template <class Allocator>
struct policy_with_allocator {
  device_policy base;
  mutable Allocator allocator;

  policy_with_allocator on(stream_t stream) const& { return {base.on(stream), allocator}; }
  policy_with_allocator on(stream_t stream) && {
    return {base.on(stream), static_cast<Allocator&&>(allocator)};
  }

  // The result refers to this object.
  operator device_policy() const { return base(allocator); }
};

SURGE_CONSTANT host_policy host{};
SURGE_CONSTANT seq_policy seq{};
SURGE_CONSTANT device_policy device{};

namespace system::hip {
// par is `device`. Under par_nosync a call waits only to return a value.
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

template <class T>
inline constexpr bool keeps_allocator = false;
template <class Allocator>
inline constexpr bool keeps_allocator<policy_with_allocator<Allocator>> = true;

// The one choice of backend: kernels, or the sequential loops.
template <class Policy>
inline constexpr bool uses_kernels = std::is_same_v<Policy, device_policy> && !SURGE_BACKEND_CPU;

}  // namespace detail
SURGE_NAMESPACE_END
