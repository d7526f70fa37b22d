// How Thrust or rocThrust enters: as usually called (thrust), and with par_nosync and pooled scratch
// (thrust+pool).

#pragma once

#include <thrust/execution_policy.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "harness/registry.h"

namespace bench {

#ifdef __CUDACC__
namespace gpu = thrust::cuda;
#else
namespace gpu = thrust::hip;
#endif

// An allocator that keeps its blocks. Reuse is safe because all calls share one stream.
class pool {
 public:
  using value_type = char;

  char* allocate(std::size_t bytes) {
    const auto idle = std::find_if(blocks_.begin(), blocks_.end(), [](const block& b) { return !b.busy; });
    block& chosen = idle == blocks_.end() ? blocks_.emplace_back() : *idle;
    chosen.busy = true;
    return static_cast<char*>(chosen.memory.reserve(bytes));
  }

  void deallocate(const char* memory, std::size_t) {
    for (block& each : blocks_) {
      if (each.memory.data() == memory) each.busy = false;
    }
  }

 private:
  struct block {
    device::buffer memory;
    bool busy = false;
  };

  std::deque<block> blocks_;
};

// Enters both ways. prepare(operands) does the untimed set-up and gives call(policy), which returns the
// result, or writes the output and returns nothing.
struct enter_thrust_prepared {
  template <class Types, class Prepare>
  enter_thrust_prepared(const char* op, Types dtypes, ranks shapes, Prepare prepare) {
    [[maybe_unused]] const enter entries[] = {
        {"thrust", op, dtypes, shapes,
         [=](auto x) { return make_trial([call = prepare(x)] { return call(thrust::device); }, false); }},
        {"thrust+pool", op, dtypes, shapes,
         [=](auto x) {
           const auto scratch = std::make_shared<pool>();
           return make_trial([=, call = prepare(x)] { return call(gpu::par_nosync(*scratch)); }, true);
         }},
    };
  }

  template <class Call>
  static trial make_trial(Call call, bool nosync) {
    if constexpr (std::is_void_v<decltype(call())>) {
      return nosync ? enqueued(call) : waiting(call);
    } else {
      return returning(call);
    }
  }
};

// The same for a call(policy, operands) that needs no set-up.
struct enter_thrust : enter_thrust_prepared {
  template <class Types, class Call>
  enter_thrust(const char* op, Types dtypes, ranks shapes, Call call)
      : enter_thrust_prepared(op, dtypes, shapes,
                              [=](auto x) { return [=](auto policy) { return call(policy, x); }; }) {}
};

}  // namespace bench
