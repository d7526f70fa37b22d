#pragma once

#include <surge/backend/config.h>

// Declares an object at namespace scope that kernels may use too. nvcc's device pass needs a copy of its own.
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define SURGE_CONSTANT [[maybe_unused]] __device__ static constexpr
#else
#define SURGE_CONSTANT inline constexpr
#endif
