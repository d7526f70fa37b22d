// Element-wise kernels: copying one sequence to another, visiting one, and exchanging two.
#pragma once

#include <surge/backend/tuning.h>
#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Packets follow the output's boundaries: a misaligned load costs only cache bandwidth, a misaligned store
// much more.
template <class In, class Out>
struct map_blocks {
  static constexpr int widest = most(access<In>::bytes, access<Out>::bytes);
  static constexpr int N = access<Out>::bytes > 0 ? packet_size(widest) : 1;
  static constexpr map_tuning tuning = tune_map(N * widest);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int per_thread = tuning.packets;
  static constexpr int tile = threads * per_thread;

  In in;
  Out out;
  packet_split<N, index_t> split;

  SURGE_DEVICE void operator()(index_t block) const {
    const int thread = thread_index();
    const int valid = count_strided(thread, threads, count_within(block * tile, split.packets, tile));
    const index_t first = split.head + block * tile * N;
    const In from = in + first;
    batch<N, per_thread, In> items(from, thread * N, threads * N, valid);
    SURGE_UNROLL
    for (int p = 0; p < per_thread; ++p) {
      if (p < valid) {
        access<Out>::template store<N>(out, first + (p * threads + thread) * N,
                                       [&](int k) -> decltype(auto) { return items(p, k); });
      }
    }
    if (N > 1 && block == 0 && thread < split.singles)
      assign(out[split.single(thread)], load(in, split.single(thread)));
  }
};

// out[i] = in[i]
template <class In, class Out>
void map(auto& call, In in, Out out, index_t count) {
  using blocks = map_blocks<In, Out>;
  const blocks body{in, out, {out, count}};
  call.launch(most<index_t>(1, divide_up<index_t>(body.split.packets, blocks::tile)), body);
}

template <class Iterator, class F>
struct visit_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int threads = shape.threads;

  Iterator it;
  F f;
  index_t count;
  int tile;

  SURGE_DEVICE void operator()(index_t block) {
    const index_t first = block * tile;
    const int size = count_within(first, count, tile);
    // f may write anywhere, so loads cannot move ahead of it; a prefetch can.
    SURGE_NO_UNROLL
    for (int i = threads + thread_index(); i < size; i += threads) access<Iterator>::prefetch(it, first + i);
    SURGE_NO_UNROLL
    for (int i = thread_index(); i < size; i += threads) f(it[first + i]);
  }
};

// f(it[i]). Short sequences get a thread an element, in case f is slow.
template <class Iterator, class F>
void visit(auto& call, Iterator it, index_t count, F f) {
  using blocks = visit_blocks<Iterator, F>;
  const int tile = blocks::threads * static_cast<int>(clamp<index_t>(
                                         divide_up(count, 2048 * index_t{call.processors()}), 1, 4));
  call.launch(divide_up<index_t>(count, tile), blocks{it, f, count, tile});
}

// Both runs pass through shared memory, so each is moved in aligned packets however they lie to each other.
template <class T, class A, class B>
struct exchange_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int threads = shape.threads;
  static constexpr int N = staged_packet_size<T, A>;
  static constexpr int tile = threads * N;

  A a;
  B b;
  index_t count;

  SURGE_DEVICE void operator()(index_t block) const {
    const index_t first = block * tile;
    const int size = count_within(first, count, tile);
    if constexpr (N > 1) {
      SURGE_SHARED shared_array<T, tile + N> rooms[2];
      cell<T>* const from_a = rooms[0].cells() + staging_shift<T>(a + first);
      cell<T>* const from_b = rooms[1].cells() + staging_shift<T>(b + first);
      if (thread_index() * N < size) access<B>::prefetch(b, first + thread_index() * N);
      stage_in<threads, 1>(a + first, from_a, size);
      stage_in<threads, 1>(b + first, from_b, size);
      block_barrier();
      stage_out<threads>(from_b, a + first, size);
      stage_out<threads>(from_a, b + first, size);
    } else if (thread_index() < size) {
      const index_t i = first + thread_index();
      T held = load(a, i);
      store_at(a, i, load(b, i));
      store_at(b, i, held);
    }
  }
};

// Swaps a[i] and b[i], whose elements have type T.
template <class T, class A, class B>
void exchange(auto& call, A a, B b, index_t count) {
  using blocks = exchange_blocks<T, A, B>;
  call.launch(divide_up<index_t>(count, blocks::tile), blocks{a, b, count});
}

}  // namespace kernel
SURGE_NAMESPACE_END
