// Reduction in one launch. A line is cut into parts, a block each. The last block to finish reduces the
// parts' results in index order, so timing never changes the order of operations, and neither does alignment.
#pragma once

#include <surge/backend/tuning.h>
#include <surge/detail/operators.h>
#include <surge/kernel/access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Reduces v[0, valid) into v[0] as a balanced tree.
template <int Count, class T, class Op>
SURGE_DEVICE void reduce_pairwise(cell<T> (&v)[Count], Op& op, int valid) {
  SURGE_UNROLL
  for (int distance = 1; distance < Count; distance *= 2) {
    SURGE_UNROLL
    for (int i = 0; i + distance < Count; i += 2 * distance) {
      if (i + distance < valid) v[i] = combine(op, v[i].value, v[i + distance].value);
    }
  }
}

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
  SURGE_NO_UNROLL
  for (int done = 0; done < (commutes ? count : span) / N; done += lanes * Packets) {
    const int left = most(0, packets - done);
    const int valid = count_strided(lane, lanes, left);
    const In from = in + done * N;
    batch<N, Packets, In> items(from, lane * N, lanes * N, valid);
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
      reduce_pairwise(sums, op, valid);
      result.append(op, sums[0].value);
    }
  }
  if (N > 1 && lane == 0) {
    SURGE_NO_UNROLL
    for (int i = packets * N; i < count; ++i) result.append(op, convert<T>(load(in, i)));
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

// Where the result goes when the host is waiting for it.
template <class T>
struct host_result {
  board slot;

  SURGE_DEVICE const host_result& operator[](index_t /*line*/) const { return *this; }
  SURGE_DEVICE void operator=(const T& value) const {
    slot.post_to_host(value);
  }  // NOLINT(misc-unconventional-assign-operator)
};

template <class T, class In, class Out, class Op, class Finish>
struct reduce_blocks {
  static constexpr int N = packet_size(access<In>::bytes);
  static constexpr reduce_tuning tuning = tune_reduce(N * most(access<In>::bytes, N == 1 ? size_of<T> : 0));
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int packets = tuning.packets;
  static constexpr int partial_packets = tune_reduce(size_of<T>).packets;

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
    total<T> result =
        block_reduce<T, threads, N, packets>(in + first, count_within(first, count, part_size), op);
    if (parts > 1) {
      if (thread_index() == 0) partials[part] = result.sum;
      if (!is_last_to_arrive(arrivals, static_cast<unsigned>(parts))) return;
      result = block_reduce<T, threads, 1, partial_packets>(reinterpret_cast<const T*>(partials), parts, op);
    }
    if (thread_index() != 0) return;
    if (result.exists) {
      assign(out[0], finish(op, result.sum.value));
    } else {
      assign(out[0], finish());
    }
  }
};

// out[0] = finish(op, the reduction of in[0, count) in type T), or finish() if there are no elements.
template <class T, class In, class Out, class Op, class Finish>
void reduce(auto& call, In in, index_t count, Out out, Op op, Finish finish) {
  using blocks = reduce_blocks<T, In, Out, Op, Finish>;
  constexpr index_t step = blocks::threads * blocks::packets * blocks::N;
  const index_t wanted_parts = index_t{call.processors()} * blocks::tuning.blocks_per_processor;
  const index_t part_size =
      step * clamp<index_t>(divide_up(count, step * wanted_parts), 1, blocks::tuning.max_steps);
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
