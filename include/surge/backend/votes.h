// How the threads of a search agree that something is found, and where.
#pragma once

#include <surge/backend/device.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

#if SURGE_COMPILES_KERNELS

// A barrier that tells whether any thread of the block brought true.
SURGE_DEVICE bool block_any(bool vote) { return __syncthreads_or(vote) != 0; }

// Relaxed, on shared or device memory.
template <class T>
SURGE_DEVICE void atomic_max(T* to, T value) {
  atomicMax(to, value);
}

#else

bool block_any(bool vote);
template <class T>
void atomic_max(T* to, T value);

#endif

}  // namespace backend
SURGE_NAMESPACE_END
