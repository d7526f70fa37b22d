// Scans of many lines, in one of three ways. Long rows that lie end to end go to the flat scan. Lines that
// lie side by side, if they are enough to fill the card and too long for wide boxes, take a thread each. All
// others pass through boxes, which hold whole lines if they can and otherwise a piece of each of a few;
// shared memory puts a line's elements next to each other either way, so the flat scan's code does the rest.
#pragma once

#include <surge/kernel/box.h>
#include <surge/kernel/scan.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class T, class In, class Out, class Op>
struct scan_lines_blocks {
  static constexpr int inputs = leaves_of<In>;
  static constexpr int operands = inputs + leaves_of<Out>;
  static constexpr box_tuning tuning = tune_scan_box(size_of<T>);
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
  box_side<leaves_of<Out>> line_side;
  digit_map<int, 1> line_places;
  int lines;      // in a box
  int line_size;  // likewise
  int width_bits;
  int items;
  divisor<int> groups;  // boxes that hold the same piece of their lines
  int unbroken_size;    // of a box, if it is one run of memory and worth prefetching
  tree_type tree;
  unsigned* tickets;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, tuning.capacity> tile;
    SURGE_SHARED shared_array<T, tuning.prefix_sums> sums;
    const int boxes = groups.value() * tree.tiles;
    int number = static_cast<int>(block);
    if (unbroken_size > 0 && number + tuning.prefetch_boxes + 1 < boxes) {
      prefetch_run<threads>(shifted(in, grid.origins(number + tuning.prefetch_boxes).offsets), unbroken_size);
    }
    if (tree.sums > 0) {
      number = static_cast<int>(block_ticket(tickets, static_cast<unsigned>(boxes)));
      tree.prepare(place_of(number));
    }
    const box<operands> mine(grid, number);
    box_walker<In, operands>(in, 0, mine, in_side).load(tile.cells());
    block_barrier();

    const int length = mine.line_size(line_size == 1);
    if (width_bits == 0 && tree.sums == 0) {
      box_walker<Out, operands>(out, inputs, mine, line_side)
          .template each<false>(tile.cells(), [&](cell<T>* line, const Out& /*to*/) {
            scan_run(line, length, op, kind.init, kind.exclusive);
          });
    } else {
      scan_together(mine, number, length, tile.cells(), sums.cells());
    }
    block_barrier();
    box_walker<Out, operands>(out, inputs, mine, out_side).store(tile.cells());
  }

  SURGE_DEVICE typename tree_type::place place_of(int number) const {
    const int group = groups.take_digit(number);
    return {index_t{group} * tree.nodes() * lines, lines, number};
  }

  // For boxes with a thread or more for each line.
  SURGE_DEVICE void scan_together(const box<operands>& mine, int number, int length, cell<T>* tile,
                                  cell<T>* sums) {
    const auto exists = [&](int line) { return mine.contains(line_places(line).corner); };
    const int width = 1 << width_bits;
    const int rank = thread_index() & (width - 1);
    const int line = thread_index() >> width_bits;
    const box_place<1> place = line_places(line);
    const scan_share share{line, rank, width, line < lines && mine.contains(place.corner) ? length : 0,
                           items};
    scan_tile<threads>(tile + place.slot + least(rank * items, length), share, op, kind, tree,
                       place_of(number), exists, sums);
  }
};

template <class T, class In, class Out, class Op>
[[gnu::cold]] void scan_boxes(auto& call, const detail::lines<In, Out>& work, Op op,
                              const scan_kind<T>& kind) {
  using blocks = scan_lines_blocks<T, In, Out, Op>;
  using tree_type = typename blocks::tree_type;
  constexpr box_tuning tuning = blocks::tuning;
  const auto space = line_then_batch(work);
  box_plan<blocks::operands> plan(space, blocks::inputs, true);
  const int capacity = box_capacity(call, space.size(), tuning.capacity, blocks::threads);
  plan.fit(capacity, tuning.cut_lines);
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
              plan.template side<leaves_of<Out>>(blocks::inputs, true, true),
              plan.line_places(),
              lines,
              plan.line_size(),
              std::countr_zero(static_cast<unsigned>(width)),
              items_for<T>(plan.line_size(), width),
              divisor<int>(groups),
              waits && plan.input_is_unbroken() ? lines * plan.line_size() : 0,
              tree_type::for_block(pieces, lines, blocks::threads, tuning.prefix_sums),
              nullptr};
  if (pieces > 1) {
    body.tickets = call.counters(1);
    body.tree.posted = call.fresh_board(body.tree.words(index_t{groups} * lines));
  }
  call.launch(boxes, body);
}

template <class T, class In, class Out, class Op>
struct scan_columns_blocks {
  static constexpr int inputs = leaves_of<In>;
  static constexpr int operands = inputs + leaves_of<Out>;
  static constexpr column_scan_tuning tuning = tune_column_scan(most(size_of<T>, inputs* access<In>::bytes));
  static constexpr launch_shape shape = tuning.shape;

  In in;
  Out out;
  Op op;
  scan_kind<T> kind;
  index_t lines;
  int length;
  index_t strides[operands];
  digit_map<index_t, operands> places;

  SURGE_DEVICE void operator()(index_t block) {
    constexpr int loads = tuning.loads;
    const index_t line = block * shape.threads + thread_index();
    const box_place<operands> place = places(least(line, lines - 1));
    In from = shifted(in, place.offsets);
    Out to = shifted(out, place.offsets + inputs);
    total<T> prefix = kind.init;
    SURGE_NO_UNROLL
    for (int left = length; left > 0; left -= loads) {
      const int valid = line < lines ? left : 0;
      strided_batch<loads, In> elements(from, strides, valid);
      block_barrier();  // waves that share a cache line write it together
      total<T> run;     // restarts, so that the prefix is rounded into each result once
      cell<T> before = prefix.sum;
      SURGE_UNROLL
      for (int i = 0; i < loads; ++i) {
        if (i >= valid) continue;
        run.append(op, convert<T>(elements(i)));
        total<T> through = prefix;
        through.append(op, run.sum.value);
        if (!kind.exclusive) before = through.sum;
        store_at(to, 0, before.value);
        before = through.sum;
        to = shifted(to, strides + inputs);
      }
      prefix = {before, true};
    }
  }
};

// Scans each line in type T. A line has one axis at most, and there are elements.
template <class T, class In, class Out, class Op>
void scan_lines(auto& call, const detail::lines<In, Out>& work, Op op, const scan_kind<T>& kind) {
  using columns = scan_columns_blocks<T, In, Out, Op>;
  const auto& along = work.line.axes[0];
  const index_t lines = work.batch.size();
  const bool end_to_end = work.line.is_contiguous() &&
                          (lines == 1 || (work.batch.rank == 1 && along.is_continued_by(work.batch.axes[0])));
  if (end_to_end && (lines == 1 || (along.extent > 1 && scans_as_rows<T>(along.extent)))) {
    return kernel::scan(call, work.in, work.out, along.extent, lines, op, kind);
  }
  if (!work.batch.has_runs_of(256) || along.extent < columns::tuning.min_length ||
      along.extent > columns::tuning.max_length ||
      lines < index_t{columns::tuning.lines_per_processor} * call.processors()) {
    return scan_boxes(call, work, op, kind);
  }
  columns body{work.in, work.out, op, kind, lines, static_cast<int>(along.extent), {}, places_in(work.batch)};
  for (int k = 0; k < columns::operands; ++k) body.strides[k] = along.strides[k];
  call.launch(divide_up<index_t>(lines, columns::shape.threads), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
