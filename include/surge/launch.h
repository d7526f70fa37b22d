// Starting kernels of your own under surge's launch settings.
#pragma once

#include <surge/detail/algorithm.h>

SURGE_NAMESPACE_BEGIN

// Tells a thread where it is. Unlike blockIdx, `block` stays right when the grid limit splits a launch.
struct thread_place {
  index_t block;
  int thread;
  int block_size;

  SURGE_HOST_DEVICE index_t index() const { return block * block_size + thread; }
};

inline constexpr int default_block_size = backend::shape_of().threads;

// A number of blocks of `Threads` threads.
template <int Threads = default_block_size>
struct blocks {
  static_assert(Threads >= 1 && Threads <= 1024, "surge: a block has 1 to 1024 threads");
  index_t count;

  explicit constexpr blocks(index_t block_count) : count(block_count) {}
};

// Enough blocks for one thread an element.
template <int Threads = default_block_size>
constexpr blocks<Threads> blocks_for(index_t elements) {
  return blocks<Threads>(backend::divide_up<index_t>(elements, Threads));
}

namespace detail {

template <int Threads, class F>
struct user_blocks {
  static constexpr backend::launch_shape shape{Threads, backend::shape_of().waves_per_eu};
  F f;

  SURGE_DEVICE void operator()(index_t block) { f(thread_place{block, backend::thread_index(), Threads}); }
};

struct launch_overloads {
  template <policy Policy, int Threads, class F>
  static void run(Policy policy, blocks<Threads> grid, F f) {
    if (grid.count < 0) reject("launch", "a grid of ", grid.count, " blocks");
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, "launch", [&](auto& call) { call.launch(grid.count, user_blocks<Threads, F>{f}); });
    } else {
      for (index_t block = 0; block < grid.count; ++block) {
        for (int thread = 0; thread < Threads; ++thread) f(thread_place{block, thread, Threads});
      }
    }
  }
};

}  // namespace detail

// launch([policy,] grid, f) calls f(thread_place) in every thread of the grid. On the CPU the threads run one
// after another, so barriers and shared memory are for the GPU backends only. A negative grid throws
// std::invalid_argument.
inline constexpr detail::algorithm<detail::launch_overloads> launch{};

SURGE_NAMESPACE_END
