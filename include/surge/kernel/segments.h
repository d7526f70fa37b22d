// Reductions and scans of segments, in one pass over segment_tiles. Each thread owns a stretch of its tile,
// in which the marks are the heads of runs.
#pragma once

#include <surge/kernel/reduce.h>
#include <surge/kernel/scan.h>
#include <surge/kernel/segment_tiles.h>
#include <surge/kernel/whole_segments.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Writes the results of the segments that a tile's marks end. part(first, last) is the total between two
// neighbouring marks.
template <class T, class Tiles, class Out, class Reduction, class Part>
SURGE_DEVICE void write_segments(const Tiles& tiles, const typename Tiles::tile& it, const Out& out,
                                 Reduction& reduction, Part part) {
  const int thread = thread_index();
  const Out results = out + it.first.mark;
  SURGE_NO_UNROLL
  for (int i = thread + 1; i < it.marks; i += Tiles::threads) {
    const int first = it.places[i - 1].value;
    const int last = it.places[i].value;
    total<T> sum;
    if (first < last) sum.append(reduction.op, part(first, last));
    write_result(results[i - 1], reduction.op, reduction.finish, sum);
  }
  // The first may have begun in an earlier tile. It comes last, so that the wait is short, and in a thread
  // that had least to do.
  const bool ends_one = it.marks > 0 && it.first.mark > 0;
  const bool writes = ends_one && thread == Tiles::threads - 1;
  cell<T> own;
  const int last = writes ? it.places[0].value : 0;
  if (last > 0) own = part(0, last);
  across_heads<decltype(reduction.op), false> across{reduction.op};
  const auto earlier = tiles.tiles_before(it, ends_one && it.continues, writes, across);
  if (!writes) return;
  total<T> sum;
  if (earlier.exists) sum.append(reduction.op, earlier.sum.value.sum);
  if (last > 0) sum.append(reduction.op, own.value);
  write_result(out[it.first.mark - 1], reduction.op, reduction.finish, sum);
}

// Stages the terms, and leaves each segment's total in the place of the head after it.
template <class Reduction, class Offset, class Terms, class Out>
struct narrow_segments_blocks {
  using T = typename Reduction::accumulator;
  using tiles_type = segment_tiles<T, T, Offset, Terms, 0>;
  static constexpr launch_shape shape = tiles_type::tuning.shape;

  tiles_type tiles;
  Out out;
  Reduction reduction;

  SURGE_DEVICE void operator()(index_t /*block*/) {
    const auto it = tiles.next();
    cell<T>* const stretch = it.elements + it.mine;
    // The tile's end counts as a head.
    const bool is_last = it.held > 0 && it.mine + it.held == it.size;
    cell<T> sum;
    if (it.held > 0) sum = scan_stretch<by_key::reduce>(stretch, it.held, it.heads, reduction.op);
    if (is_last) stretch[it.held] = sum;
    across_heads<decltype(reduction.op), false> across{reduction.op};
    const auto before = tiles.threads_before(it, sum, across);
    if (before.exists)
      complete_stretch<by_key::reduce>(stretch, it.held, it.heads | unsigned{is_last} << it.held,
                                       reduction.op, before.sum.value.sum);
    block_barrier();
    write_segments<T>(tiles, it, out, reduction,
                      [&](int /*first*/, int last) { return it.elements[last].value; });
  }
};

// Terms that are wider than their elements would make tiles short, so only the elements are staged. A thread
// reduces its stretch from the last head on, and a scan carries those totals to the next stretches. A thread
// for each mark then adds the rest of the segment, which lies in one stretch.
template <class Reduction, class Offset, class In, class Out>
struct wide_segments_blocks {
  using T = typename Reduction::accumulator;
  using tiles_type = segment_tiles<detail::source_value_t<In>, T, Offset, In, size_of<T>>;
  static constexpr launch_shape shape = tiles_type::tuning.shape;

  tiles_type tiles;
  Out out;
  Reduction reduction;

  SURGE_DEVICE void operator()(index_t /*block*/) {
    SURGE_SHARED shared_array<T, shape.threads> open_totals;
    const auto it = tiles.next();
    cell<T> sum;
    if (it.held > 0) sum = reduce_piece(it, it.mine + most(0, bits_in(it.heads) - 1), it.mine + it.held);
    in_order<decltype(reduction.op)> op{reduction.op};
    across_heads<decltype(op), false> across{op};
    const auto before = tiles.threads_before(it, sum, across);
    if (before.exists) open_totals[thread_index()] = before.sum.value.sum;
    block_barrier();
    write_segments<T>(tiles, it, out, reduction, [&](int first, int last) {
      const int owner = tiles.items.quotient(last - 1);
      const int stretch = owner * tiles.items.value();
      const T piece = reduce_piece(it, most(first, stretch), last);
      return first < stretch ? op(open_totals[owner].value, piece) : piece;
    });
  }

