// Each call of the runtime fails in turn.
#include <surge/device_array.h>

#include "application.h"

#if EMULATED

namespace {

using namespace support;

// Runs attempt() with its first call failing, then its second, and so on. After each, check(whether it threw)
// runs with a sound runtime. Gives how many threw.
int fail_each_call(hipError_t error, auto attempt, auto check) {
  int thrown = 0;
  for (std::size_t call = 1;; ++call) {
    SCOPED_TRACE("call " + std::to_string(call));
    surge::release_cache();
    const int before = thrown;
    emulator::fail_call(call, error);
    try {
      attempt();
    } catch (const surge::system_error& failure) {
      ++thrown;
      EXPECT_NE(error, hipErrorOutOfMemory);
      EXPECT_EQ(failure.code().value(), error);
    } catch (const std::bad_alloc&) {
      ++thrown;
      EXPECT_EQ(error, hipErrorOutOfMemory);
    }
    const bool all_calls_tried = emulator::failure_pending();
    emulator::fail_call(0);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
    check(thrown != before);
    if (all_calls_tried || testing::Test::HasFailure()) return thrown;
  }
}

TEST(Failures, OfEveryPrimitiveThrowAndLeaveTheNextCallWorking) {
  const stream own;
  surge::device_allocator<char> allocator;
  const auto calls = primitives::all();
  // Each is tried twice, with another axis, policy and error.
  for (std::size_t turn = 0; turn < 2 * calls.size(); ++turn) {
    const primitive& call = calls[turn / 2];
    SCOPED_TRACE(call.name);
    const leak_check no_leak;
    trial work(call, long_lines(static_cast<int>(turn % 2)), 1, own.par());
    const surge::device_policy policies[] = {own.par(), own.nosync(), own.par()(allocator)};
    const surge::device_policy policy = policies[turn % 3];
    const auto check = [&](bool threw) {
      if (threw) work.run(own.par());
      EXPECT_EQ(work.fault(), "");
      work.wipe();
    };
    const hipError_t error = (turn + 1) % 4 < 2 ? hipErrorOutOfMemory : hipErrorUnknown;
    EXPECT_GT(fail_each_call(error, [&] { work.run(policy); }, check), 0);
  }
}

TEST(Failures, LeaveAContainerThatCouldNotGrowUnchanged) {
  using vector = surge::device_vector<int>;
  const std::vector<int> start = {1, 2, 3};
  const std::vector<int> more(9, 7);
  const auto each_way_to_grow = [&](auto& v, int way) {
    if (way == 0) v.resize(9);
    if (way == 1) v.resize(9, 7);
    if (way == 2) v.push_back(7);
    if (way == 3) v.insert(v.begin() + 1, more.begin(), more.end());
    if (way == 4) v.insert(v.begin(), 2, 7);
    if (way == 5) v.assign(9, 7);
    if (way == 6) v = more;
    if (way == 7) v.reserve(9);
  };
  const stream own;
  for (const hipError_t error : {hipErrorUnknown, hipErrorOutOfMemory}) {
    for (const surge::device_policy policy : {surge::device, own.nosync()}) {
      for (int way = 0; way < 8; ++way) {
        SCOPED_TRACE("way " + std::to_string(way));
        const leak_check no_leak;
        std::vector<int> grown = start;
        each_way_to_grow(grown, way);
        vector v(policy, start.begin(), start.end());
        auto address = v.data();
        const auto check = [&](bool threw) {
          EXPECT_EQ(v.data() == address, threw);
          v.wait_for_stream();
          EXPECT_TRUE(holds(v, threw ? start : grown));
          v = vector(policy, start.begin(), start.end());
          address = v.data();
        };
        EXPECT_GT(fail_each_call(error, [&] { each_way_to_grow(v, way); }, check), 0);
      }
    }
  }
}

TEST(Failures, OfAnArraysWholeLifeLeakNothing) {
  const stream own;
  const leak_check no_leak;
  const auto live = [&] {
    for (int turn = 0; turn < 2; ++turn) {
      const surge::device_array<int, 2> zeros(own.nosync(), {3, 4});
      const surge::device_array<int, 2> copy = zeros;  // NOLINT(performance-unnecessary-copy-initialization)
      EXPECT_EQ(copy(2, 3), 0);
      surge::device_array<int, 1> result(surge::dims<1>(5), surge::detail::for_result(own.nosync(), "test"));
      result.mark_written(own.handle());
      result.wait_for_stream();
    }
  };
  EXPECT_GT(fail_each_call(hipErrorUnknown, live, [](bool /*threw*/) {}), 10);
}

TEST(Failures, OfALaunchAreSeenBehindTheProgramsOwnError) {
  trial work(primitives::named("transform"), long_lines());
  for (const bool launch_fails : {true, false}) {
    ASSERT_EQ(hipSetDevice(-1), hipErrorInvalidDevice);
    if (launch_fails) {
      emulator::fail_call(1, hipErrorInvalidDevice);
      EXPECT_THROW(work.run(surge::device), surge::system_error);
    } else {
      EXPECT_EQ(fault_of(work), "");
    }
  }
}

}  // namespace

#endif
