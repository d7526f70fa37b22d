// Reductions of many lines, each in one launch.
//
// Short lines are staged in boxes (reduce_boxes.h). Longer ones are read in place: a block takes a
// few lines and gives each some threads, arranged so that neighbouring threads read neighbouring memory,
// whether that lies along the lines or across them. Lines too few to fill the card are cut into parts, whose
// results meet in a fixed tree.
#pragma once

#include <surge/kernel/reduce.h>
#include <surge/kernel/reduce_boxes.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Thread t has column t % columns and slot t / columns % slots. A line is a column of one such sheet of
// threads.
struct line_sheet {
  divisor<int> columns;
  divisor<int> slots;
  int lines;  // of a block
};

template <class Reduction, class Line, class Out>
struct reduce_long_blocks {
  using T = typename Reduction::accumulator;
  using Op = decltype(Reduction::op);
  using reading = reduce_reading<T, decltype(std::declval<Reduction>().terms(std::declval<Line>()))>;
  static constexpr line_reduce_tuning tuning = tune_line_reduce(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int operands = leaves_of<Line> + leaves_of<Out>;
  static constexpr int partial_packets = sizeof(T) <= 4 ? 16 : sizeof(T) <= 16 ? 4 : 1;
  static_assert(shape.threads * sizeof(T) < shared_limit,
                "surge: along an axis, accumulators must be under 192 bytes");

  Line first_line;
  Out out;
  Reduction reduction;
  digit_map<index_t, operands> batch;
  index_t lines;
  index_t length;
  line_sheet sheet;
  divisor<int> groups;  // blocks that hold the same part of their lines
  divisor<int>
      bands;  // of groups; blocks go across them, so that results which share a sector meet in the cache
  int band_groups;
  int part_size;
  int parts;
  int fan_in;
  int nodes;  // of one line's tree, but for its root
  cell<T>* partials;
  unsigned* arrivals;

  SURGE_DEVICE void operator()(index_t block) {
    int node = static_cast<int>(block);
    int group = groups.take_digit(node);
    const int band = bands.take_digit(group);
    group += band * band_groups;
    int rest = thread_index();
    const int column = sheet.columns.take_digit(rest);
    const int slot = sheet.slots.take_digit(rest);
    const int in_block = rest * sheet.columns.value() + column;
    const index_t line = index_t{group} * sheet.lines + in_block;
    const bool exists = in_block < sheet.lines && line < lines;
    const box_place<operands> place = batch(exists ? line : 0);

    // Positions count from the part's start, in 32 bits.
    const index_t first = index_t{node} * part_size;
    total<T> result = reduce_line<reading::N, reading::packets>(
        reduction.template terms<unsigned>(shifted(first_line, place.offsets) + first),
        count_within(first, length, part_size), exists, slot);
    if constexpr (Reduction::positional) reduction.term.move_on(result.sum.value, first);

    // The last block to finish among `fan_in` neighbours reduces their results, and so on up the tree.
    index_t level = index_t{group} * nodes;
    SURGE_NO_UNROLL
    for (int count = parts; count > 1; count = divide_up(count, fan_in)) {
      if (exists && slot == 0) partials[(level + node) * sheet.lines + in_block] = result.sum;
      node /= fan_in;
      const index_t eldest = level + node * fan_in;
      const int siblings = least(fan_in, count - node * fan_in);
      if (!is_last_to_arrive(arrivals + eldest, static_cast<unsigned>(siblings))) return;
      const detail::cursor<const T*, 1> results(
          reinterpret_cast<const T*>(partials) + (eldest * sheet.lines + (exists ? in_block : 0)),
          sheet.lines);
      result = reduce_line<1, partial_packets>(results, siblings, exists, slot);
      level += count;
    }
    if (exists && slot == 0)
      write_result(*shifted(out, place.offsets + leaves_of<Line>), reduction.op, reduction.finish, result);
  }

  // The slots of a line reduce in[0, count) into slot 0.
  template <int N, int Packets, class In>
  SURGE_DEVICE total<T> reduce_line(const In& in, int count, bool exists, int slot) {
    const int slots = sheet.slots.value();
    Op& op = reduction.op;
    if constexpr (detail::commutes<Op, T>) {
      const int size = exists ? count : 0;
      return across_slots(reduce_run<T, N, Packets>(in, size, size, slot, slots, op), slot, 1,
                          exists ? least(count / N, slots) : 0);
    } else {
      // Teams take the line in consecutive spans. Only along a line are a team's threads neighbours in a
      // wave.
      const int lanes = sheet.columns.value() == 1 ? least(slots, wave_size) : 1;
      const int span = most(1, divide_up(count, slots * N)) * lanes * N;
      const int first = least(count, slot / lanes * span);
      const int size = exists ? least(span, count - first) : 0;
      return across_slots(reduce_run<T, N, Packets>(in + first, size, span, slot & (lanes - 1), lanes, op),
                          slot, lanes, exists ? divide_up(count, span) * lanes : 0);
    }
  }

  // Reduces the totals of slots 0, spacing, 2 * spacing, ... below `busy`.
  SURGE_DEVICE total<T> across_slots(total<T> mine, int slot, int spacing, int busy) {
    SURGE_SHARED shared_array<T, shape.threads> totals;
    const int slots = sheet.slots.value();
    const int columns = sheet.columns.value();
    if (columns == 1 && spacing == 1 && detail::commutes<Op, T>) {
      spacing = least(slots, wave_size);
      group_reduce(mine.sum, reduction.op, spacing, least(spacing, busy - (slot & -spacing)));
    }
    SURGE_NO_UNROLL
    for (int distance = spacing; distance < slots; distance *= 2) {
      if ((slot & (2 * distance - 1)) == distance) totals[thread_index()] = mine.sum;
      block_barrier();
      if ((slot & (2 * distance - 1)) == 0 && slot + distance < busy) {
        mine.sum = combine(reduction.op, mine.sum.value, totals[thread_index() + distance * columns].value);
      }
    }
    return mine;
  }
};

// How the threads of a block share lines of `length`, where `across` lines lie closer together than a line's
// elements. A thread reads `step` elements at once, and should do so about `steps` times.
inline line_sheet choose_sheet(index_t length, index_t across, int threads, int step, int steps) {
  const int columns = static_cast<int>(across <= threads / 2              ? across
                                       : across > 256 || across % 32 == 0 ? 64
                                                                          : 32);
  const index_t coalescing = least<index_t>(divide_up<index_t>(length, step), divide_up(32, columns));
  auto slots = static_cast<unsigned>(
      clamp<index_t>(most(coalescing, divide_up<index_t>(length, step * steps)), 1, threads / columns));
  if (columns == 1) slots = std::bit_ceil(slots);
  const int sheets = threads / (columns * static_cast<int>(slots));
  if (columns > 1) slots = static_cast<unsigned>(threads / (columns * sheets));
  return {divisor<int>(columns), divisor<int>(static_cast<int>(slots)), sheets * columns};
}

// How many lines lie closer together than a line's elements.
template <class In, class Out>
index_t lines_across(const detail::lines<In, Out>& work) {
  index_t across = 1;
  for (int d = 0; d < work.batch.rank; ++d) {
    const auto& outer = work.batch.axes[d];
    if (outer.spacing(0, work.inputs) < work.line.axes[0].spacing(0, work.inputs)) across *= outer.extent;
  }
  return across;
}

// How many lines apart the nearest two are, beyond `near`, whose results share a sector of memory; else all.
template <class In, class Out>
index_t lines_between_neighbours(const detail::lines<In, Out>& work, index_t near) {
  index_t inside = 1;
  for (int d = 0; d < work.batch.rank; ++d) {
    if (inside > near && std::abs(work.batch.axes[d].strides[work.inputs]) < 8) break;
    inside *= work.batch.axes[d].extent;
  }
  return inside;
}

template <int Rank, class Reduction, class In, class Out>
[[gnu::cold]] void reduce_long_lines(auto& call, const detail::lines<In, Out>& work,
                                     const Reduction& reduction) {
  using T = typename Reduction::accumulator;
  auto first_line = work.line.template sequence<Rank>(work.in);
  using blocks = reduce_long_blocks<Reduction, decltype(first_line), Out>;
  constexpr line_reduce_tuning tuning = blocks::tuning;
  constexpr int max_steps = blocks::reading::tuning.max_steps;
  constexpr int threads = blocks::shape.threads;
  constexpr int step = blocks::reading::N * blocks::reading::packets;
  constexpr int element_bytes = most(1, access<In>::bytes);

  const index_t lines = work.batch.size();
  const index_t length = work.line.size();
  const index_t resident = index_t{call.processors()} * tuning.resident_blocks;
  const index_t resident_steps = divide_up(lines * length, resident * threads * step);
  const auto even_steps =
      static_cast<int>(clamp<index_t>(divide_up<index_t>(resident_steps, 2), 1, tuning.steps));
  const index_t steps =
      clamp<index_t>(divide_up<index_t>(resident_steps, tuning.most_rounds), even_steps, max_steps);
  const line_sheet sheet = choose_sheet(length, lines_across(work), threads, step, even_steps);
  const index_t stride = index_t{sheet.slots.value()} * step;

  const index_t near =
      length > tuning.scatter_length ? lines : tuning.scatter_bytes / (element_bytes * (length + 1));
  const index_t band_groups = divide_up<index_t>(lines_between_neighbours(work, near), sheet.lines);
  const index_t bands = divide_up(lines, band_groups * sheet.lines);
  const index_t groups = bands * band_groups;

  // A line is not cut for the gain of a few round trips, nor in two if the card is full without. Blocks take
  // equally long, so a few over a whole number of rounds would run alone. Results of parts take little
  // scratch.
  index_t parts = divide_up(length, stride * steps);
  const int whole_steps = sheet.columns.value() == 1 ? tuning.steps : 3;
  if (length <= whole_steps * stride || (parts == 2 && groups >= 2 * resident)) parts = 1;
  const bool in_rounds = parts > 2 && groups * parts > resident;
  if (in_rounds) parts = (groups * parts + resident / 2) / resident * resident / groups;
  const index_t most_parts =
      most<index_t>(length * element_bytes / (64 * size_of<T>), (1 << 19) / (lines * size_of<T>));
  parts = most(least(parts, most_parts), divide_up(length, stride * max_steps));
  const index_t unit = in_rounds ? stride / blocks::reading::packets : stride;
  const index_t part_size = most(stride, round_up(divide_up(length, most<index_t>(parts, 1)), unit));
  parts = most<index_t>(1, divide_up(length, part_size));
  const int total_blocks = checked_block_count(call, groups * parts);

  const int fan_in = most(16, sheet.slots.value() * 2 * blocks::partial_packets);
  int nodes = 0;
  for (int count = static_cast<int>(parts); count > 1; count = divide_up(count, fan_in)) nodes += count;
  blocks body{first_line,
              work.out,
              reduction,
              places_in(work.batch),
              lines,
              length,
              sheet,
              divisor<int>(static_cast<int>(groups)),
              divisor<int>(static_cast<int>(bands)),
              static_cast<int>(band_groups),
              static_cast<int>(part_size),
              static_cast<int>(parts),
              fan_in,
              nodes,
              nullptr,
              nullptr};
  if (parts > 1) {
    body.partials = call.template bulk_array<cell<T>>(groups * nodes * sheet.lines);
    body.arrivals = call.counters(groups * nodes);
  }
  call.launch(total_blocks, body);
}

// Reduces each line, which has at most Rank axes. There are lines.
template <int Rank, class Reduction, class In, class Out>
void reduce_lines(auto& call, const detail::lines<In, Out>& work, const Reduction& reduction) {
  if constexpr (Rank > 1) {
    if (work.line.rank > 1) return reduce_long_lines<Rank>(call, work, reduction);
  }
  if constexpr (sizeof(detail::source_value_t<In>) <= 64) {
    constexpr line_reduce_tuning tuning = tune_line_reduce(size_of<typename Reduction::accumulator>);
    const index_t length = work.line.size();
    const index_t across = lines_across(work);
    const index_t bytes = length * size_of<detail::source_value_t<In>>;
    // Rows of 256, 512, ... bytes give their threads whole batches of loads.
    const bool fills_loads = across == 1 && bytes >= 256 && std::has_single_bit(static_cast<word64>(bytes));
    const bool is_narrow_row = across == 1 && sizeof(detail::source_value_t<In>) < 4;
    const int short_bytes = is_narrow_row ? tuning.short_narrow_bytes : tuning.short_bytes;
    if (length * work.batch.size() > index_t{tuning.boxed_elements} * call.processors() &&
        (length <= tuning.short_length || (bytes * across <= short_bytes && !fills_loads)))
      return reduce_boxes(call, work, reduction);
  }
  reduce_long_lines<1>(call, work, reduction);
}

}  // namespace kernel
SURGE_NAMESPACE_END
