// Makes an ordinary C++ compiler pose as the HIP compiler. Pass it with -include; see docs/emulator.md.
#pragma once

#include <emulator/arithmetic.h>
#include <emulator/atomics.h>
#include <emulator/cross_lane.h>
#include <emulator/launch.h>
#include <hip/hip_runtime_api.h>
#include <math.h>

#define __HIPCC__ 1
#define __HIP__ 1
#define __AMDGCN_WAVEFRONT_SIZE EMULATOR_WAVE
#if EMULATOR_WAVE == 64
#define __GFX9__ 1
#define __gfx90a__ 1
#else
#define __GFX10__ 1
#define __gfx1030__ 1
#endif

// rocPRIM's cache modifiers are inline assembly.
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0

// There is one compilation pass, so the side is chosen at run time.
#define SURGE_BY_SIDE(on_device, on_host) \
  if (::emulator::in_kernel()) {          \
    on_device;                            \
  } else {                                \
    on_host;                              \
  }

#define __host__
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// Must begin its declaration, inside a function. emulator/shared_memory.h explains the marker.
#define __shared__                                                                               \
  {                                                                                              \
    static ::emulator::detail::shared_marker emulator_shared_marker;                             \
    if (!emulator_shared_marker.loaded) ::emulator::detail::load_shared(emulator_shared_marker); \
  }                                                                                              \
  static

#define HIP_DYNAMIC_SHARED(type, name) \
  auto* const name = reinterpret_cast<type*>(::emulator::detail::dynamic_shared);

#define hipThreadIdx_x (threadIdx.x)

#define HIP_KERNEL_NAME(...) __VA_ARGS__

// The call in the lambda deduces the kernel's template arguments, as <<<>>> does.
#define hipLaunchKernelGGL(kernel, ...)                                                                   \
  ::emulator::detail::launch([=](const auto&... emulator_arguments) { (kernel)(emulator_arguments...); }, \
                             __VA_ARGS__)
