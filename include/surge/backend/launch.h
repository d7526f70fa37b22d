// The one launcher: it applies the launch bounds and the grid limit, checks for errors and honours debug
// sync.
#pragma once

#include <cstdio>
#include <stdexcept>

#include <surge/backend/arithmetic.h>
#include <surge/backend/runtime.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

struct launch_shape {
  int threads;
  int waves_per_eu;  // 0 leaves registers to the compiler
};

// A primitive's tuned shape, or the user's settings where they are given. Register caps are tuned on NVIDIA
// only.
constexpr launch_shape shape_of(int threads = 256, int waves_per_eu = 0) {
  const bool as_tuned = SURGE_BACKEND_NVIDIA && SURGE_BLOCK_SIZE == 0;
  return {SURGE_BLOCK_SIZE != 0 ? SURGE_BLOCK_SIZE : threads,
          SURGE_MIN_WAVES_PER_EU != 0 ? SURGE_MIN_WAVES_PER_EU : (as_tuned ? waves_per_eu : 0)};
}

// No more waves than whole blocks can make on the card being compiled for, since ptxas warns of more.
constexpr int fitting_waves([[maybe_unused]] int threads, int waves_per_eu) {
#if SURGE_BACKEND_NVIDIA && defined(__CUDA_ARCH__)
  constexpr int card = __CUDA_ARCH__;
  constexpr int room = card == 750 ? 1024 : card <= 800 || card == 900 || card / 100 == 10 ? 2048 : 1536;
  return least(waves_per_eu, room / threads * threads / 128);
#else
  return waves_per_eu;
#endif
}

// On AMD, blocks times threads must stay below 2^32.
constexpr index_t grid_limit(int threads) {
  return least<index_t>(SURGE_GRID_LIMIT, SURGE_BACKEND_AMD ? 0xffffffff / threads : 0x7fffffff);
}

// For kernels that number their blocks in 32 bits. Only computed sequences of some 10^14 elements get that
// far.
int checked_block_count(const auto& call, index_t blocks) {
  if (blocks > 1 << 30) reject<std::length_error>(call.what(), "the sequence is too long");
  return static_cast<int>(blocks);
}

// A kernel in a long chain of short ones. Where the hardware can, its launch overlaps the kernel before it.
template <class Body>
struct chained : Body {
  bool overlaps = true;
};

template <class Body>
inline constexpr bool is_chained = false;
template <class Body>
inline constexpr bool is_chained<chained<Body>> = true;

#if SURGE_COMPILES_KERNELS

// A kernel and the code that launches it are private to each file. Otherwise the linker could pair one file's
// launch with another's kernel, built for other cards or known only to another library's runtime.
template <class Body, int Threads, int Waves>
static __global__ void SURGE_LAUNCH_BOUNDS(Threads, fitting_waves(Threads, Waves))
    run_blocks(Body body, index_t first_block) {
  if constexpr (is_chained<Body>) follow_previous_kernel();
#if defined(__HIP_DEVICE_COMPILE__) && defined(__clang__)
  // A large kernel that indexes its arguments at run time would get a copy of them in every lane's scratch
  // memory. One with no mutable member can read them where they are.
  if constexpr (requires { requires Body::only_reads_itself; }) {
    using in_arguments = const __attribute__((address_space(4))) Body;
    return (*(const Body*)(in_arguments*)__builtin_amdgcn_kernarg_segment_ptr())(first_block + blockIdx.x);
  }
#endif
  body(first_block + blockIdx.x);
}

inline void report_kernel(stream_t stream, const char* what, index_t blocks, int threads) {
  const bool captured = is_capturing(stream, what);
  std::fprintf(stderr, "surge::%s: %lld blocks of %d threads%s\n", what, static_cast<long long>(blocks),
               threads, captured ? ", captured" : "");
  if (!captured) wait_for(stream, what);
}

// Starts one grid, which must be within the limit.
template <class... Parameters, class... Args>
static void launch_grid(stream_t stream, const char* what, [[maybe_unused]] bool overlaps,
                        void (*kernel)(Parameters...), index_t blocks, int threads, const Args&... args) {
  const dim3 grid(static_cast<unsigned>(blocks));
  const dim3 block(static_cast<unsigned>(threads));
#if SURGE_BACKEND_AMD
  forget_last_error();
  hipLaunchKernelGGL(kernel, grid, block, 0, stream, args...);
  check(hipGetLastError(), what);
#else
  constexpr int architectures[] = {__CUDA_ARCH_LIST__};  // the oldest first
  cudaLaunchAttribute overlap{cudaLaunchAttributeProgrammaticStreamSerialization, {}, {}};
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t configuration{grid,   block,    0,
                                         stream, &overlap, overlaps && architectures[0] >= 900};
  check(cudaLaunchKernelEx(&configuration, kernel, args...), what);
#endif
  if (SURGE_DEBUG_SYNC) report_kernel(stream, what, blocks, threads);
}

#endif

// Runs body(block) on Body::shape.threads threads for each block from 0 to blocks - 1. A grid over the limit
// runs as consecutive launches with the same block numbers, so no result depends on the limit.
template <class Body>
static void launch([[maybe_unused]] stream_t stream, [[maybe_unused]] const char* what,
                   [[maybe_unused]] index_t blocks, [[maybe_unused]] const Body& body) {
#if SURGE_COMPILES_KERNELS
  constexpr launch_shape shape = Body::shape;
  constexpr index_t limit = grid_limit(shape.threads);
  bool overlaps = false;
  if constexpr (is_chained<Body>) overlaps = body.overlaps;
  for (index_t first = 0; first < blocks; first += limit) {
    launch_grid(stream, what, overlaps, &run_blocks<Body, shape.threads, shape.waves_per_eu>,
                least(limit, blocks - first), shape.threads, body, first);
  }
#else
  static_assert(sizeof(Body) == 0,
                "surge: this call needs a kernel, and this file is built by a plain C++ compiler. "
                "Compile it as HIP or CUDA, or use the host policy on host memory.");
#endif
}

}  // namespace backend
SURGE_NAMESPACE_END
