// Build-time settings. Define any SURGE_ macro guarded by #ifndef here before the first surge header, to the
// same value in every file of a program.
#pragma once

#include <cstddef>
#include <cstdint>

// SURGE_BACKEND is amd, nvidia or cpu. Without it the compiler decides.
#ifndef SURGE_BACKEND
#if defined(__HIP__)
#define SURGE_BACKEND amd
#elif defined(__CUDACC__)
#define SURGE_BACKEND nvidia
#else
#define SURGE_BACKEND cpu
#endif
#endif

#define SURGE_PASTE_(a, b) a##b
#define SURGE_PASTE(a, b) SURGE_PASTE_(a, b)
#define SURGE_BACKEND_ID_amd 1
#define SURGE_BACKEND_ID_nvidia 2
#define SURGE_BACKEND_ID_cpu 3
#define SURGE_BACKEND_ID SURGE_PASTE(SURGE_BACKEND_ID_, SURGE_BACKEND)
#define SURGE_BACKEND_AMD (SURGE_BACKEND_ID == 1)
#define SURGE_BACKEND_NVIDIA (SURGE_BACKEND_ID == 2)
#define SURGE_BACKEND_CPU (SURGE_BACKEND_ID == 3)

#if !SURGE_BACKEND_AMD && !SURGE_BACKEND_NVIDIA && !SURGE_BACKEND_CPU
#error "surge: SURGE_BACKEND must be amd, nvidia or cpu"
#endif

#if (SURGE_BACKEND_AMD && defined(__HIP__)) || (SURGE_BACKEND_NVIDIA && defined(__CUDACC__))
#define SURGE_COMPILES_KERNELS 1
#else
#define SURGE_COMPILES_KERNELS 0
#endif

#if SURGE_COMPILES_KERNELS && defined(__NVCC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1206
#error "surge: nvcc must be that of CUDA 12.6 or later; older ones crash on this C++20, or mistake its types"
#endif

#if SURGE_COMPILES_KERNELS && defined(__NVCC__) && !defined(__CUDACC_RELAXED_CONSTEXPR__)
#error \
    "surge: pass --expt-relaxed-constexpr to nvcc (linking surge::surge does); without it std::plus makes empty kernels"
#endif

#if SURGE_COMPILES_KERNELS && SURGE_BACKEND_AMD
#include <hip/hip_runtime.h>
#endif

// Threads in a block. Left alone, each primitive takes its tuned size and surge::launch takes 256.
#ifndef SURGE_BLOCK_SIZE
#define SURGE_BLOCK_SIZE 0
#endif

// Waves that must fit on one execution unit (a SIMD on AMD, a quarter of a multiprocessor on NVIDIA); it caps
// the registers of every kernel. Left alone, each primitive takes its tuned value.
#ifndef SURGE_MIN_WAVES_PER_EU
#define SURGE_MIN_WAVES_PER_EU 0
#endif

// The attribute of every kernel. HIP's second bound is waves per execution unit, CUDA's blocks per
// multiprocessor.
#ifndef SURGE_LAUNCH_BOUNDS
#if !SURGE_COMPILES_KERNELS
#define SURGE_LAUNCH_BOUNDS(threads, waves)
#elif SURGE_BACKEND_AMD
#define SURGE_LAUNCH_BOUNDS(threads, waves) __launch_bounds__(threads, ((waves) > 0 ? (waves) : 1))
#else
#define SURGE_LAUNCH_BOUNDS(threads, waves) \
  __launch_bounds__(threads, ((waves) * 128 + (threads) - 1) / (threads))
#endif
#endif

// The most blocks in one launch; larger grids run as several launches. The hardware's limit always applies
// too.
#ifndef SURGE_GRID_LIMIT
#define SURGE_GRID_LIMIT 0x7fffffff
#endif

// 1 waits for every kernel and reports it on standard error.
#ifndef SURGE_DEBUG_SYNC
#define SURGE_DEBUG_SYNC 0
#endif

// 1 makes x(i, j) on a view check its indices, as x.at(i, j) always does.
#ifndef SURGE_BOUNDS_CHECK
#define SURGE_BOUNDS_CHECK 0
#endif

// 0 keeps large sorts on AMD away from rocPRIM; SURGE_ROCPRIM_SORT_MIN is the shortest length sent there.
#ifndef SURGE_ROCPRIM_SORT
#define SURGE_ROCPRIM_SORT 1
#endif
#ifndef SURGE_ROCPRIM_SORT_MIN
#define SURGE_ROCPRIM_SORT_MIN ::surge::backend::tuned("rocprim.sort_min", 1 << 20)
#endif

