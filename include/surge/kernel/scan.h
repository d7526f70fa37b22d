// Scan in one pass. A block stages a tile in shared memory, where each thread owns a run of neighbouring
// elements; prefix_tree supplies the total of the tiles before it.
#pragma once

#include <optional>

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
  if (share.width > 1 || tree.levels > 0) {
    const int busy = divide_up(share.length, share.items);
    cell<T> sum;
    if (count > 0) sum = run[0];
    SURGE_UNROLL_4
    for (int k = 1; k < count; ++k) sum = combine(op, sum.value, run[k].value);
    const total<T> threads_before = block_prefix<Threads>(sum, op, share.width, busy);
    if (tree.levels > 0) {
      if (share.rank == busy - 1) {
        total<T> whole = threads_before;
        whole.append(op, sum.value);
        tree.post(at, share.line, whole.sum);
      }
      tree.template exchange<Threads>(at, op, exists, sums);
      if (count > 0) tree.append_prefix(at, share.line, op, sums, prefix);
    }
    if (threads_before.exists) prefix.append(op, threads_before.sum.value);
  }
  scan_run(run, count, op, prefix, kind.exclusive);
}

template <class T, class In, class Out, class Op>
struct scan_blocks {
  static constexpr scan_tuning tuning = tune_scan(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = tuning.capacity;
  static constexpr int batch_size = least(12, divide_up(capacity, threads* staged_packet_size<T, In>));
  static constexpr int max_levels = 7;
  static_assert(capacity >= 1,
                "surge: a scan's elements must fit in shared memory; scan their indices instead");

  In in;
  Out out;
  Op op;
  scan_kind<T> kind;
  index_t count;
  int items;
  int tile_size;
  index_t lookahead;
  prefix_tree<T, 1> tree;
  unsigned* tickets;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, capacity> tile;
    SURGE_SHARED shared_array<T, max_levels> sums;
    const int thread = thread_index();

    // Memory keeps streaming into the cache for later blocks while this one waits.
    if constexpr (access<In>::bytes > 0) {
      constexpr int step = 128 / access<In>::bytes;
      const index_t ahead = block * tile_size + lookahead;
      const int size = lookahead == 0 ? 0 : count_within(ahead, count, tile_size);
      SURGE_NO_UNROLL
      for (int i = thread * step; i < size; i += threads * step) access<In>::prefetch(in, ahead + i);
    }

    const int index =
        tree.levels == 0 ? 0 : static_cast<int>(block_ticket(tickets, static_cast<unsigned>(tree.tiles)));
    const index_t first = index_t{index} * tile_size;
    const int size = count_within(first, count, tile_size);
    stage_in<threads, batch_size>(in + first, tile.cells(), size);
    block_barrier();
    scan_tile<threads>(
        tile.cells() + least(thread * items, size), {0, thread, threads, size, items}, op, kind, tree,
        {0, 1, index}, [](int /*line*/) { return true; }, sums.cells());
    block_barrier();
    stage_out<threads>(tile.cells(), out + first, size);
  }
};

// Scans in[0, count) to out in type T. `count` is positive.
template <class T, class In, class Out, class Op>
void scan(auto& call, In in, Out out, index_t count, Op op, const scan_kind<T>& kind) {
  using blocks = scan_blocks<T, In, Out, Op>;
  // Short inputs take small tiles, to spread over the card; one tile needs no exchange at all.
  const index_t spread = divide_up<index_t>(count, index_t{blocks::threads} * call.processors());
  const index_t wanted =
      count <= 16 * blocks::threads ? divide_up<index_t>(count, blocks::threads) : most<index_t>(spread, 7);
  const int items = static_cast<int>(least<index_t>(wanted | 1, blocks::tuning.items));
  const int tile_size = least(items * blocks::threads, blocks::capacity);
  const int tiles = checked_block_count(call, divide_up<index_t>(count, tile_size));
  blocks body{in,
              out,
              op,
              kind,
              count,
              items,
              tile_size,
              blocks::tuning.prefetch_bytes / most(1, access<In>::bytes),
              prefix_tree<T, 1>::for_block(tiles, 1, blocks::threads, blocks::max_levels),
              nullptr};
  if (tiles > 1) {
    body.tickets = call.counters(1);
    body.tree.posted = call.fresh_board(index_t{body.tree.nodes()} * words_in<T>);
  }
  call.launch(tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