 private:
  // At least one element, of one stretch.
  SURGE_DEVICE T reduce_piece(const typename tiles_type::tile& it, int first, int last) {
    const auto term = [&](int i) { return reduction.term_of(it.elements[i].value, it.first.element + i); };
    cell<T> sum;
    sum = term(first);
    SURGE_UNROLL_4
    for (int i = first + 1; i < last; ++i) sum = combine_in_order(reduction.op, sum.value, term(i));
    return sum.value;
  }
};

// out[s] is the result for segment s.
template <class Offset, class In, class Out, class Reduction>
void reduce_segments(auto& call, const marks<Offset>& all, In in, Out out, const Reduction& reduction) {
  auto terms = reduction.terms(in);
  if (takes_whole_segments(all.count - 1, all.elements * size_of<detail::source_value_t<In>>,
                           call.processors()))
    return reduce_whole_segments(call, all, terms, out, reduction);
  const auto start = [&](const auto& body) { call.launch(body.tiles.tree.tiles, body); };
  if constexpr (size_of<typename Reduction::accumulator> <= most(4, size_of<detail::source_value_t<In>>)) {
    start(
        narrow_segments_blocks<Reduction, Offset, decltype(terms), Out>{{call, all, terms}, out, reduction});
  } else {
    start(wide_segments_blocks<Reduction, Offset, In, Out>{{call, all, in}, out, reduction});
  }
}

template <class Offset>
struct check_mark {
  marks<Offset> all;
  board refusal;

  SURGE_DEVICE void operator()(index_t i) const {
    if (all.is_sound(i)) return;
    all.fault.post();
    if (refusal.words != nullptr) refusal.post(0, 0U);
  }
};

// Reports bad offsets, and posts to `refusal` if that has a word.
template <class Offset>
void check_marks(auto& call, const marks<Offset>& all, board refusal = {}) {
  kernel::visit(call, counting_iterator<index_t>(0), all.count, check_mark<Offset>{all, refusal});
}

template <by_key Kind, class T, class Offset, class In, class Out, class Op>
struct scan_segments_blocks {
  using tiles_type = segment_tiles<T, T, Offset, In, 0>;
  static constexpr launch_shape shape = tiles_type::tuning.shape;

  tiles_type tiles;
  Out out;
  Op op;
  total<T> init;
  board refusal = {};  // has a word if an earlier kernel checked the marks

  SURGE_DEVICE void operator()(index_t /*block*/) {
    if (refusal.words != nullptr && refusal.is_current(*refusal.words)) return;
    const auto it = tiles.next();
    cell<T>* const stretch = it.elements + it.mine;
    cell<T> sum;
    if (it.held > 0) {
      SURGE_NO_UNROLL
      for (unsigned left = Kind == by_key::inclusive && init.exists ? it.heads : 0; left != 0;
           left &= left - 1)
        stretch[lowest_bit(left)] = combine(op, init.sum.value, stretch[lowest_bit(left)].value);
      sum = scan_stretch<Kind>(stretch, it.held, it.heads, op, init.sum.value);
    }
    across_heads<Op, false> across{op};
    const auto before = tiles.threads_before(it, sum, across);
    auto prefix = tiles.tiles_before(it, it.continues, !before.exists || before.sum.value.heads == 0, across);
    if (before.exists) prefix.append(across, before.sum.value);
    if (it.held > 0 && prefix.exists)
      complete_stretch<Kind>(stretch, it.held, it.heads, op, prefix.sum.value.sum);
    block_barrier();
    stage_out<shape.threads>(it.elements, out + it.first.element, it.size);
  }
};

// A scan `in_place` writes nothing unless all offsets are good.
template <by_key Kind, class T, class Offset, class In, class Out, class Op>
void scan_segments(auto& call, const marks<Offset>& all, In in, Out out, Op op, const scan_kind<T>& kind,
                   bool in_place) {
  using blocks = scan_segments_blocks<Kind, T, Offset, In, Out, Op>;
  blocks body{{call, all, in, 1}, out, op, kind.init};
  auto& tiles = body.tiles;
  if (tiles.cutter.cuts != nullptr)
    tiles.lookahead = segment_prefetch_bytes / (tiles.cutter.step * size_of<T>);
  if (in_place && tiles.tree.tiles > 1) {
    body.refusal = {tiles.tree.posted.words + tiles.tree.words(), tiles.tree.posted.tag};
    check_marks(call, all, body.refusal);
  }
  call.launch(tiles.tree.tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
