// Scan in one pass. A block stages a tile in shared memory, where each thread owns a run of neighbouring
// elements; prefix_tree supplies the total of the tiles before it.
#pragma once

#include <optional>

#include <surge/backend/divisor.h>
#include <surge/backend/tuning.h>
#include <surge/kernel/prefix_tree.h>
#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Which scan to run. It is data, so that all kinds share one kernel. An exclusive scan has an init.
template <class T>
struct scan_kind {
  total<T> init;
  bool exclusive;

  scan_kind(const std::optional<T>& start, bool is_exclusive) : exclusive(is_exclusive) {
    if (start) init.sum = *start;
    init.exists = start.has_value();
  }
};

// One thread's part in the scan of a staged tile.
struct scan_share {
  int line;  // among the tile's lines
  int rank;  // among the `width` neighbouring threads that share the line
  int width;
  int length;  // of the line's piece in this tile; 0 if there is no such line
  int items;   // a thread
};

// Replaces run[0, count) by its scan, continued from `prefix`.
template <class T, class Op>
SURGE_DEVICE void scan_run(cell<T>* run, int count, Op& op, const total<T>& prefix, bool exclusive) {
  if (count == 0) return;
  // Floats restart from the run's first element, so that a large prefix is rounded into each result only
  // once.
  constexpr bool restarts = std::is_floating_point_v<T>;
  const bool adds_prefix = restarts && prefix.exists;
  cell<T> running = run[0];
  if (!restarts && prefix.exists) running = combine(op, prefix.sum.value, running.value);
  const auto result = [&] {
    return adds_prefix ? combine(op, prefix.sum.value, running.value) : running.value;
  };
  if (exclusive) run[0] = prefix.sum;
  cell<T>* const results = run + exclusive;

  // The compiler cannot move a load ahead of a store, so several elements are read before any is written.
  int k = 1;
  const auto advance = [&]<int Count>(std::integral_constant<int, Count>) {
    SURGE_NO_UNROLL
    for (; k + Count <= count; k += Count) {
      cell<T> elements[Count];
      SURGE_UNROLL
      for (int i = 0; i < Count; ++i) elements[i] = run[k + i];
      SURGE_UNROLL
      for (int i = 0; i < Count; ++i) {
        results[k + i - 1] = result();
        running = combine(op, running.value, elements[i].value);
      }
    }
  };
  if constexpr (sizeof(T) <= 16) advance(std::integral_constant<int, 4>{});
  advance(std::integral_constant<int, 1>{});
  if (!exclusive) run[count - 1] = result();
}

// Scans the staged tile in place. `run` is this thread's first element; `sums` has room for lines * levels.
template <int Threads, class T, class Op, class Tree, class Exists>
SURGE_DEVICE void scan_tile(cell<T>* run, const scan_share& share, Op& op, const scan_kind<T>& kind,
                            const Tree& tree, const typename Tree::place& at, Exists exists, cell<T>* sums) {
  const int count = clamp(share.length - share.rank * share.items, 0, share.items);
  total<T> prefix = kind.init;
  const int busy = divide_up(share.length, share.items);
  cell<T> sum;
  if (count > 0) sum = run[0];
  SURGE_UNROLL_4
  for (int k = 1; k < count; ++k) sum = combine(op, sum.value, run[k].value);
  const total<T> threads_before = block_prefix<Threads>(sum, op, share.width, busy);
  if (tree.sums > 0) {
    if (share.rank == busy - 1) {
      total<T> whole = threads_before;
      whole.append(op, sum.value);
      tree.post(at, share.line, whole.sum);
    }
    tree.template exchange<Threads>(at, op, exists, sums);
    if (count > 0) tree.append_prefix(at, share.line, op, sums, prefix);
  }
  if (threads_before.exists) prefix.append(op, threads_before.sum.value);
  scan_run(run, count, op, prefix, kind.exclusive);
}

