// Streams, graphs, scratch and failures.
#include <thread>

#include <surge/launch.h>

#include "five_algorithms.h"

#if !SURGE_BACKEND_CPU

namespace {

using namespace support;
using namespace surge::backend;

class stream {
 public:
  stream() { check(hipStreamCreateWithFlags(&handle_, hipStreamNonBlocking), "test"); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { succeeded(hipStreamDestroy(handle_)); }

  hipStream_t handle() const { return handle_; }
  surge::device_policy nosync() const { return surge::hip::par_nosync.on(handle_); }
  void wait() const { wait_for(handle_, "test"); }

 private:
  hipStream_t handle_ = nullptr;
};

const index_t several_tiles = keeps_small ? 9000 : 2000000;

TEST(Streams, RunSideBySideFromSeveralThreads) {
  const auto work = [](int seed) {
    const stream own;
    workload mine(several_tiles + seed);
    for (int round = 0; round < (on_gpu ? 20 : 1); ++round)
      mine.run(seed == 0 ? surge::hip::par_nosync : own.nosync());
    own.wait();
    EXPECT_TRUE(mine.is_right());
  };
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (int seed = 0; seed < 3; ++seed) threads.emplace_back(work, seed);
}

TEST(Graphs, ReplayOnNewDataAndOtherStreams) {
  workload captured(several_tiles);
  hipGraph_t graph = nullptr;
  hipGraphExec_t program = nullptr;
  {
    const stream recorder;
    surge::device_vector<short> v(10);
    ASSERT_EQ(hipStreamBeginCapture(recorder.handle(), hipStreamCaptureModeGlobal), hipSuccess);
    captured.run(surge::hip::par.on(recorder.handle()));
    EXPECT_THROW(surge::reduce(recorder.nosync(), v.begin(), v.end()), surge::system_error);
    v = surge::device_vector<short>();  // giving memory back leaves the capture intact
    ASSERT_EQ(hipStreamEndCapture(recorder.handle(), &graph), hipSuccess);
  }
  ASSERT_EQ(hipGraphInstantiate(&program, graph, nullptr, nullptr, 0), hipSuccess);
  for (int replay = 0; replay < 3; ++replay) {
    workload(5000).run(surge::device);
    surge::release_cache();
    captured.reload(replay);
    const stream player;
    ASSERT_EQ(hipGraphLaunch(program, player.handle()), hipSuccess);
    player.wait();
    EXPECT_TRUE(captured.is_right());
  }
  EXPECT_EQ(hipGraphExecDestroy(program), hipSuccess);
  EXPECT_EQ(hipGraphDestroy(graph), hipSuccess);
  EXPECT_GT(surge::cached_bytes(), 0U);
  surge::release_cache_and_graph_scratch();
  EXPECT_EQ(surge::cached_bytes(), 0U);
}

TEST(Scratch, StaysWithinItsBounds) {
  const std::size_t n = on_gpu ? 1 << 26 : 1 << 15;
  constexpr std::size_t mebibyte = 1 << 20;
  surge::device_vector<short> keys(n);
  surge::device_vector<std::int64_t> sums(n);
  surge::release_cache();
  surge::inclusive_scan(keys.begin(), keys.end(), sums.begin());
  surge::reduce_into(sums.begin(), sums.end(), sums.begin());
  EXPECT_LE(surge::cached_bytes(), n * sizeof(short) / 100 + mebibyte);
  surge::release_cache();
  surge::sort(keys.begin(), keys.end());
  EXPECT_LE(surge::cached_bytes(), n * sizeof(short) * 11 / 10 + (on_gpu ? 0 : mebibyte));
}

// Gives memory that is neither aligned nor clean, as Thrust's cached_allocator example might.
struct lender {
  using value_type = char;
  std::vector<std::size_t>* loans;

  char* allocate(std::ptrdiff_t bytes) {
    loans->push_back(bytes);
    return surge::device_allocator<char>().allocate(bytes + 1).get() + 1;
  }
  void deallocate(char* data, std::size_t bytes) {
    EXPECT_EQ(std::exchange(*std::find(loans->begin(), loans->end(), bytes), 0), bytes);
    surge::device_allocator<char>().deallocate(surge::device_ptr<char>(data - 1));
  }
};

struct resource {
  lender source;

