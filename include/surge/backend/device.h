// What kernels need from the hardware: lanes, barriers, atomics and wide memory access. A compiler that
// builds no kernels sees declarations only, so that kernel headers parse everywhere.
#pragma once

#include <cstdio>
#include <type_traits>

#include <surge/backend/config.h>

#if SURGE_COMPILES_KERNELS
#define SURGE_PER_VENDOR(amd, nvidia)                            \
  {                                                              \
    return SURGE_PASTE(SURGE_PICK_, SURGE_BACKEND)(amd, nvidia); \
  }
#define SURGE_PICK_amd(amd, nvidia) amd
#define SURGE_PICK_nvidia(amd, nvidia) nvidia
#define SURGE_INTRINSIC SURGE_DEVICE
#else
#define SURGE_PER_VENDOR(amd, nvidia) ;
#define SURGE_INTRINSIC
#endif
#define SURGE_BOTH_VENDORS(expression) SURGE_PER_VENDOR(expression, expression)

SURGE_NAMESPACE_BEGIN
namespace backend {

inline constexpr int wave_size = SURGE_WAVE_SIZE;
// Sizes shared arrays, so that their layout is the same in every pass.
inline constexpr int min_wave_size = 32;

__extension__ using word128 = unsigned __int128;
using word64 = unsigned long long;
using lane_mask = std::conditional_t<wave_size == 64, word64, unsigned>;

#if SURGE_COMPILES_KERNELS && SURGE_BACKEND_NVIDIA
SURGE_DEVICE word64 load_relaxed_gpu(const word64* from) {
  word64 word;
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(from) : "memory");
  return word;
}
SURGE_DEVICE void store_relaxed_gpu(word64* to, word64 word) {
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(to), "l"(word) : "memory");
}
#endif

// clang-format off
SURGE_INTRINSIC int thread_index() SURGE_BOTH_VENDORS(static_cast<int>(threadIdx.x))
SURGE_INTRINSIC void block_barrier() SURGE_BOTH_VENDORS(__syncthreads())

// Every lane of the wave must make these calls together.
SURGE_INTRINSIC unsigned shuffle_word(unsigned word, int lane)
    SURGE_PER_VENDOR(__shfl(word, lane), __shfl_sync(~0U, word, lane))
SURGE_INTRINSIC unsigned shuffle_word_up(unsigned word, int lanes)
    SURGE_PER_VENDOR(__shfl_up(word, unsigned(lanes)), __shfl_up_sync(~0U, word, unsigned(lanes)))
SURGE_INTRINSIC unsigned shuffle_word_down(unsigned word, int lanes)
    SURGE_PER_VENDOR(__shfl_down(word, unsigned(lanes)), __shfl_down_sync(~0U, word, unsigned(lanes)))
SURGE_INTRINSIC lane_mask lanes_where(bool holds)
    SURGE_PER_VENDOR(static_cast<lane_mask>(__ballot(holds)), __ballot_sync(~0U, holds))
