// Reductions of segments that are few or long, a block each. The elements are also cut into chunks, and a
// segment longer than one keeps only its piece of its first chunk: each later chunk has a block, which looks
// up the segment that it starts in. The last of a segment's blocks to finish reduces their results.
//
// Bad offsets may leave a segment's count unfinished, so counts are kept on a board.
#pragma once

#include <surge/backend/divisor.h>
#include <surge/backend/ragged_tuning.h>
#include <surge/kernel/marks.h>
#include <surge/kernel/reduce.h>
#include <surge/kernel/search.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Reduction, class Offset, class Terms, class Out>
struct whole_segment_blocks {
  using T = typename Reduction::accumulator;
  using reading = reduce_reading<T, Terms>;
  static constexpr launch_shape shape = whole_segment_shape;

  marks<Offset> all;
  Terms terms;
  Out out;
  Reduction reduction;
  int chunk_bits;
  index_t later_chunks;
  divisor<index_t> turn;  // a chunk's block and some segments', so that idle ones overlap busy ones
  cell<T>* partials = nullptr;
  board arrivals = {};

  SURGE_DEVICE void operator()(index_t block) {
    const index_t in_turn = turn.take_digit(block);
    const bool has_chunk = in_turn == 0;
    const index_t chunk_start = (block + 1) << chunk_bits;
    index_t segment = block * (turn.value() - 1) + in_turn - 1;
    if (has_chunk && block < later_chunks)
      segment = wave_count_leading(all.count, [&](index_t i) { return all[i] < chunk_start; }) - 1;
    if (segment < 0 || segment + 1 >= all.count) return;
    const index_t first = all[segment];
    const index_t last = all[segment + 1];
    if (!all.are_sound(first, last)) {
      if (thread_index() == 0) all.fault.post();
      return;
    }
    const bool is_cut = last - first > index_t{1} << chunk_bits;
    if (has_chunk && !(is_cut && first < chunk_start && chunk_start < last)) return;

    const index_t start = has_chunk ? chunk_start : first;
    const index_t chunk = start >> chunk_bits;
    const index_t end = is_cut ? least(last, (chunk + 1) << chunk_bits) : last;
    total<T> sum = block_reduce<T, shape.threads, reading::N, reading::packets>(
        terms + start, static_cast<int>(end - start), reduction.op);
    if (is_cut) {
      // Two such segments never start in one chunk, and share one at most, so their results stay apart.
      const index_t eldest = first >> chunk_bits;
      const auto pieces = static_cast<int>(((last - 1) >> chunk_bits) - eldest + 1);
      if (thread_index() == 0) partials[eldest + chunk] = sum.sum;
      if (!is_last_to_arrive([&] { return arrivals.count_in(eldest); }, static_cast<unsigned>(pieces)))
        return;
      sum = reduce_partials<shape.threads>(partials + 2 * eldest, pieces, reduction.op);
    }
    if (thread_index() == 0) write_result(out[segment], reduction.op, reduction.finish, sum);
  }
};

template <class Offset, class Terms, class Out, class Reduction>
void reduce_whole_segments(auto& call, const marks<Offset>& all, Terms terms, Out out,
                           const Reduction& reduction) {
  using blocks = whole_segment_blocks<Reduction, Offset, Terms, Out>;
  constexpr index_t step = blocks::shape.threads * blocks::reading::packets * blocks::reading::N;
  const index_t steps = chunk_steps(all.elements / step, call.processors());
  const auto bits = static_cast<int>(std::bit_width(static_cast<word64>(steps * step - 1)));
  const index_t later_chunks = most<index_t>(0, all.elements - 1) >> bits;
  const index_t turns = most<index_t>(1, later_chunks);
  const index_t turn = 1 + divide_up(all.count - 1, turns);
  blocks body{all, terms, out, reduction, bits, later_chunks, divisor<index_t>(turn)};
  if (later_chunks > 0) {
    body.partials = call.template bulk_array<cell<typename blocks::T>>(2 * later_chunks);
    body.arrivals = call.fresh_board(checked_block_count(call, later_chunks));
  }
  call.launch(turns * turn, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
