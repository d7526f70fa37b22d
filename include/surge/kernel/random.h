// Fills contiguous memory with random numbers. Each block of bits becomes one store.
#pragma once

#include <surge/backend/select_tuning.h>
#include <surge/core/draws.h>
#include <surge/kernel/access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class T, class Draw>
struct random_blocks {
  using drawn = detail::drawn_run<T, Draw>;
  static constexpr launch_shape shape = tune_random().shape;
  static constexpr int threads = shape.threads;
  static constexpr int N = drawn::size;

  detail::random_source source;
  Draw draw;
  T* out;
  index_t count;
  int tile;  // runs

  SURGE_DEVICE void operator()(index_t block) const {
    const index_t first = block * tile;
    const std::uint64_t bits = source.first_block() + first;
    const int size = count_within(first * N, count, tile * N);
    const int whole = access<T*>::template aligned<N>(out) ? size / N : 0;
    T* const to = out + first * N;
    int run = thread_index();
    SURGE_NO_UNROLL
    for (; run < whole; run += threads) {
      const drawn numbers(source, draw, bits + run);
      access<T*>::template store<N>(to, run * N, [&](int k) { return numbers.items[k]; });
    }
    SURGE_NO_UNROLL
    for (; run * N < size; run += threads)
      drawn(source, draw, bits + run).write(to + run * N, 1, 0, size - run * N);
  }
};

template <class T, class Draw>
void fill_random(auto& call, const detail::random_source& source, const Draw& draw, T* out, index_t count) {
  using blocks = random_blocks<T, Draw>;
  const index_t runs = divide_up<index_t>(count, blocks::N);
  const int tile = blocks::threads * static_cast<int>(clamp<index_t>(
                                         runs / (1024 * index_t{call.processors()}), 1, tune_random().draws));
  call.launch(divide_up<index_t>(runs, tile), blocks{source, draw, out, count, tile});
}

}  // namespace kernel
SURGE_NAMESPACE_END
