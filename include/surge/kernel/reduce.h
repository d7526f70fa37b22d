// Reduction in one launch. A line is cut into parts, a block each. The last block to finish reduces the
// parts' results in index order, so timing never changes the order of operations, and neither does alignment.
#pragma once

#include <surge/backend/tuning.h>
#include <surge/core/operators.h>
#include <surge/kernel/cursor_access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A team of `lanes` threads reduces in[0, count), reading neighbouring packets together.
//
// If the operator commutes, each thread keeps its own total and those that have one come first. Otherwise the
// team is part of a wave and reduces each row of packets as it comes, so that only its first thread has a
// total; all teams of a wave must then pass the same `span`, which is at least `count`.
template <class T, int N, int Packets, class In, class Op>
SURGE_DEVICE total<T> reduce_run(const In& in, int count, int span, int lane, int lanes, Op& op) {
  constexpr bool commutes = detail::commutes<Op, T>;
  const int packets = count / N;
  total<T> result;
  In from = in + lane * N;
  SURGE_NO_UNROLL
  for (int done = 0; done < (commutes ? count : span) / N; done += lanes * Packets) {
    const int left = most(0, packets - done);
    int valid = Packets;
    if (left < lanes * Packets) {
      SURGE_UNROLL
      for (int p = 0; p < Packets; ++p) valid -= lane + p * lanes >= left;
    }
    batch<N, Packets, In> items(from, 0, lanes * N, valid);
    cell<T> sums[Packets];
    SURGE_UNROLL
    for (int p = 0; p < Packets; ++p) {
      if (p < valid) {
        cell<T> values[N];
        SURGE_UNROLL
        for (int k = 0; k < N; ++k) values[k] = convert<T>(items(p, k));
        reduce_pairwise(values, op, N);
        sums[p] = values[0];
      }
      if constexpr (!commutes) group_reduce(sums[p], op, lanes, least(lanes, left - p * lanes));
    }
    if (valid > 0 && (commutes || lane == 0)) {
      reduce_pairwise(sums, op, anew(valid));
      result.append(op, sums[0].value);
    }
    from = from + lanes * Packets * N;
  }
  if constexpr (N > 1) {
    constexpr int singles = least(N - 1, 3);
    SURGE_NO_UNROLL
    for (int done = packets * N; done < count && lane == 0; done += singles) {
      batch<1, singles, In> items(in, done, 1, count - done);
      SURGE_UNROLL
      for (int i = 0; i < singles; ++i) {
        if (done + i < count) result.append(op, convert<T>(items(i, 0)));
      }
    }
  }
  return result;
}

// The block reduces in[0, count) into thread 0.
template <class T, int Threads, int N, int Packets, class In, class Op>
SURGE_DEVICE total<T> block_reduce(const In& in, int count, Op& op) {
  constexpr int waves = Threads / wave_size;
  SURGE_SHARED shared_array<T, Threads / min_wave_size> wave_totals;
  total<T> mine;
  int busy_waves = 0;
  if constexpr (detail::commutes<Op, T>) {
    mine = reduce_run<T, N, Packets>(in, count, count, thread_index(), Threads, op);
    const int busy = count == 0 ? 0 : clamp(count / N, 1, Threads);
    group_reduce(mine.sum, op, wave_size, least(wave_size, busy - wave_index() * wave_size));
    busy_waves = divide_up(busy, wave_size);
  } else {
    const int span = most(1, divide_up(count, Threads * N)) * wave_size * N;
    const int first = least(count, wave_index() * span);
    mine =
        reduce_run<T, N, Packets>(in + first, least(span, count - first), span, lane_index(), wave_size, op);
    busy_waves = divide_up(count, span);
  }
  if (lane_index() == 0) wave_totals[wave_index()] = mine.sum;
  block_barrier();
  if (wave_index() == 0) {
    if (lane_index() < waves) mine.sum = wave_totals[lane_index()];
    group_reduce(mine.sum, op, waves, busy_waves);
  }
  return mine;
}

// Likewise, the results of other blocks.
template <int Threads, class T, class Op>
SURGE_DEVICE total<T> reduce_partials(const cell<T>* partials, int count, Op& op) {
  return block_reduce<T, Threads, 1, tune_reduce(size_of<T>).packets>(reinterpret_cast<const T*>(partials),
                                                                      count, op);
}

// Where the result goes when the host is waiting for it.
template <class T>
struct host_result {
  board slot;

  SURGE_DEVICE const host_result& operator*() const { return *this; }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  SURGE_DEVICE void operator=(const T& value) const { slot.post_to_host(value); }
};

template <class Reference, class T, class Op, class Finish>
SURGE_DEVICE void write_result(Reference&& to, Op& op, Finish& finish, const total<T>& result) {
  if (result.exists) {
    assign(static_cast<Reference&&>(to), finish(op, result.sum.value));
  } else {
    assign(static_cast<Reference&&>(to), finish());
  }
}

// How a thread reads a sequence that it reduces in type T.
template <class T, class In>
struct reduce_reading {
  // Records of three words go in pairs, or the exchanges between lanes would take longer than the loads.
  static constexpr int N = access<In>::bytes == 0 && sizeof(T) == 12 ? 2 : packet_size(access<In>::bytes);
  static constexpr reduce_tuning tuning =
      tune_reduce(N * most(access<In>::bytes, N == 1 || access<In>::bytes == 0 ? size_of<T> : 0));
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int packets = tuning.packets;
};

template <class T, class In, class Out, class Op, class Finish>
struct reduce_blocks {
  using reading = reduce_reading<T, In>;
  static constexpr launch_shape shape = reading::shape;
  static constexpr int threads = shape.threads;

  In in;
  Out out;
  Op op;
  Finish finish;
  index_t count;
  int part_size;
  int parts;
  cell<T>* partials;
  unsigned* arrivals;

  SURGE_DEVICE void operator()(index_t part) {
    const index_t first = part * part_size;
    total<T> result = block_reduce<T, threads, reading::N, reading::packets>(
        in + first, count_within(first, count, part_size), op);
    if (parts > 1) {
      if (thread_index() == 0) partials[part] = result.sum;
      if (!is_last_to_arrive(arrivals, static_cast<unsigned>(parts))) return;
      result = reduce_partials<threads>(partials, parts, op);
    }
    if (thread_index() == 0) write_result(*out, op, finish, result);
  }
};

// out[0] = finish(op, the reduction of in[0, count) in type T), or finish() if there are no elements.
template <class T, class In, class Out, class Op, class Finish>
void reduce(auto& call, In in, index_t count, Out out, Op op, Finish finish) {
  using blocks = reduce_blocks<T, In, Out, Op, Finish>;
  using reading = typename blocks::reading;
  constexpr index_t step = blocks::threads * reading::packets * reading::N;
  const index_t wanted_parts = index_t{call.processors()} * reading::tuning.blocks_per_processor;
  const index_t part_size =
      step * clamp<index_t>(divide_up(count, step * wanted_parts), 1, reading::tuning.max_steps);
  const index_t parts = most<index_t>(1, divide_up(count, part_size));
  blocks body{
      in,      out,    op, finish, count, static_cast<int>(part_size), checked_block_count(call, parts),
      nullptr, nullptr};
  if (parts > 1) {
    body.partials = call.template bulk_array<cell<T>>(parts);
    body.arrivals = call.counters(1);
  }
  call.launch(parts, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
