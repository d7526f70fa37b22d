// Scans of many lines. A box holds whole lines if it can, and otherwise a piece of each of a few; shared
// memory puts a line's elements side by side either way, so the flat scan's code does the rest.
#pragma once

#include <surge/kernel/box.h>
#include <surge/kernel/scan.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class T, class In, class Out, class Op>
struct scan_lines_blocks {
  static constexpr int inputs = leaves_of<In>;
  static constexpr int operands = inputs + leaves_of<Out>;
  static constexpr box_tuning tuning = tune_scan_box(size_of<T>, operands);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  using tree_type = prefix_tree<T, (sizeof(T) <= 4 ? 8 : sizeof(T) <= 8 ? 4 : 1)>;

  In in;
  Out out;
  Op op;
  scan_kind<T> kind;
  box_grid<operands> grid;
  box_side<inputs> in_side;
  box_side<leaves_of<Out>> out_side;
  digit_map<int, 1> line_places;
  int lines;      // in a box
  int line_size;  // likewise
  int width_bits;
  divisor<int> groups;  // boxes that hold the same piece of their lines
  int lookahead;        // in boxes
  tree_type tree;
  unsigned* tickets;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, tuning.capacity> tile;
    SURGE_SHARED shared_array<T, tuning.prefix_sums> sums;
    SURGE_SHARED step_table<inputs, tuning.capacity, threads> in_steps;
    SURGE_SHARED step_table<leaves_of<Out>, tuning.capacity, threads> out_steps;
    in_steps.fill(in_side);
    out_steps.fill(out_side);
    const int boxes = groups.value() * tree.tiles;
    int number = static_cast<int>(block);
    if (tree.levels > 0) {
      number = static_cast<int>(block_ticket(tickets, static_cast<unsigned>(boxes)));
    } else {
      block_barrier();
    }

    const box<operands> mine(grid, number);
    index_t ahead[inputs] = {};
    const bool prefetches = lookahead > 0 && number + lookahead < boxes;
    if (prefetches) {
      const box_place<operands> later = grid.origins(number + lookahead);
      for (int k = 0; k < inputs; ++k) ahead[k] = later.offsets[k] - mine.origin.offsets[k];
    }
    box_walker<In, operands>(in, 0, mine, in_side, in_steps).load(tile.cells(), prefetches, ahead);
    block_barrier();

    const int group = groups.take_digit(number);
    const typename tree_type::place at{index_t{group} * tree.nodes() * lines, lines, number};
    const auto exists = [&](int line) { return mine.contains(line_places(line).corner); };
    const int width = 1 << width_bits;
    const int length = mine.line_size(line_size == 1);
    const int items = ((length + width - 1) >> width_bits) | 1;
    const int rank = thread_index() & (width - 1);
    SURGE_NO_UNROLL
    for (int first = 0; first < lines; first += threads) {
      const int line = first + (thread_index() >> width_bits);
      const box_place<1> place = line_places(line);
      const scan_share share{line, rank, width, line < lines && mine.contains(place.corner) ? length : 0,
                             items};
      scan_tile<threads>(tile.cells() + place.slot + least(rank * items, length), share, op, kind, tree, at,
                         exists, sums.cells());
    }
    block_barrier();
    box_walker<Out, operands>(out, inputs, mine, out_side, out_steps).store(tile.cells());
  }
};

// Scans each line in type T. A line has one axis at most, and there are elements.
template <class T, class In, class Out, class Op>
void scan_lines(auto& call, const detail::lines<In, Out>& work, Op op, const scan_kind<T>& kind) {
  using blocks = scan_lines_blocks<T, In, Out, Op>;
  using tree_type = typename blocks::tree_type;
  constexpr box_tuning tuning = blocks::tuning;
  const auto space = line_then_batch(work);
  box_plan<blocks::operands> plan(space, blocks::inputs, true);
  const int capacity = box_capacity(call, space.size(), tuning.capacity, blocks::threads);
  plan.fit(capacity, least(run_length<In, Out>(), tuning.cut_lines * 2 / 3), tuning.cut_lines);
  plan.lay_out(blocks::threads);

  const int boxes = checked_block_count(call, plan.boxes());
  const int pieces = static_cast<int>(plan.pieces());
  const int groups = boxes / pieces;
  const int lines = plan.lines();
  const int width = static_cast<int>(std::bit_floor(
      static_cast<unsigned>(clamp(blocks::threads / lines, 1, divide_up(plan.line_size(), 3)))));
  // With many groups a piece's predecessors finished long ago, and no wait needs hiding.
  const bool waits = pieces > 1 && groups < 4 * call.processors() && capacity == tuning.capacity;
  blocks body{work.in,
              work.out,
              op,
              kind,
              plan.grid(),
              plan.template side<blocks::inputs>(0, false),
              plan.template side<leaves_of<Out>>(blocks::inputs, true),
              plan.line_places(),
              lines,
              plan.line_size(),
              std::countr_zero(static_cast<unsigned>(width)),
              divisor<int>(groups),
              waits ? tuning.prefetch_boxes : 0,
              tree_type::for_block(pieces, lines, blocks::threads, tuning.prefix_sums),
              nullptr};
  if (pieces > 1) {
    body.tickets = call.counters(1);
    body.tree.posted = call.fresh_board(index_t{groups} * body.tree.nodes() * lines * words_in<T>);
  }
  call.launch(boxes, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
