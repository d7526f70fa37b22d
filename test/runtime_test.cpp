// Containers on streams, and scratch. application/ tests threads, graphs, devices and failures.
#include <surge/device_array.h>
#include <surge/histogram.h>
#include <surge/launch.h>
#include <surge/print.h>
#include <surge/universal_vector.h>

#include "five_algorithms.h"
#include "streams.h"

#if !SURGE_BACKEND_CPU

namespace {

using namespace support;

const index_t several_tiles = keeps_small ? 9000 : 2000000;

TEST(Graphs, RefuseWhatMustReachTheHost) {
  workload captured(several_tiles);
  const stream recorder;
  surge::device_vector<short> v(10);
  surge::device_vector<short> ordered(recorder.par(), 10);
  const graph program(recorder, [&] {
    captured.run(recorder.par());
    EXPECT_THROW(surge::reduce(recorder.nosync(), v.begin(), v.end()), surge::system_error);
    EXPECT_THROW(ordered.push_back(1), surge::system_error);
    v = surge::device_vector<short>();  // giving memory back leaves the capture intact
  });
  program.replay();
  EXPECT_TRUE(captured.is_right());
}

TEST(Graphs, KeepOutgrownScratchAndTheirStreamsTemporaries) {
  const stream recorder;
  surge::device_vector<std::int64_t> total(1);
  const graph program(recorder, [&] {
    const surge::device_vector<std::int64_t> threes(recorder.par(), several_tiles, 3);
    surge::reduce_into(recorder.par(), threes.begin(), threes.end(), total.begin());
    surge::detail::on_device(recorder.par(), "test", [](auto& call) {
      for (const std::size_t bytes : {100000, 200000}) zero_bytes(call.bulk(bytes), bytes, call.stream());
    });
  });
  surge::release_cache();
  EXPECT_GE(surge::cached_bytes(), several_tiles * sizeof(std::int64_t) + 300000);
  const surge::device_vector<std::int64_t> other(several_tiles);
  program.replay();
  EXPECT_EQ(total[0], 3 * several_tiles);
  EXPECT_EQ(other[0], 0);
  surge::release_cache_and_graph_scratch();
  EXPECT_EQ(surge::cached_bytes(), 0U);
}

TEST(Scratch, StaysWithinItsBounds) {
  const std::size_t n = on_gpu ? 1 << 26 : 1 << 15;
  constexpr std::size_t mebibyte = 1 << 20;
  surge::device_vector<short> keys(n);
  surge::device_vector<std::int64_t> sums(n);
  surge::release_cache_and_graph_scratch();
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
    surge::release_cache_and_graph_scratch();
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
  int delay = on_gpu ? 5000000 : 1;

  SURGE_HOST_DEVICE void operator()(surge::thread_place /*unused*/) const {
    for (int i = delay; i > 0; --i) *place = i;
  }
};

TEST(Containers, ReuseMemoryOnlyOnceEveryStreamIsDoneWithIt) {
  surge::release_cache_and_graph_scratch();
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

// Gives up after some seconds.
struct spin_while_zero {
  volatile int* flag;

  SURGE_HOST_DEVICE void operator()(surge::thread_place /*unused*/) const {
    for (int i = 0; i < 5000000 && *flag == 0;) ++i;
  }
};

// Runs work() while another stream is busy, which it must not wait for. A first run loads its kernels, for
// which a runtime may wait.
void beside_a_busy_stream(auto work) {
  work();
  const stream busy;
  surge::universal_host_pinned_vector<int> flag(1);
#if EMULATED
  emulator::hold(busy.handle());
#else
  surge::launch(busy.nosync(), surge::blocks<1>(1), spin_while_zero{flag.data().get()});
#endif
  work();
  const hipError_t status = hipStreamQuery(busy.handle());
  EXPECT_TRUE(!succeeded(status) && status == hipErrorNotReady);
  *static_cast<volatile int*>(flag.data().get()) = 1;
}

TEST(Containers, OnAStreamWaitForNoOther) {
  if (keeps_small && !EMULATED) GTEST_SKIP() << "a sanitizer runs one kernel at a time";
  surge::release_cache();
  const stream own;
  beside_a_busy_stream([&] {
    for (const surge::device_policy policy : {own.par(), own.nosync()}) {
      surge::device_vector<std::int64_t> v(policy, several_tiles, 1);
      v.push_back(1);
      surge::inclusive_scan(policy, v.begin(), v.end(), v.begin());
      EXPECT_EQ(v.back(), several_tiles + 1);
      EXPECT_EQ(surge::reduce(policy, v.begin(), v.end()), (several_tiles + 1) * (several_tiles + 2) / 2);
      const surge::device_array<std::int64_t, 2> a(policy, {3, 4}, 5);
      EXPECT_EQ(a(2, 3), 5);
      EXPECT_EQ((surge::host_array<std::int64_t, 2>(a)(2, 3)), 5);
    }
  });
}

TEST(Containers, OnAStreamPassTheirMemoryOnInItsOrderOnly) {
  surge::release_cache();
  const stream own;
  int* place = nullptr;
  {
    surge::device_vector<int> first(own.nosync(), 1000, surge::no_init);
    place = first.data().get();
    surge::launch(own.nosync(), surge::blocks<1>(1), write_late{place});
  }
  {
    surge::device_vector<int> next(own.nosync(), 1000);
    EXPECT_EQ(next.data().get(), place);
    EXPECT_EQ(next[0], 0);
#if EMULATED
    emulator::hold(own.handle());
#endif
    surge::launch(own.nosync(), surge::blocks<1>(1), write_late{place});
  }
  const surge::device_vector<int> elsewhere(1000);
  own.wait();
  EXPECT_EQ(elsewhere[0], 0);
}

// What a call such as sum(policy, x, axis(0)) returns.
surge::device_array<int, 1> result_on(const stream& own) {
  return {surge::dims<1>(1000), surge::detail::for_result(own.nosync(), "test")};
}

TEST(Containers, ReturnedOnAStreamOutliveItAndWaitForNoOther) {
  if (keeps_small && !EMULATED) GTEST_SKIP() << "a sanitizer runs one kernel at a time";
  surge::release_cache_and_graph_scratch();
  beside_a_busy_stream([] {
    const auto result = result_on(stream());
    EXPECT_EQ(result.size(), 1000);
  });
  const stream other;
  surge::release_cache();
  surge::launch(other.nosync(), surge::blocks<1>(1), write_late{result_on(stream()).data().get()});
  const surge::device_vector<int> next(1000);
  other.wait();
  EXPECT_EQ(next[0], 0);
  for (int turn = 0; turn < 200; ++turn) result_on(other);
  EXPECT_LE(surge::cached_bytes(), 64U * 4000);
}

// late() gives an array whose stream has yet to make it {0, 1}.
template <class T>
void check_reads_wait(auto late) {
  const auto fresh = [&] { return surge::release_cache(), late(); };
  EXPECT_EQ(fresh()(1), 1);
  EXPECT_EQ((surge::host_array<T, 1>(fresh())(1)), 1);
  EXPECT_EQ((std::ostringstream() << fresh()).str(), "[0 1]");
  std::vector<T> copied(2);
  surge::copy(fresh(), copied);
  EXPECT_EQ(copied, (std::vector<T>{0, 1}));
}

TEST(Containers, AreReadInTheOrderOfTheirStream) {
  const stream own;
  check_reads_wait<int>([&] {
    surge::device_array<int, 1> late(own.nosync(), {2});
    surge::launch(own.nosync(), surge::blocks<1>(1), write_late{late.data().get() + 1});
    return late;
  });
  surge::device_vector<int> source(1);
  check_reads_wait<index_t>([&] {
    const stream gone;
    surge::launch(gone.nosync(), surge::blocks<1>(1), write_late{source.data().get()});
    return surge::histogram(gone.nosync(), source, 2, 0, 2).counts;
  });
}

TEST(Containers, ReturnedOnAStreamChangeInItsOrder) {
  const stream own;
  const auto late = [&] {
    surge::device_vector<int> v(surge::detail::for_result(own.nosync(), "test"));
    v.resize(1);
    surge::launch(own.nosync(), surge::blocks<1>(1), write_late{v.data().get()});
    v.mark_written(own.handle());
    return v;
  };
  auto grown = late();
  grown.push_back(2);
  auto replaced = late();
  replaced = {3};
  own.wait();
  EXPECT_TRUE(holds(grown, std::vector{1, 2}));
  EXPECT_TRUE(holds(replaced, std::vector{3}));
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

TEST(Scratch, IsGivenBackBeforeAnAllocationFails) {
  surge::release_cache_and_graph_scratch();
  surge::device_vector<short> keys(several_tiles);
  for (const bool managed : {false, true}) {
    surge::sort(keys.begin(), keys.end());
    const std::size_t cached = surge::cached_bytes();
    emulator::set_capacity(emulator::counts().live_bytes);
    if (managed) {
      EXPECT_NO_THROW(surge::universal_vector<char>(cached, surge::no_init));
    } else {
      EXPECT_NO_THROW(surge::device_vector<char>(cached, surge::no_init));
    }
    emulator::set_capacity(std::size_t{4} << 30);
    surge::release_cache();
  }
}

#endif

}  // namespace

#endif
