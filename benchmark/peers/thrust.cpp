// Thrust or rocThrust: as usually called (thrust), and with par_nosync and pooled scratch (thrust+pool).

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>

#include "harness/registry.h"

namespace bench {
namespace {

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

// Enters call(policy, operands) both ways. It returns the result, or writes the output and returns nothing.
struct enter_thrust {
  template <class Types, class Call>
  enter_thrust(const char* op, Types dtypes, ranks shapes, Call call) {
    [[maybe_unused]] const enter entries[] = {
        {"thrust", op, dtypes, shapes,
         [=](auto x) { return make_trial([=] { return call(thrust::device, x); }, false); }},
        {"thrust+pool", op, dtypes, shapes,
         [=](auto x) {
           const auto scratch = std::make_shared<pool>();
           return make_trial([=] { return call(gpu::par_nosync(*scratch), x); }, true);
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

template <class Policy, class T, class Term>
T sum_of(Policy policy, const operands<T>& x, Term term) {
  return thrust::transform_reduce(policy, x.input, x.input_end, term, T(), thrust::plus<T>());
}

const enter_thrust contenders[] = {
    {"reduce", summable, ranks::one,
     [](auto policy, auto x) { return thrust::reduce(policy, x.input, x.input_end); }},
    {"mapreduce", summable, ranks::one, [](auto policy, auto x) { return sum_of(policy, x, plus_one()); }},
    {"norm", floats, ranks::one, [](auto policy, auto x) { return std::sqrt(sum_of(policy, x, square())); }},
    {"scan", summable, ranks::one,
     [](auto policy, auto x) { thrust::inclusive_scan(policy, x.input, x.input_end, x.output); }},
    {"reverse", f32, ranks::one,
     [](auto policy, auto x) { thrust::reverse_copy(policy, x.input, x.input_end, x.output); }},
    {"reverse_inplace", f32, ranks::one,
     [](auto policy, auto x) { thrust::reverse(policy, x.output, x.output + x.size); }},
    {"sort", numbers, ranks::one,
     [](auto policy, auto x) { thrust::sort(policy, x.output, x.output + x.size); }},
    {"copy", f32, ranks::any,
     [](auto policy, auto x) { thrust::copy(policy, x.input, x.input_end, x.output); }},
    {"fill", f32, ranks::any,
     []<class T>(auto policy, operands<T> x) {
       thrust::fill(policy, x.output, x.output + x.size, fill_value<T>);
     }},
};

}  // namespace
}  // namespace bench
