// What the tests of surge inside a program share. They are plain C++, and reach kernels through the list of
// primitives.
#pragma once

#include <list>
#include <thread>

#include "primitives/trial.h"
#include "streams.h"
#include "support.h"

namespace support {

using primitives::primitive;
using primitives::problem;
using primitives::trial;

// Long enough that blocks exchange results, flat and along the axis.
inline problem long_lines(int axis = 1) {
  const index_t length = keeps_small ? 6007 : 300007;
  return {axis == 0 ? length : 2, axis == 0 ? 2 : length, axis};
}

// Runs a trial on memory that holds no answer, and gives its fault.
inline std::string fault_of(trial& work, surge::device_policy policy = {}) {
  work.wipe();
  work.run(policy);
  wait_for(policy.stream, "test");
  return work.fault();
}

inline void in_threads(int count, auto work) {
  std::list<std::jthread> threads;
  for (int number = 0; number < count; ++number) threads.emplace_back(work, number);
}

#if EMULATED
// Fails the test if the runtime holds more at the end of the scope than at its start, caches apart.
class leak_check {
 public:
  leak_check() = default;
  leak_check(const leak_check&) = delete;
  leak_check& operator=(const leak_check&) = delete;
  ~leak_check() { EXPECT_EQ(held(), before_) << "allocations, bytes and events"; }

 private:
  static std::vector<std::size_t> held() {
    surge::release_cache_and_graph_scratch();
    const auto now = emulator::counts();
    return {now.allocations - now.frees, now.live_bytes, now.live_events};
  }

  std::vector<std::size_t> before_ = held();
};
#else
struct [[maybe_unused]] leak_check {};
#endif

}  // namespace support
