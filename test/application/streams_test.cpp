// Threads, streams, devices and the bounds of the caches.
#include <malloc.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <latch>

#include "application.h"

namespace {

using namespace support;

TEST(Threads, SixteenAtOnceOnEveryKindOfStream) {
  const leak_check no_leak;
  std::latch ready(16);
  in_threads(16, [&](int number) {
    const stream own;
    const hipStream_t streams[] = {nullptr, hipStreamPerThread, own.handle(), own.handle()};
    const surge::device_policy policy{streams[number % 4], number % 8 < 4};
    const auto calls = primitives::all();
    ready.arrive_and_wait();
    for (std::size_t i = number; i < (on_gpu ? 3 : 1) * calls.size() + 7; i += on_gpu ? 1 : 16) {
      trial work(calls[i % calls.size()], long_lines(number % 2), number, policy);
      work.run(policy);
      if (number == 5) surge::release_cache();
      work.run(policy);
      EXPECT_LT(surge::cached_bytes(), std::size_t{1} << 32);
      EXPECT_EQ(work.fault(), "");
    }
  });
}

// Handles are recycled, and the new stream must not share scratch with the old one's unfinished work.
TEST(Streams, ComeAndGoInALoop) {
  const leak_check no_leak;
  std::list<trial> works;
  for (int seed = 0; seed < 4; ++seed) works.emplace_back(primitives::named("scan"), long_lines(), seed);
  surge::release_cache();
  for (int round = 0; round < (on_gpu ? 200 : 3); ++round) {
    for (trial& work : works) work.wipe();
    for (trial& work : works) work.run(stream().nosync());
    surge::synchronize();
    for (trial& work : works) ASSERT_EQ(work.fault(), "");
    ASSERT_LE(surge::cached_bytes(), works.size() * 16384);
  }
}

TEST(Streams, EightOfThemShareTheCardWithoutAHang) {
  if (!on_gpu) GTEST_SKIP();
  in_threads(8, [](int number) {
    const stream own;
    std::list<trial> works;
    for (const char* name : {"sort", "scan", "select"})
      works.emplace_back(primitives::named(name), problem{1, 27000000, 1, 1U << 31}, number, own.nosync());
    for (int round = 0; round < 100; ++round) {
      for (trial& work : works) work.run(own.nosync());
    }
    for (trial& work : works) EXPECT_EQ(work.fault(), "");
  });
}

TEST(Graphs, LeaveOtherThreadsFreeToCall) {
  trial captured(primitives::named("scan"), long_lines());
  const stream recorder;
  const graph program(recorder, [&] {
    captured.run(recorder.par());
    in_threads(1, [](int /*number*/) {
      const stream own;
      trial work(primitives::named("partition"), long_lines(), 2, own.par());
      EXPECT_EQ(fault_of(work, own.par()), "");
      surge::release_cache();
    });
  });
  program.replay();
  EXPECT_EQ(captured.fault(), "");
}

TEST(Scratch, StaysUnderItsLimit) {
  const std::size_t usual = surge::scratch_limit();
  EXPECT_GE(usual, std::size_t{256} << 20);
  const stream one;
  const stream other;
  const problem large = long_lines();
  trial work(primitives::named("partition"), large);
  surge::release_cache_and_graph_scratch();
  work.run(one.nosync());
  const std::size_t for_one = surge::cached_bytes();
  surge::set_scratch_limit(for_one - 1);
  EXPECT_EQ(surge::cached_bytes(), 0U);
  EXPECT_EQ(fault_of(work, one.nosync()), "");
  EXPECT_EQ(surge::cached_bytes(), 0U);

  // Neither more streams nor outgrown scratch take it over.
  surge::set_scratch_limit(for_one * 3 / 2);
  std::list<trial> works;
  for (const index_t part : {3, 2, 1, 1})
    works.emplace_back(primitives::named("sort"), problem{1, 4500 + large.columns / part, 1});
  surge::release_cache();
  for (trial& each : works) {
    each.run(&each == &works.back() ? other.nosync() : one.nosync());
    EXPECT_LE(surge::cached_bytes(), for_one * 3 / 2);
  }
  surge::synchronize();
  for (trial& each : works) EXPECT_EQ(each.fault(), "");
  surge::set_scratch_limit(usual);
}

TEST(Scratch, OfEveryPrimitiveComesFromAnAllocator) {
  const leak_check no_leak;
  surge::device_allocator<double> allocator;
  for (const primitive& call : primitives::all()) {
    trial work(call, long_lines(0));
    surge::release_cache_and_graph_scratch();
    EXPECT_EQ(fault_of(work, surge::hip::par(allocator)), "");
    EXPECT_LE(workspace_cache::instance().bytes(), 4096U) << call.name;
  }
}

struct job {
  surge::device_policy policy;
  trial work;
};

// Random calls, sizes and shapes on four threads of two streams each, for SURGE_SOAK_SECONDS. Each round ends
// with the same things alive, so the heap must not grow from one to the next.
TEST(Soak, FindsNoWrongResultOrGrowth) {
  const char* const setting = std::getenv("SURGE_SOAK_SECONDS");
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(setting ? std::atoi(setting) : 0);
  const unsigned seed = setting ? std::random_device()() : 1;
  std::atomic<long> calls = 0;
  const auto some_calls = [&](unsigned stream_seed) {
    std::mt19937 engine(stream_seed);
    const auto up_to = [&](double most) {
      return static_cast<index_t>(std::pow(most, std::uniform_real_distribution<>()(engine)));
    };
    const stream streams[2];
    for (int turn = 0; turn < (on_gpu ? 20 : 1); ++turn) {
      std::list<job> works;
      for (int i = 0; i < 4; ++i) {
        const surge::device_policy policy{streams[i % 2].handle(), engine() % 4 == 0};
        const index_t size = up_to(on_gpu ? 4e6 : 2e4);
        const index_t rows = up_to(static_cast<double>(size));
        const problem posed{rows, size / rows, static_cast<int>(engine() % 2),
                            static_cast<std::uint64_t>(up_to(4e9))};
        const primitive& call = primitives::all()[engine() % primitives::all().size()];
        works.push_back({policy, trial(call, posed, static_cast<unsigned>(engine()), policy)});
      }
      for (int repeat = 0; repeat < (on_gpu ? 5 : 1); ++repeat) {
        for (auto& [policy, work] : works) work.wipe(), work.run(policy), ++calls;
        for (job& each : works) ASSERT_EQ(each.work.fault(), "") << "seed " << stream_seed;
      }
    }
  };
  const leak_check no_leak;
  std::size_t first_heap = 0;
  std::size_t heap = 0;
  std::size_t most_cached = 0;
  unsigned round = 0;
  for (; (round < 2 || std::chrono::steady_clock::now() < end) && !HasFailure(); ++round) {
    in_threads(4, [&](int number) { some_calls(seed + 4 * round + number); });
    most_cached = std::max(most_cached, surge::cached_bytes());
    heap = mallinfo2().uordblks;
    if (round == 0) first_heap = heap;
  }
  EXPECT_LT(most_cached, std::size_t{1} << 30);
  EXPECT_LT(heap, first_heap + (8 << 20));
  std::printf("%ld calls in %u rounds; at most %zu bytes cached; heap %zu, then %zu\n", calls.load(), round,
              most_cached, first_heap, heap);
}

#if EMULATED

TEST(Devices, KeepTheirOwnCaches) {
  const leak_check no_leak;
  std::vector<std::size_t> bytes_taken;
  for (const int device : {0, 1, 0, 1}) {
    ASSERT_EQ(hipSetDevice(device), hipSuccess);
    const std::size_t before = emulator::counts().live_bytes;
    {
      trial work(primitives::named("partition"), long_lines(), device);
      EXPECT_EQ(fault_of(work, surge::hip::par_nosync), "");
    }
    bytes_taken.push_back(emulator::counts().live_bytes - before);
  }
  EXPECT_EQ(bytes_taken, (std::vector<std::size_t>{bytes_taken[0], bytes_taken[0], 0, 0}));
  ASSERT_EQ(hipSetDevice(0), hipSuccess);
}

TEST(Devices, StayCurrentWhenAnothersVectorGoes) {
  const leak_check no_leak;
  std::list<surge::device_vector<int>> vectors;
  for (const int device : {0, 1}) {
    ASSERT_EQ(hipSetDevice(device), hipSuccess);
    vectors.emplace_back(1000);
  }
  for (const int device : {1, 0}) {
    ASSERT_EQ(hipSetDevice(device), hipSuccess);
    vectors.pop_front();
    EXPECT_EQ(current_device(), device);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
  }
}

TEST(Devices, ServeAThreadEach) {
  in_threads(2, [](int device) {
    ASSERT_EQ(hipSetDevice(device), hipSuccess);
    const stream own;
    for (const char* name : {"scan", "reduce_to_host"}) {
      trial work(primitives::named(name), long_lines(), device, own.nosync());
      EXPECT_EQ(fault_of(work, own.nosync()), "");
    }
  });
}

#endif

}  // namespace
