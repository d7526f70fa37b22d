// A program's first calls, a reset of the device, and its last calls. Each test has a process of its own.
#include <surge/universal_vector.h>

#include "application.h"

namespace {

using namespace support;

// The process must end well and print nothing.
void expect_clean_exit(void (*program)()) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((program(), std::exit(0)), testing::ExitedWithCode(0), "^$");
}

void require(bool holds, const std::string& what) {
  if (!holds) std::fprintf(stderr, "failed: %s\n", what.c_str());
}

void require_no(const std::string& fault) { require(fault.empty(), fault); }

TEST(Process, CapturesEveryPrimitiveAsItsFirstCalls) {
  expect_clean_exit([] {
    std::list<trial> works;
    for (const primitive& call : primitives::all()) {
      if (!call.is.returns) works.emplace_back(call, long_lines(static_cast<int>(works.size() % 2)));
    }
    auto recorder = std::make_unique<stream>();
    const graph program(*recorder, [&] {
      for (trial& work : works) work.run(recorder->par());
    });
    recorder.reset();
    for (unsigned replay = 0; replay < 3; ++replay) {
      trial between(primitives::named("partition"), long_lines());
      require_no(fault_of(between));
      surge::release_cache();
      for (trial& work : works) work.reload(replay);
      program.replay();
      for (trial& work : works) require_no(work.fault());
    }
  });
}

TEST(Process, SurvivesAResetOfTheDevice) {
  expect_clean_exit([] {
    const auto use_every_cache = [] {
      const stream own;
      for (const char* name : {"scan", "partition", "reduce_to_host"}) {
        trial work(primitives::named(name), long_lines(), 1, own.nosync());
        require_no(fault_of(work, own.nosync()));
      }
      const surge::device_vector<int> soon_cached(1000);
    };
    for (int life = 0; life < 3; ++life) {
      auto survivor = std::make_unique<surge::device_vector<int>>(1000);
      auto pinned = std::make_unique<surge::universal_host_pinned_vector<int>>(1000, surge::no_init);
      use_every_cache();
      require(hipDeviceReset() == hipSuccess, "reset");
      if (life == 1) require(surge::cached_bytes() == 0, "nothing is cached after a reset");

      // These may well get the addresses that surge had.
      const std::list<surge::device_vector<int>> newcomers(8, surge::device_vector<int>(1000, 7));
      survivor.reset();
      pinned.reset();
      if (life == 2) surge::release_cache();
      use_every_cache();
      for (const auto& v : newcomers) require(holds(v, std::vector<int>(1000, 7)), "new memory is untouched");
      require(hipGetLastError() == hipSuccess, "no error is left behind");
    }
  });
}

// Made before the runtime starts, so destroyed after whatever that registers for the program's exit.
surge::device_vector<int> global_vector;

struct calls_at_exit {
  bool armed = false;
  bool runtime_may_be_gone = false;

  ~calls_at_exit() {
    if (!armed) return;
    try {
      trial work(primitives::named("partition"), long_lines());
      require_no(fault_of(work));
    } catch (const surge::system_error& error) {
      require(runtime_may_be_gone, error.what());
    }
    surge::release_cache();
  }
} global_caller;

TEST(Process, CallsDuringStaticDestruction) {
  expect_clean_exit([] {
    global_vector.resize(1000);
    global_caller.armed = true;
    global_caller.runtime_may_be_gone = !EMULATED;
    // Younger than the runtime, and older than surge's first call.
    static calls_at_exit local_caller{true};
    trial work(primitives::named("partition"), long_lines());
    require_no(fault_of(work));
  });
}

}  // namespace