  void* allocate(std::size_t bytes, std::size_t /*alignment*/) { return source.allocate(bytes); }
  void deallocate(void* data, std::size_t bytes, std::size_t /*alignment*/) {
    source.deallocate(static_cast<char*>(data), bytes);
  }
};

TEST(Scratch, ComesFromTheUsersAllocator) {
  workload work(several_tiles);
  const stream own;
  std::vector<std::size_t> loans;
  lender named{&loans};
  resource pointed{named};
  const auto kept = surge::hip::par(lender{&loans}).on(own.handle());
  for (const surge::device_policy policy :
       {surge::hip::par(named), surge::hip::par_nosync(&pointed), surge::device_policy(kept)}) {
    loans.clear();
    work.reload(1);
    surge::release_cache();
    work.run(policy);
    EXPECT_TRUE(work.is_right());
    EXPECT_GE(loans.size(), 3U);
    EXPECT_EQ(loans, std::vector<std::size_t>(loans.size()));
    EXPECT_LE(workspace_cache::instance().bytes(), 4096U);
  }
  const surge::device_vector<std::int64_t> ones(several_tiles, 1);
  EXPECT_EQ(surge::reduce(surge::hip::par(surge::device_allocator<int>()), ones.begin(), ones.end()),
            several_tiles);
}

struct write_late {
  volatile int* place;

  SURGE_HOST_DEVICE void operator()(surge::thread_place /*unused*/) const {
    for (int i = SURGE_BACKEND_CPU || EMULATED ? 1 : 5000000; i > 0; --i) *place = i;
  }
};

TEST(Containers, ReuseMemoryOnlyOnceEveryStreamIsDoneWithIt) {
  surge::release_cache();
  const stream other;
  int* place = nullptr;
  {
    surge::device_vector<int> first(1000);
    place = first.data().get();
    surge::launch(other.nosync(), surge::blocks<1>(1), write_late{place});
  }
  EXPECT_EQ(surge::cached_bytes(), 4000U);
  const surge::device_vector<int> second(999);
  EXPECT_EQ(second.data().get(), place);
  other.wait();
  EXPECT_EQ(second[0], 0);

  for (int size = 1; size <= 100; ++size) surge::device_vector<char>(size, surge::no_init);
  EXPECT_LT(surge::cached_bytes(), 100U * 101 / 2);
}

#if EMULATED

TEST(Calls, CostOneLaunchOnceWarm) {
  surge::device_vector<std::int64_t> v(several_tiles);
  const auto three_calls = [&] {
    surge::inclusive_scan(v.begin(), v.end(), v.begin());
    surge::reverse(v.begin(), v.end());
    EXPECT_EQ(surge::reduce(v.begin(), v.end()), 0);
  };
  three_calls();
  emulator::reset_counters();
  three_calls();
  const auto counts = emulator::counts();
  EXPECT_EQ(counts.launches, 3U);
  EXPECT_EQ(counts.allocations + counts.memsets + counts.copies + counts.device_waits, 0U);
}

TEST(Streams, NeverWaitForEachOtherOrShareScratch) {
  workload first(several_tiles);
  workload second(2 * several_tiles);
  const stream busy;
  const stream free;
  emulator::hold(busy.handle());
  first.run(busy.nosync());
  second.run(surge::hip::par.on(free.handle()));
  EXPECT_FALSE(emulator::has_pending_work(free.handle()));
  EXPECT_TRUE(emulator::has_pending_work(busy.handle()));
  busy.wait();
  EXPECT_TRUE(first.is_right());
  EXPECT_TRUE(second.is_right());
}

TEST(Failures, ThrowAndLeaveTheNextCallWorking) {
  const surge::device_vector<std::int64_t> ones(4500, 1);
  surge::device_vector<std::int64_t> sums(4500);
  const auto total = [&] {
    surge::inclusive_scan(surge::hip::par_nosync, ones.begin(), ones.end(), sums.begin());
    return surge::reduce(sums.begin(), sums.end());
  };
  int thrown = 0;
  for (std::size_t call = 1;; ++call) {
    surge::release_cache();
    emulator::fail_call(call);
    try {
      EXPECT_EQ(total(), 4500 * 4501 / 2) << call;
    } catch (const surge::system_error&) {
      ++thrown;
    }
    const bool all_calls_tried = emulator::failure_pending();
    emulator::fail_call(0);
    ASSERT_EQ(total(), 4500 * 4501 / 2) << call;
    if (all_calls_tried) break;
  }
  EXPECT_GT(thrown, 8);
}

TEST(Scratch, IsGivenBackBeforeAnAllocationFails) {
  surge::device_vector<short> keys(several_tiles);
  surge::sort(keys.begin(), keys.end());
  const std::size_t cached = surge::cached_bytes();
  emulator::set_capacity(emulator::counts().live_bytes);
  EXPECT_NO_THROW(surge::device_vector<char>(cached, surge::no_init));
  emulator::set_capacity(std::size_t{4} << 30);
}

#endif

}  // namespace

#endif