// Lanes in a wave. It is right in device code only: one AMD binary may hold both widths.
#ifndef SURGE_WAVE_SIZE
#if SURGE_BACKEND_AMD && (defined(__GFX8__) || defined(__GFX9__))
#define SURGE_WAVE_SIZE 64
#elif SURGE_BACKEND_AMD && defined(__HIP_DEVICE_COMPILE__) && defined(__SPIRV__)
#error "surge: a SPIR-V target does not tell its wave width; name the cards, or define SURGE_WAVE_SIZE"
#else
#define SURGE_WAVE_SIZE 32
#endif
#endif

#if defined(__HIP__) || defined(__CUDACC__)
#define SURGE_HOST_DEVICE __host__ __device__
#else
#define SURGE_HOST_DEVICE
#endif

#if SURGE_COMPILES_KERNELS
#define SURGE_DEVICE __device__ __forceinline__
#define SURGE_SHARED __shared__
#else
#define SURGE_DEVICE inline
#define SURGE_SHARED static
#endif

// One statement for device code and another for host code.
#ifndef SURGE_BY_SIDE
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
#define SURGE_BY_SIDE(on_device, on_host) on_device
#else
#define SURGE_BY_SIDE(on_device, on_host) on_host
#endif
#endif

// Precedes a host-device template whose callee may exist on one side only.
#if defined(__NVCC__)
#define SURGE_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define SURGE_EITHER_SIDE
#endif

#if defined(__CUDA_ARCH__) || (defined(__clang__) && defined(__AMDGCN__))
#define SURGE_UNROLL _Pragma("unroll")
#define SURGE_UNROLL_4 _Pragma("unroll 4")
#if defined(__CUDA_ARCH__)
#define SURGE_NO_UNROLL _Pragma("unroll 1")
#else
// Vectorising a loop unrolls it too, and copies each of its constants.
#define SURGE_NO_UNROLL _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")
#endif
#else
#define SURGE_UNROLL
#define SURGE_UNROLL_4
#define SURGE_NO_UNROLL
#endif

// Shared libraries that hide their symbols still share what this function holds.
#define SURGE_ONE_PER_PROCESS __attribute__((visibility("default")))

// Lengths are signed here and unsigned in the standard library. Only clang's -Wconversion objects to that.
#if defined(__clang__) && !defined(__NVCC__)
#define SURGE_WARNINGS_BEGIN \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wsign-conversion\"")
#define SURGE_WARNINGS_END _Pragma("clang diagnostic pop")
#elif defined(__NVCC__) && __CUDACC_VER_MAJOR__ == 12
// nvcc 12.9 writes nested lambdas in a way that makes GCC doubt their visibility.
#define SURGE_WARNINGS_BEGIN _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wattributes\"")
#define SURGE_WARNINGS_END _Pragma("GCC diagnostic pop")
#else
#define SURGE_WARNINGS_BEGIN
#define SURGE_WARNINGS_END
#endif

// Each backend and minor version has its own inline namespace, so that files built for different ones never
// share a symbol.
#define SURGE_NAMESPACE_BEGIN \
  SURGE_WARNINGS_BEGIN        \
  namespace surge {           \
  inline namespace SURGE_PASTE(v0_3_, SURGE_BACKEND) {
#define SURGE_NAMESPACE_END \
  }                         \
  }                         \
  SURGE_WARNINGS_END

SURGE_NAMESPACE_BEGIN

inline constexpr const char* backend_name = SURGE_BACKEND_AMD      ? "amd"
                                            : SURGE_BACKEND_NVIDIA ? "nvidia"
                                                                   : "cpu";

// Lengths, indices and strides.
using index_t = std::int64_t;

static_assert(SURGE_BLOCK_SIZE == 0 || (SURGE_BLOCK_SIZE >= 64 && SURGE_BLOCK_SIZE <= 1024 &&
                                        (SURGE_BLOCK_SIZE & (SURGE_BLOCK_SIZE - 1)) == 0),
              "surge: SURGE_BLOCK_SIZE must be a power of two from 64 to 1024");
static_assert(SURGE_GRID_LIMIT >= 1, "surge: SURGE_GRID_LIMIT must be at least 1");

SURGE_NAMESPACE_END
