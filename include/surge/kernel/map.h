// Element-wise kernels: copying one sequence to another, visiting one, and exchanging two.
#pragma once

#include <surge/backend/tuning.h>
#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Threads that each stored a record would write every sector in parts, so those that fit go through shared
// memory.
template <class T, class Iterator>
inline constexpr bool has_staged_records =
    stages_as_words<T, Iterator> && sizeof(T) * shape_of().threads <= 16384;

// Packets follow the output's boundaries: a misaligned load costs only cache bandwidth, a misaligned store
// much more.
template <class In, class Out>
struct map_blocks {
  static constexpr int widest = most(access<In>::bytes, access<Out>::bytes);
  // An input that has no packets may still read memory, where a wave's loads must stay close together.
  static constexpr int N =
      access<Out>::bytes == 0 ? 1 : least(packet_size(widest), access<In>::bytes == 0 ? 4 : 16);
  using Written = std::remove_pointer_t<Out>;
  static constexpr bool has_records = has_staged_records<Written, Out>;
  static constexpr map_tuning tuning = tune_map(has_records ? size_of<Written> : N * widest);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int per_thread = tuning.packets;
  static constexpr int full_tile = threads * per_thread;

  In in;
  Out out;
  packet_split<N, index_t> split;
  int tile = full_tile;  // packets

  SURGE_DEVICE void operator()(index_t block) const {
    const int thread = thread_index();
    if (N > 1 && block * tile >= split.packets) {
      if (thread < split.singles) assign(out[split.single(thread)], load(in, split.single(thread)));
      return;
    }
    const int valid = count_strided(thread, threads, count_within(block * tile, split.packets, tile));
    const index_t first = split.head + block * tile * N;
    const In from = in + first;
    batch<N, per_thread, In> items(from, thread * N, threads * N, valid);
    if constexpr (has_records && std::is_same_v<std::remove_cvref_t<decltype(items(0, 0))>, Written>) {
      SURGE_SHARED shared_array<Written, full_tile> records;
      SURGE_UNROLL
      for (int p = 0; p < per_thread; ++p) {
        if (p < valid) assign(records[p * threads + thread], items(p, 0));
      }
      block_barrier();
      stage_out<threads>(records.cells(), out + first, count_within(first, split.packets, tile));
    } else {
      SURGE_UNROLL
      for (int p = 0; p < per_thread; ++p) {
        if (p < valid) {
          access<Out>::template store<N>(out, first + (p * threads + thread) * N,
                                         [&](int k) -> decltype(auto) { return items(p, k); });
        }
      }
    }
  }

  // The single elements have a block of their own, so that their round trips overlap those of the packets.
  SURGE_HOST_DEVICE index_t blocks() const {
    return divide_up<index_t>(split.packets, tile) + (split.singles > 0);
  }
};

// out[i] = in[i]
template <class In, class Out>
void map(auto& call, In in, Out out, index_t count) {
  using blocks = map_blocks<In, Out>;
  blocks body{in, out, {out, count}};
  body.tile = blocks::threads * items_a_thread(body.split.packets, call.processors(), blocks::per_thread);
  call.launch(body.blocks(), body);
}

template <class Iterator, class F>
struct visit_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int threads = shape.threads;

  Iterator it;
  F f;
  index_t count;
  int tile;
  int lead;  // places before the first element, so that waves start on cache lines

  SURGE_DEVICE void operator()(index_t block) {
    const index_t first = block * tile - lead;
    const int size = count_within(first, count, tile);
    const int start = thread_index() + (first + thread_index() < 0 ? threads : 0);
    // f may write anywhere, so loads cannot move ahead of it; a prefetch can.
    SURGE_NO_UNROLL
    for (int i = threads + thread_index(); i < size; i += threads) access<Iterator>::prefetch(it, first + i);
    SURGE_NO_UNROLL
    for (int i = start; i < size; i += threads) f(it[first + i]);
  }
};

// f(it[i])
template <class Iterator, class F>
void visit(auto& call, Iterator it, index_t count, F f) {
  using blocks = visit_blocks<Iterator, F>;
  const int tile = blocks::threads * items_a_thread(count, call.processors(), 4);
  const int lead = (32 - access<Iterator>::template head<32>(it)) % 32;
  call.launch(divide_up<index_t>(lead + count, tile), blocks{it, f, count, tile, lead});
}

// Long runs pass through shared memory, so each is moved in aligned packets however they lie to each other.
template <class T, class A, class B>
struct exchange_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int threads = shape.threads;
  static constexpr bool has_records = has_staged_records<T, A>;
  static constexpr int N = staged_packet_size<T, A>;

  A a;
  B b;
  index_t count;
  bool is_staged;

  SURGE_HOST_DEVICE int tile() const { return is_staged ? threads * N : threads; }

  SURGE_DEVICE void operator()(index_t block) const {
    const index_t first = block * tile();
    const int size = count_within(first, count, tile());
    if (!is_staged || (N == 1 && !has_records)) {
      if (thread_index() >= size) return;
      const index_t i = first + thread_index();
      T held = load(a, i);
      store_at(a, i, load(b, i));
      store_at(b, i, held);
    } else if constexpr (N > 1 || has_records) {
      SURGE_SHARED shared_array<T, (threads + 1) * N> rooms[2];
      cell<T>* const from_a = rooms[0].cells() + staging_shift<T>(a + first);
      cell<T>* const from_b = rooms[1].cells() + staging_shift<T>(b + first);
      if (!stages_directly<T, A> && thread_index() * N < size)
        access<B>::prefetch(b, first + thread_index() * N);
      start_stage_in<threads, 1>(a + first, from_a, size);
      start_stage_in<threads, 1>(b + first, from_b, size);
      finish_shared_copies();
      block_barrier();
      stage_out<threads>(from_b, a + first, size);
      stage_out<threads>(from_a, b + first, size);
    }
  }
};

// Swaps a[i] and b[i], whose elements have type T.
template <class T, class A, class B>
void exchange(auto& call, A a, B b, index_t count) {
  using blocks = exchange_blocks<T, A, B>;
  const blocks body{a, b, count, items_a_thread(count, call.processors(), 2) > 1};
  call.launch(divide_up<index_t>(count, body.tile()), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
