// The emulator must run right kernels right, and catch the mistakes planted here.
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <thread>
#include <vector>

#include "test_support.h"

namespace {

using emulator::schedule;

template <class Body>
__global__ void kernel(Body body) {
  body();
}

template <class Body>
void launch(dim3 grid, dim3 block, Body body, hipStream_t stream = nullptr) {
  hipLaunchKernelGGL(kernel, grid, block, 0, stream, body);
}

template <class Body>
void run(dim3 grid, dim3 block, Body body) {
  launch(grid, block, body);
  EXPECT_HIP(hipGetLastError());
  EXPECT_HIP(hipDeviceSynchronize());
}

std::vector<int> iota(std::size_t size) {
  std::vector<int> values(size);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

// Kernels

using Kernels = every_schedule;
INSTANTIATE_FOR_EVERY_SCHEDULE(Kernels);

TEST_P(Kernels, EveryThreadRunsOnce) {
  const buffer<int> visits(std::vector<int>(12 * 105));
  run({3, 2, 2}, {7, 5, 3}, [p = visits.data()] {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    p[block * 105 + thread] += emulator::in_kernel() && __lane_id() == thread % warpSize;
  });
  EXPECT_EQ(visits.read(), std::vector<int>(12 * 105, 1));
  EXPECT_FALSE(emulator::in_kernel());
}

template <int Size>
__global__ void reverse_tiles(int* data, bool with_barrier) {
  __shared__ int tile[Size];
  __shared__ int offset;
  if (threadIdx.x == 0) offset = static_cast<int>(blockIdx.x) * Size;
  __syncthreads();
  tile[threadIdx.x] = data[offset + threadIdx.x];
  if (with_barrier) __syncthreads();
  data[offset + threadIdx.x] = tile[Size - 1 - threadIdx.x];
}

TEST_P(Kernels, BlocksHaveTheirOwnSharedMemoryAndAMissingBarrierShows) {
  constexpr int size = 1024, blocks = 6;
  auto expected = iota(blocks * size);
  for (auto tile = expected.begin(); tile != expected.end(); tile += size) std::reverse(tile, tile + size);
  void (*const pointer)(int*, bool) = reverse_tiles<size>;
  for (const bool with_barrier : {true, false}) {
    const buffer<int> data(iota(blocks * size));
    hipLaunchKernelGGL(pointer, blocks, size, 0, nullptr, data.data(), with_barrier);
    EXPECT_EQ(data.read() == expected, with_barrier);
  }
}

TEST_P(Kernels, FreshMemoryIsPoisoned) {
  const buffer<int> out(16);
  EXPECT_EQ(out.read(), std::vector<int>(16, -1));
  const auto body = [p = out.data()] {
    __shared__ float word;
    HIP_DYNAMIC_SHARED(int, dynamic)
    p[blockIdx.x] = std::isnan(word) && dynamic[1] == -1;
    word = 0;
    dynamic[1] = 0;
  };
  hipLaunchKernelGGL(kernel, 16, 1, 8, nullptr, body);
  EXPECT_EQ(out.read(), std::vector<int>(16, 1));
}

TEST_P(Kernels, ShufflesAndVotes) {
  run(2, 4 * warpSize, [] {
    if (threadIdx.x / warpSize == 1) return;
    const int lane = static_cast<int>(__lane_id());
    EXPECT_EQ(__shfl(lane, 3, 8), lane / 8 * 8 + 3);
    EXPECT_EQ(__shfl_up(lane + 0.5, 2, 16), (lane % 16 < 2 ? lane : lane - 2) + 0.5);
    EXPECT_EQ(__shfl_down(1ll << lane, 1), 1ll << std::min(lane + 1, warpSize - 1));
    EXPECT_EQ(__shfl_xor(lane, 5), lane ^ 5);
    EXPECT_EQ(__ballot(lane % 2), 0xaaaaaaaaaaaaaaaaull >> (64 - warpSize));
    EXPECT_TRUE(__any(lane == 7));
    EXPECT_FALSE(__all(lane != 7));
    EXPECT_EQ(__builtin_amdgcn_readfirstlane(lane + 9), 9);
    EXPECT_EQ(__builtin_amdgcn_ds_permute(4 * (lane + 1), lane), (lane + warpSize - 1) % warpSize);
    EXPECT_EQ(__syncthreads_count(lane == 0), 3);
    EXPECT_TRUE(__syncthreads_or(threadIdx.x == 0));
    EXPECT_FALSE(__syncthreads_and(threadIdx.x != 0));
    EXPECT_TRUE(__syncthreads_and(1));
  });
}

TEST_P(Kernels, BlocksMayWaitForEarlierTickets) {
  constexpr int blocks = 40;
  const buffer<int> tickets(std::vector<int>{0}), chain(blocks), spins(std::vector<int>{0});
  run(blocks, 128, [next = tickets.data(), links = chain.data(), waited = spins.data()] {
    __shared__ int ticket;
    if (threadIdx.x == 0) ticket = atomicAdd(next, 1);
    __syncthreads();
    if (threadIdx.x == 70) {
      int previous = -1;
      while (ticket > 0 && (previous = __hip_atomic_load(links + ticket - 1, __ATOMIC_ACQUIRE,
                                                         __HIP_MEMORY_SCOPE_AGENT)) < 0) {
        ++*waited;
        __builtin_amdgcn_s_sleep(1);
      }
      __hip_atomic_store(links + ticket, previous + 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
    }
    __builtin_amdgcn_wave_barrier();
  });
  EXPECT_EQ(chain.read(), iota(blocks));
  EXPECT_EQ(spins.read()[0] > 0, GetParam() == schedule::interleaved);
}

TEST(Schedules, OrderBlocksAsNamedAndRepeatWithTheSeed) {
  const auto order_of_blocks = [](schedule order, unsigned seed) {
    emulator::set_schedule(order, seed);
    std::vector<int> blocks;
    run(50, 1, [&blocks] { blocks.push_back(static_cast<int>(blockIdx.x)); });
    return blocks;
  };
  const auto ascending = iota(50);
  EXPECT_EQ(order_of_blocks(schedule::shuffled, 1), order_of_blocks(schedule::shuffled, 1));
  EXPECT_NE(order_of_blocks(schedule::shuffled, 1), order_of_blocks(schedule::shuffled, 2));
  EXPECT_EQ(order_of_blocks(schedule::reversed, 1), std::vector<int>(ascending.rbegin(), ascending.rend()));
  EXPECT_EQ(order_of_blocks(schedule::forward, 1), ascending);
  EXPECT_EQ(emulator::detail::parse_schedule("interleaved:7").order, schedule::interleaved);
  EXPECT_EQ(emulator::detail::parse_schedule("interleaved:7").seed, 7u);
}

TEST(Intrinsics, AtomicsAndBits) {
  const buffer<unsigned> words(std::vector<unsigned>{0, 0, 99, 0, 5});
  run(2, 16, [p = words.data()] {
    atomicInc(p, 9);
    atomicOr(p + 1, 1u << threadIdx.x);
    atomicMin(p + 2, threadIdx.x + 3);
    atomicMax(p + 3, threadIdx.x);
    atomicCAS(p + 4, 5, 6);
  });
  EXPECT_EQ(words.read(), (std::vector<unsigned>{2, 0xffff, 3, 15, 6}));
  EXPECT_EQ(__clz(0), 32);
  EXPECT_EQ(__ffsll(1ull << 40), 41u);
  EXPECT_EQ(__umul64hi(1ull << 63, 6), 3u);
}

using four_ints = int __attribute__((vector_size(16)));

TEST(Intrinsics, NontemporalVectors) {
  const buffer<int> data(iota(8));
  run(1, 1, [p = reinterpret_cast<four_ints*>(data.data())] {
    __builtin_nontemporal_store(__builtin_nontemporal_load(p), p + 1);
  });
  EXPECT_EQ(data.read(), (std::vector<int>{0, 1, 2, 3, 0, 1, 2, 3}));
}

TEST(Intrinsics, SmallFloatsRoundToEvenAndKeepNan) {
  EXPECT_EQ(static_cast<float>(__half(2048) + __half(1)), 2048.0f);
  EXPECT_EQ(static_cast<int>(-__half(2051.0)), -2052);
  EXPECT_TRUE(std::isinf(__half2float(65520.0f)));
  EXPECT_EQ(static_cast<float>(hip_bfloat16(257.0f)), 256.0f);
  EXPECT_EQ(static_cast<float>(hip_bfloat16(259.0f)), 260.0f);
  EXPECT_TRUE(std::isnan(static_cast<float>(hip_bfloat16(__uint_as_float(0x7f800001)))));
}

// Mistakes that abort

TEST(MistakeDeathTest, OutOfBoundsWrite) {
  const buffer<int> data(10);
  for (const int i : {-1, 10}) {
    EXPECT_DEATH(run(1, 1, [p = data.data(), i] { p[i] = 0; }), "out-of-bounds write|AddressSanitizer");
  }
}

TEST(MistakeDeathTest, WaitForALaterBlock) {
  emulator::set_schedule(schedule::forward);
  const buffer<int> flag(std::vector<int>{0});
  for (const bool sleeps : {true, false}) {
    const auto body = [p = flag.data(), sleeps] {
      if (blockIdx.x == 1) atomicExch(p, 1);
      while (atomicAdd(p, 0) == 0) {
        if (sleeps) __builtin_amdgcn_s_sleep(1);
      }
    };
    EXPECT_DEATH(run(2, 1, body), "hang: block 0 .* 1 blocks cannot start");
  }
}

TEST(MistakeDeathTest, DivergentCalls) {
  const auto two_shuffles = [] { threadIdx.x % 2 ? __shfl(1, 0) : __shfl(2, 0); };
  const auto shuffle_or_barrier = [] {
    if (threadIdx.x < 8) __ballot(1);
    __syncthreads();
  };
  const auto two_barriers = [] { threadIdx.x < warpSize ? __syncthreads() : __syncthreads(); };
  EXPECT_DEATH(run(1, 64, two_shuffles), "divergent cross-lane call");
  EXPECT_DEATH(run(1, 64, shuffle_or_barrier), "only lanes 0xff of wave 0");
  EXPECT_DEATH(run(1, 128, two_barriers), "divergent barrier");
}

#ifndef __OPTIMIZE__
TEST(MistakeDeathTest, DivergentCallsThroughOneWrapper) {
  const auto body = [] {
    const auto wrapper = [](int x) { return __shfl(x, 0); };
    threadIdx.x % 2 ? wrapper(1) : wrapper(2);
  };
  EXPECT_DEATH(run(1, 64, body), "through other callers");
}
#endif

template <int Bytes>
__device__ void use_shared() {
  __shared__ volatile char bytes[Bytes];
  bytes[threadIdx.x] = bytes[0];
}

TEST(MistakeDeathTest, TooMuchSharedMemory) {
  const auto two_functions = [] {
    use_shared<65536>();
    use_shared<1>();
  };
  run(2, 1, [] { use_shared<65536>(); });
  EXPECT_DEATH(run(1, 1, two_functions), "65537 bytes of shared memory");
}

TEST(MistakeDeathTest, MisalignedVectorAndBadSchedule) {
  const buffer<int> data(8);
  const auto body = [p = data.data()] { __builtin_nontemporal_load(reinterpret_cast<four_ints*>(p + 1)); };
  EXPECT_DEATH(run(1, 1, body), "misaligned load");
  EXPECT_DEATH(emulator::detail::parse_schedule("shuffled:x"), "EMULATOR_SCHEDULE");
}

// The runtime

class Runtime : public testing::Test {
 protected:
  void SetUp() override {
    EXPECT_HIP(hipStreamCreateWithFlags(&a, hipStreamNonBlocking));
    EXPECT_HIP(hipStreamCreateWithFlags(&b, hipStreamNonBlocking));
    EXPECT_HIP(hipEventCreate(&event));
    EXPECT_HIP(hipHostMalloc(&digits, sizeof(int), hipHostMallocCoherent | hipHostMallocMapped));
    *digits = 0;
    emulator::reset_counters();
  }

  void TearDown() override {
    EXPECT_HIP(hipHostFree(digits));
    EXPECT_HIP(hipEventDestroy(event));
    EXPECT_HIP(hipStreamDestroy(a));
    EXPECT_HIP(hipStreamDestroy(b));
    hipGetLastError();
  }

  // Queues a kernel that appends a digit, so that *digits spells the order in which work ran.
  void append(int digit, hipStream_t stream) {
    launch(1, 1, [p = digits, digit] { *p = *p * 10 + digit; }, stream);
  }

  hipStream_t a = nullptr, b = nullptr;
  hipEvent_t event = nullptr;
  int* digits = nullptr;
};

TEST_F(Runtime, LaunchLimits) {
  const auto error_of = [](dim3 grid, dim3 block, std::size_t shared = 0) {
    hipLaunchKernelGGL(kernel, grid, block, shared, nullptr, [] {});
    return hipGetLastError();
  };
  EXPECT_EQ(error_of(0, 64), hipErrorInvalidConfiguration);
  EXPECT_EQ(error_of(1, 1025), hipErrorInvalidConfiguration);
  EXPECT_EQ(error_of(1, {64, 32}), hipErrorInvalidConfiguration);
  EXPECT_EQ(error_of(1 << 22, 1024), hipErrorInvalidConfiguration);
  EXPECT_EQ(error_of(1, 1, 65537), hipErrorInvalidValue);
  EXPECT_HIP(error_of(1, 1024, 65536));
}

TEST_F(Runtime, AnErrorStaysUntilRead) {
  void* p = nullptr;
  EXPECT_EQ(hipMalloc(&p, std::size_t{1} << 50), hipErrorOutOfMemory);
  EXPECT_HIP(hipDeviceSynchronize());
  EXPECT_STREQ(hipGetErrorName(hipPeekAtLastError()), "hipErrorOutOfMemory");
  EXPECT_EQ(hipGetLastError(), hipErrorOutOfMemory);
  EXPECT_HIP(hipGetLastError());
}

TEST_F(Runtime, Counters) {
  {
    const buffer<int> data(100);
    EXPECT_HIP(hipMemsetAsync(data.data(), 0, 400));
    launch(7, 32, [] {});
    launch(3, 96, [] {});
    EXPECT_EQ(data.read(), std::vector<int>(100));
  }
  const emulator::counters c = emulator::counts();
  EXPECT_EQ(c.calls, 6u);
  EXPECT_EQ(c.launches, 2u);
  EXPECT_EQ(c.largest_grid, 7u);
  EXPECT_EQ(c.last_block_size, 96u);
  EXPECT_EQ(c.allocations, 1u);
  EXPECT_EQ(c.peak_bytes - c.live_bytes, 400u);
  EXPECT_EQ(c.memsets, 1u);
  EXPECT_EQ(c.copies, 1u);
  EXPECT_EQ(c.waits, 2u);
  EXPECT_EQ(c.device_waits, 1u);
}

TEST_F(Runtime, FailsTheChosenCallOnce) {
  emulator::fail_call(2, hipErrorLaunchFailure);
  append(1, a);
  EXPECT_TRUE(emulator::failure_pending());
  append(2, a);
  append(3, a);
  EXPECT_EQ(hipGetLastError(), hipErrorLaunchFailure);
  emulator::fail_call(1);
  EXPECT_EQ(hipStreamSynchronize(a), hipErrorUnknown);
  EXPECT_FALSE(emulator::failure_pending());
  EXPECT_EQ(*digits, 13);
}

TEST_F(Runtime, Copies) {
  const buffer<int> data(4);
  auto source = iota(6);
  EXPECT_HIP(hipMemcpy2DAsync(data.data(), 8, source.data(), 12, 8, 2, hipMemcpyDefault));
  source.assign(6, 9);
  EXPECT_EQ(data.read(), (std::vector<int>{0, 1, 3, 4}));
  EXPECT_EQ(hipMemcpy(data.data(), source.data(), 20, hipMemcpyDefault), hipErrorInvalidValue);
  EXPECT_EQ(hipMemcpy(source.data(), data.data(), 4, hipMemcpyHostToDevice), hipErrorInvalidValue);
  EXPECT_EQ(hipFree(data.data() + 1), hipErrorInvalidValue);
}

TEST_F(Runtime, WorkRunsOnlyWhenAwaited) {
  append(1, a);
  append(2, b);
  EXPECT_HIP(hipStreamSynchronize(nullptr));
  EXPECT_EQ(*digits, 0);
  EXPECT_HIP(hipStreamSynchronize(b));
  EXPECT_EQ(*digits, 2);
  EXPECT_TRUE(emulator::has_pending_work(a));
  EXPECT_HIP(hipStreamQuery(a));
  EXPECT_EQ(*digits, 21);
}

TEST_F(Runtime, EventsAndTheNullStreamOrderWork) {
  append(1, a);
  EXPECT_HIP(hipEventRecord(event, a));
  append(9, a);
  EXPECT_HIP(hipStreamWaitEvent(hipStreamPerThread, event, 0));
  append(2, hipStreamPerThread);
  append(3, nullptr);
  append(4, hipStreamPerThread);
  EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
  EXPECT_EQ(*digits, 1234);
}

TEST_F(Runtime, AHeldStreamIsNotReady) {
  emulator::hold(a);
  append(1, a);
  EXPECT_HIP(hipEventRecord(event, a));
  EXPECT_EQ(hipStreamQuery(a), hipErrorNotReady);
  EXPECT_EQ(hipEventQuery(event), hipErrorNotReady);
  EXPECT_HIP(hipGetLastError());
  emulator::release(a);
  EXPECT_HIP(hipEventQuery(event));
  emulator::hold(a);
  append(2, a);
  EXPECT_HIP(hipStreamSynchronize(a));
  EXPECT_EQ(*digits, 12);
}

TEST_F(Runtime, DevicesAreSeparate) {
  append(1, nullptr);
  EXPECT_EQ(hipSetDevice(2), hipErrorInvalidDevice);
  EXPECT_HIP(hipSetDevice(1));
  append(2, a);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidHandle);
  EXPECT_HIP(hipDeviceSynchronize());
  EXPECT_EQ(*digits, 0);
  EXPECT_HIP(hipSetDevice(0));
  EXPECT_HIP(hipDeviceSynchronize());
  EXPECT_EQ(*digits, 1);
}

TEST_F(Runtime, AGraphReplaysWhatWasCaptured) {
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  EXPECT_HIP(hipStreamBeginCapture(a, hipStreamCaptureModeGlobal));
  append(1, a);
  EXPECT_HIP(hipEventRecord(event, a));
  EXPECT_HIP(hipStreamWaitEvent(b, event, 0));
  append(2, b);
  EXPECT_HIP(hipEventRecord(event, b));
  EXPECT_HIP(hipStreamWaitEvent(a, event, 0));
  EXPECT_HIP(hipStreamEndCapture(a, &graph));
  EXPECT_HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  EXPECT_HIP(hipGraphDestroy(graph));
  EXPECT_HIP(hipGraphLaunch(executable, b));
  EXPECT_HIP(hipGraphLaunch(executable, b));
  EXPECT_HIP(hipGraphExecDestroy(executable));
  EXPECT_HIP(hipDeviceSynchronize());
  EXPECT_EQ(*digits, 1212);
}

TEST_F(Runtime, IllegalCallsSpoilACapture) {
  void* p = nullptr;
  hipGraph_t graph = nullptr;
  hipStreamCaptureStatus status{};
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  EXPECT_HIP(hipStreamBeginCapture(a, hipStreamCaptureModeGlobal));
  EXPECT_HIP(hipThreadExchangeStreamCaptureMode(&mode));
  EXPECT_HIP(hipMalloc(&p, 8));
  EXPECT_HIP(hipFree(p));
  EXPECT_HIP(hipThreadExchangeStreamCaptureMode(&mode));
  EXPECT_HIP(hipStreamIsCapturing(a, &status));
  EXPECT_EQ(status, hipStreamCaptureStatusActive);
  EXPECT_EQ(hipMalloc(&p, 8), hipErrorStreamCaptureUnsupported);
  EXPECT_EQ(hipStreamEndCapture(a, &graph), hipErrorStreamCaptureInvalidated);

  EXPECT_HIP(hipStreamBeginCapture(a, hipStreamCaptureModeRelaxed));
  EXPECT_EQ(hipStreamSynchronize(a), hipErrorStreamCaptureUnsupported);
  EXPECT_EQ(hipStreamEndCapture(a, &graph), hipErrorStreamCaptureInvalidated);

  EXPECT_HIP(hipStreamBeginCapture(a, hipStreamCaptureModeGlobal));
  EXPECT_HIP(hipEventRecord(event, a));
  EXPECT_HIP(hipStreamWaitEvent(b, event, 0));
  append(1, b);
  EXPECT_EQ(hipStreamEndCapture(a, &graph), hipErrorStreamCaptureUnjoined);
}

TEST_F(Runtime, ManyHostThreads) {
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) {
    thread = std::thread([] {
      const buffer<int> data(iota(256));
      for (int i = 0; i < 20; ++i) {
        hipLaunchKernelGGL(reverse_tiles<128>, 2, 128, 0, hipStreamPerThread, data.data(), true);
        EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
      }
      EXPECT_EQ(data.read(), iota(256));
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(emulator::counts().launches, 80u);
}

}  // namespace