// Orders the wave's accesses to shared memory.
SURGE_INTRINSIC void wave_barrier()
    SURGE_PER_VENDOR((__builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"), __builtin_amdgcn_wave_barrier(),
                      __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront")),
                     __syncwarp())

SURGE_INTRINSIC int count_lanes(lane_mask lanes)
    SURGE_BOTH_VENDORS(static_cast<int>(wave_size == 64 ? __popcll(lanes) : __popc(static_cast<unsigned>(lanes))))

// The place of the highest set bit plus one; 0 for 0.
SURGE_INTRINSIC int bits_in(unsigned word) SURGE_BOTH_VENDORS(32 - static_cast<int>(__clz(static_cast<int>(word))))
SURGE_INTRINSIC int bits_in(word64 word) SURGE_BOTH_VENDORS(64 - static_cast<int>(__clzll(static_cast<long long>(word))))

SURGE_INTRINSIC unsigned multiply_high(unsigned a, unsigned b) SURGE_BOTH_VENDORS(__umulhi(a, b))
SURGE_INTRINSIC word64 multiply_high(word64 a, word64 b) SURGE_BOTH_VENDORS(__umul64hi(a, b))

// Prints a message and ends the kernel, which the host then sees as a failure.
SURGE_INTRINSIC void stop_kernel(const char* format, long long a, long long b, long long c)
    SURGE_PER_VENDOR((printf(format, a, b, c), printf("\n"), __builtin_trap()), (printf(format, a, b, c), printf("\n"), __trap()))

// Relaxed atomics, on shared or device memory.
template <class T> SURGE_INTRINSIC T atomic_add(T* to, T value) SURGE_BOTH_VENDORS(atomicAdd(to, value))
template <class T> SURGE_INTRINSIC T atomic_or(T* to, T value) SURGE_BOTH_VENDORS(atomicOr(to, value))
template <class T> SURGE_INTRINSIC T atomic_max(T* to, T value) SURGE_BOTH_VENDORS(atomicMax(to, value))
template <class T> SURGE_INTRINSIC T atomic_exchange(T* to, T value) SURGE_BOTH_VENDORS(atomicExch(to, value))
// Gives 0 to `last` to successive callers, and leaves the counter at 0 again.
SURGE_INTRINSIC unsigned take_ticket(unsigned* counter, unsigned last) SURGE_BOTH_VENDORS(atomicInc(counter, last))

// Relaxed accesses to a word that another block, or the host, watches.
SURGE_INTRINSIC word64 load_watched(const word64* from)
    SURGE_PER_VENDOR(__hip_atomic_load(from, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT),
                     load_relaxed_gpu(from))
SURGE_INTRINSIC void store_watched(word64* to, word64 word)
    SURGE_PER_VENDOR(void(__hip_atomic_store(to, word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)),
                     store_relaxed_gpu(to, word))
SURGE_INTRINSIC void store_for_host(word64* to, word64 word)
    SURGE_PER_VENDOR(void(__hip_atomic_store(to, word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM)),
                     void(*static_cast<volatile word64*>(to) = word))

// Release and acquire at device scope.
SURGE_INTRINSIC void device_fence() SURGE_BOTH_VENDORS(__threadfence())
// The body of a spin loop.
SURGE_INTRINSIC void pause() SURGE_PER_VENDOR(__builtin_amdgcn_s_sleep(1), void())
// Lets about that long pass, on the cards where that is known to help.
SURGE_INTRINSIC void doze([[maybe_unused]] unsigned nanoseconds) SURGE_PER_VENDOR(void(), __nanosleep(nanoseconds))
    
SURGE_DEVICE int lane_index() { return thread_index() & (wave_size - 1); }
// clang-format on
SURGE_DEVICE int wave_index() { return static_cast<int>(static_cast<unsigned>(thread_index()) / wave_size); }

// The same number, which AMD's compiler must take for new. What follows from it is then worked out here, and
// not kept from earlier: each comparison that is kept holds scalar registers, and a wave has only a hundred.
SURGE_DEVICE int anew(int number) {
#if SURGE_COMPILES_KERNELS && defined(__AMDGCN__) && defined(__clang__)
  SURGE_BY_SIDE(asm volatile("" : "+v"(number)), );
#endif
  return number;
}

// The same, for a number that all lanes share.
SURGE_DEVICE int anew_in_wave(int number) {
#if SURGE_COMPILES_KERNELS && defined(__AMDGCN__) && defined(__clang__)
  SURGE_BY_SIDE(number = __builtin_amdgcn_readfirstlane(anew(number)), );
#endif
  return number;
}

// The thread's index, as a number that every compiler must take for new. What follows from it is then worked
// out inside a loop, instead of before it at the cost of a register each.
SURGE_DEVICE int fresh_thread_index() {
  int thread = anew(thread_index());
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__)
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(thread));
#endif
  return thread;
}

// A barrier that tells whether the condition holds in any thread. HIP's works out the block's shape at run
// time, which holds scalar registers, and has no fence in a block of one wave.
SURGE_DEVICE bool block_any(bool holds) {
#if SURGE_COMPILES_KERNELS && SURGE_BACKEND_NVIDIA
  return __syncthreads_or(holds) != 0;
#else
  SURGE_SHARED bool in_any;
  in_any = false;
  block_barrier();
  if (holds) in_any = true;
  block_barrier();
  holds = in_any;
  block_barrier();
  return holds;
#endif
}