// Rows that lie end to end in memory. A tile is a few whole rows, or a piece of one.
template <class T, class In, class Out, class Op>
struct scan_blocks {
  static constexpr scan_tuning tuning = tune_scan(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = tuning.capacity;
  static constexpr int N = staged_packet_size<T, In>;
  static constexpr int fetched = fetched_bytes<N, In>;
  // Packets of several sequences, as from a zip, keep memory busy with no help from prefetching.
  static constexpr bool prefetches = fetched < 32;
  // More bytes in flight a thread would not stay in registers.
  static constexpr int batch_size =
      clamp((prefetches ? 96 : 128) / fetched, 1, least(12, divide_up(capacity, threads* N)));
  static_assert(capacity >= 1,
                "surge: a scan's elements must fit in shared memory; scan their indices instead");

  In in;
  Out out;
  Op op;
  scan_kind<T> kind;
  index_t count;
  index_t group_size;  // the rows of a tile, or the row of which it is a piece
  divisor<int> pieces;
  int tiles;
  int tile_size;
  int line_size;
  int width_bits;
  int items;
  index_t lookahead;
  prefix_tree<T, 1> tree;
  unsigned* tickets;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, capacity + N - 1> room;
    SURGE_SHARED shared_array<T, prefix_sums> sums;
    const int thread = thread_index();
    int group = static_cast<int>(block);
    int piece = pieces.take_digit(group);

    if (prefetches && lookahead > 0) {
      const index_t ahead = least(count, group * group_size + index_t{piece} * tile_size + lookahead);
      prefetch_run<threads>(in + ahead, count_within(ahead, count, tile_size));
    }
    if (tree.sums > 0) {
      group = static_cast<int>(block_ticket(tickets, static_cast<unsigned>(tiles)));
      piece = pieces.take_digit(group);
      tree.prepare({index_t{group} * tree.nodes(), 1, piece});
    }
    const index_t first = group * group_size + index_t{piece} * tile_size;
    const int size = count_within(first, least(count, (group + index_t{1}) * group_size), tile_size);
    cell<T>* const tile = room.cells() + staging_shift<T>(in + first);
    stage_in<threads, batch_size>(in + first, tile, size);
    block_barrier();

    const int rank = thread & ((1 << width_bits) - 1);
    const int line_first = least((thread >> width_bits) * line_size, size);
    const int length = least(line_size, size - line_first);
    scan_tile<threads>(
        tile + (line_first + least(rank * items, length)), {0, rank, 1 << width_bits, length, items}, op,
        kind, tree, {index_t{group} * tree.nodes(), 1, piece}, [](int /*line*/) { return true; },
        sums.cells());
    block_barrier();
    stage_out<threads>(tile, out + first, size);
  }
};

// Whether rows of this length fill tiles while each has a wave of its own.
template <class T>
constexpr bool scans_as_rows(index_t length) {
  constexpr scan_tuning tuning = tune_scan(size_of<T>);
  return length * (tuning.shape.threads / min_wave_size) * 3 >= tuning.capacity;
}

// Scans `rows` consecutive rows of `length` elements in type T. There are elements.
template <class T, class In, class Out, class Op>
void scan(auto& call, In in, Out out, index_t length, index_t rows, Op op, const scan_kind<T>& kind) {
  using blocks = scan_blocks<T, In, Out, Op>;
  constexpr int threads = blocks::threads;
  const index_t count = rows * length;

  // Short inputs take small tiles, to spread over the card, but a row is not cut if it is nearly one tile.
  const index_t spread =
      most<index_t>(7, divide_up(count, index_t{threads} * call.processors()) | 1) * threads;
  const index_t room =
      least<index_t>(blocks::capacity, length <= 16 * threads ? most(spread, length) : spread);
  const int pieces = checked_block_count(call, divide_up(length, room));
  const int tile_rows =
      static_cast<int>(clamp<index_t>(least(room / length, rows), 1, threads / min_wave_size));
  const int line_size = static_cast<int>(
      pieces == 1 ? length : least(room, round_up<index_t>(divide_up<index_t>(length, pieces), 32)));
  const int width = static_cast<int>(std::bit_floor(static_cast<unsigned>(threads / tile_rows)));
  const int tiles = checked_block_count(call, divide_up<index_t>(rows, tile_rows) * pieces);

  const index_t lookahead =
      room == blocks::capacity ? blocks::tuning.prefetch_bytes / most(1, access<In>::bytes) : 0;
  blocks body{in,
              out,
              op,
              kind,
              count,
              tile_rows * length,
              divisor<int>(pieces),
              tiles,
              tile_rows * line_size,
              line_size,
              std::countr_zero(static_cast<unsigned>(width)),
              items_for<T>(line_size, width),
              lookahead,
              prefix_tree<T, 1>::for_block(pieces, 1, threads),
              nullptr};
  if (pieces > 1) {
    body.tickets = call.counters(1);
    body.tree.posted = call.fresh_board(body.tree.words(rows));
  }
  call.launch(tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