// A pointer to device memory, worked out once: nvcc would otherwise add up its parts again for each access.
template <class T>
SURGE_DEVICE T* settled(T* pointer) {
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__)
  asm("" : "+l"(pointer));
  __builtin_assume(__isGlobal(pointer));
#endif
  return pointer;
}

// The lanes that agree with this one in the low four bits of their words. Every lane must call it.
SURGE_DEVICE lane_mask lanes_agreeing(unsigned word) {
  lane_mask agreeing = ~lane_mask{0};
  SURGE_UNROLL
  for (unsigned bit = 1; bit < 16; bit *= 2) {
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__)
    // Written out, the vote is followed by one predicated instruction where the compiler makes three. With
    // eight bits of one word, ptxas 13.0 runs out of predicate registers and fails.
    lane_mask lanes;
    asm volatile(
        "{ .reg .pred set; .reg .b32 masked; and.b32 masked, %1, %2; setp.ne.u32 set, masked, 0;"
        "  vote.sync.ballot.b32 %0, set, -1; @!set not.b32 %0, %0; }"
        : "=r"(lanes)
        : "r"(word), "r"(bit));
    agreeing &= lanes;
#else
    agreeing &= lanes_where((word & bit) != 0) ^ ((word & bit) != 0 ? 0 : ~lane_mask{0});
#endif
  }
  return agreeing;
}

// Where kernels can overlap, the first statement of each: it waits for the one before and lets the next
// start.
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
SURGE_DEVICE void follow_previous_kernel() {
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
}
#else
SURGE_DEVICE void follow_previous_kernel() {}
#endif

// One addition that turns -0 into +0 and every NaN into 0x7fffffff, and keeps subnormals under any flags.
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__)
#define SURGE_CANONICAL_FLOAT
SURGE_DEVICE float canonical_float(float x) {
  asm("add.rn.f32 %0, %0, 0f00000000;" : "+f"(x));
  return x;
}
#endif

// Asks for the cache line at `address` to be brought into the second-level cache, where the hardware can.
SURGE_DEVICE void prefetch([[maybe_unused]] const void* address) {
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__)
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// Bytes that move in one instruction: 1, 2, 4, 8 or 16.
template <int Bytes>
struct __attribute__((aligned(Bytes), may_alias)) chunk {
  using word =
      std::conditional_t<Bytes == 1, unsigned char, std::conditional_t<Bytes == 2, unsigned short, unsigned>>;
  word words[Bytes / sizeof(word)];
};

// A store that will not be read again soon, so it need not displace what will.
template <int Bytes>
SURGE_DEVICE void store_chunk(chunk<Bytes>* to, const chunk<Bytes>& bits) {
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__)
  if constexpr (Bytes == 16) {
    __stcs(reinterpret_cast<uint4*>(to), uint4{bits.words[0], bits.words[1], bits.words[2], bits.words[3]});
  } else
#endif
  {
    *to = bits;
  }
}

// Copies 4, 8 or 16 aligned bytes from device to shared memory without a register, and so without waiting for
// them. finish_shared_copies() waits for all of the thread's.
#if SURGE_COMPILES_KERNELS && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
inline constexpr bool has_shared_copies = true;
template <int Bytes>
SURGE_DEVICE void start_shared_copy(void* to, const void* from) {
  const auto place = static_cast<unsigned>(__cvta_generic_to_shared(to));
  if constexpr (Bytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(place), "l"(from) : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(place), "l"(from), "n"(Bytes) : "memory");
  }
}
SURGE_DEVICE void finish_shared_copies() { asm volatile("cp.async.wait_all;" ::: "memory"); }
#else
inline constexpr bool has_shared_copies = false;
template <int Bytes>
SURGE_DEVICE void start_shared_copy(void* to, const void* from) {
  *static_cast<chunk<Bytes>*>(to) = *static_cast<const chunk<Bytes>*>(from);
}
SURGE_DEVICE void finish_shared_copies() {}
#endif

// Whether a wide access at any address is legal and as fast as the compiler can make it.
inline constexpr bool has_unaligned_access = SURGE_BACKEND_AMD;

}  // namespace backend
SURGE_NAMESPACE_END

#undef SURGE_BOTH_VENDORS
#undef SURGE_PER_VENDOR
#undef SURGE_INTRINSIC
