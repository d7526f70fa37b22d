// Scans and reductions of the runs of equal keys, in one pass. Each thread scans its own stretch of a staged
// tile, restarting at each run's head. What crosses threads and tiles is the total since the last head, which
// then completes the elements before the thread's first head.
#pragma once

#include <surge/kernel/index_result.h>
#include <surge/kernel/neighbours.h>
#include <surge/kernel/scan.h>
#include <surge/kernel/stretch.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// `results` is where the values go and, for a reduction, the keys and their number; for an exclusive scan it
// has the init.
template <by_key Kind, class Key, class T, class Keys, class Values, class Results, class Same, class Op>
struct run_blocks_by_key {
  static constexpr bool reduces = Kind == by_key::reduce;
  using within_tile = open_run<T, int>;
  using carry = open_run<T, std::conditional_t<reduces, index_t, int>>;
  static constexpr staged_tuning tuning =
      tune_runs(reduces ? size_of<Key> + size_of<T> + 2 : most(size_of<Key>, size_of<T>));
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = tuning.capacity;
  static constexpr int max_levels = 7;
  static_assert(capacity >= 1,
                "surge: these elements are too large for shared memory; use their indices instead");

  // A scan needs its keys only to find the heads, so the values then take their place, and tiles are longer.
  struct side_by_side {
    staged_tile<Key, capacity> keys;
    staged_tile<T, capacity> values;
  };
  union in_turn {
    staged_tile<Key, capacity> keys;
    staged_tile<T, capacity> values;
  };

  Keys keys;
  Values values;
  Results results;
  Same same;
  Op op;
  index_t count;
  int items;
  int tile_size;
  index_t lookahead;
  halos<Key> halo;
  prefix_tree<carry, 1> tree;
  unsigned* tickets;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED std::conditional_t<reduces, side_by_side, in_turn> staged;
    const int thread = thread_index();
    prefetch_tile(block * tile_size + lookahead);
    const int tile =
        tree.tiles > 1 ? static_cast<int>(block_ticket(tickets, static_cast<unsigned>(tree.tiles))) : 0;
    const index_t first = index_t{tile} * tile_size;
    const int size = count_within(first, count, tile_size);
    cell<Key>* const tile_keys = staged.keys.template stage<threads>(keys + first, size);
    cell<T>* tile_values = nullptr;
    if constexpr (reduces) tile_values = staged.values.template stage<threads>(values + first, size);
    cell<Key> before;
    if (thread == 0) before = halo.before(keys, tile, first);
    finish_shared_copies();
    block_barrier();

    const int mine = least(thread * items, size);
    const int held = least(items, size - mine);
    unsigned heads = 0;
    if (held > 0) {
      if (thread > 0) before = tile_keys[mine - 1];
      heads = find_heads(tile_keys + mine, held, before, first + mine == 0);
    }
    if constexpr (!reduces) {
      block_barrier();
      tile_values = staged.values.template stage<threads>(values + first, size);
      finish_shared_copies();
      block_barrier();
    }
    cell<T>* const stretch = tile_values + mine;
    cell<within_tile> own;
    if (held > 0)
      own = within_tile{scan_own(stretch, held, heads), reduces ? count_lanes(heads) : heads != 0};

    across_heads<Op, reduces> across{op};
    const int busy = divide_up(size, items);
    const total<within_tile> threads_before = block_prefix<threads>(own, across, threads, busy);
    cell<carry> whole;
    if (thread == busy - 1) {
      total<within_tile> through = threads_before;
      through.append(across, own.value);
      whole = carry{through.sum.value.sum, through.sum.value.heads};
      if (tree.levels > 0) tree.post({0, 1, tile}, 0, whole);
    }

    if constexpr (reduces) {
      // Only the tile's first head needs the tiles before, so the rest is done while they finish.
      SURGE_SHARED std::uint16_t head_places[capacity];
      SURGE_SHARED int tile_heads;
      if (held > 0 && threads_before.exists)
        complete_stretch<Kind>(stretch, held, heads, op, threads_before.sum.value.sum);
      int rank = threads_before.exists ? threads_before.sum.value.heads : 0;
      for (; heads != 0; heads &= heads - 1)
        head_places[rank++] = static_cast<std::uint16_t>(mine + lowest_bit(heads));
      if (thread == busy - 1) tile_heads = rank;
      total<carry> prefix = tiles_before(tile, across);

      // A head has its own key, and the total of the run before it.
      const index_t runs_before = prefix.exists ? prefix.sum.value.heads : 0;
      for (int i = thread; i < tile_heads; i += threads) {
        const int place = head_places[i];
        if (i == 0 && prefix.exists) complete_head(tile_values, place, op, prefix.sum.value.sum);
        store_at(results.keys, runs_before + i, tile_keys[place].value);
        if (runs_before + i > 0) store_at(results.values, runs_before + i - 1, tile_values[place].value);
      }
      if (thread == busy - 1 && tile == tree.tiles - 1) {
        prefix.append(across, whole.value);
        assign(results.values[prefix.sum.value.heads - 1], prefix.sum.value.sum);
        results.count.write(prefix.sum.value.heads);
      }
    } else {
      total<carry> prefix = tiles_before(tile, across);
      if (threads_before.exists) prefix.append(across, threads_before.sum.value);
      if (held > 0 && prefix.exists) complete_stretch<Kind>(stretch, held, heads, op, prefix.sum.value.sum);
      block_barrier();
      stage_out<threads>(tile_values, results.values + first, size);
    }
  }

 private:
  // All threads call it, and it is a barrier.
  SURGE_DEVICE total<carry> tiles_before(int tile, across_heads<Op, reduces>& across) const {
    SURGE_SHARED shared_array<carry, max_levels> sums;
    total<carry> prefix;
    tree.template exchange<threads>({0, 1, tile}, across, [](int /*line*/) { return true; }, sums.cells());
    tree.append_prefix({0, 1, tile}, 0, across, sums.cells(), prefix);
    return prefix;
  }

  SURGE_DEVICE void prefetch_tile(index_t place) const {
    const index_t first = least(place, count);
    prefetch_run<threads>(keys + first, count_within(first, count, tile_size));
    prefetch_run<threads>(values + first, count_within(first, count, tile_size));
  }

  SURGE_DEVICE unsigned find_heads(const cell<Key>* stretch, int held, cell<Key> before, bool starts) {
    cell<Key> key = stretch[0];
    unsigned heads = starts || !same(before.value, key.value);
    SURGE_UNROLL_4
    for (int k = 1; k < held; ++k) {
      before = key;
      key = stretch[k];
      heads |= unsigned{!same(before.value, key.value)} << k;
    }
    return heads;
  }

  SURGE_DEVICE T scan_own(cell<T>* stretch, int held, unsigned heads) {
    if constexpr (Kind == by_key::exclusive) {
      return scan_stretch<Kind>(stretch, held, heads, op, results.init);
    } else {
      return scan_stretch<Kind>(stretch, held, heads, op);
    }
  }
};

template <class Out, class Init>
struct scan_results {
  Out values;
  Init init;
};

template <class KeysOut, class ValuesOut>
struct run_results {
  KeysOut keys;
  ValuesOut values;
  index_result count;
};

// There are elements. A scan may overwrite its keys if it says so; a reduction always may, since the key
// before a tile is overwritten only by itself or by tiles that wait for this one.
template <by_key Kind, class Key, class T, class Keys, class Values, class Results, class Same, class Op>
void over_runs(auto& call, Keys keys, Values values, index_t count, Results results, Same same, Op op,
               [[maybe_unused]] bool overwrites_keys = false) {
  using blocks = run_blocks_by_key<Kind, Key, T, Keys, Values, Results, Same, Op>;
  using carry = typename blocks::carry;
  const int items = blocks::tuning.items_for(count, call.processors());
  const int tile_size = least(blocks::capacity, items * blocks::threads);
  const int tiles = checked_block_count(call, divide_up<index_t>(count, tile_size));
  // A scan prefetches its own tile, whose values it reads later than its keys.
  const index_t lookahead = blocks::reduces && tile_size == blocks::capacity
                                ? tune_scan(size_of<T>).prefetch_bytes / (size_of<Key> + size_of<T>)
                                : 0;
  blocks body{keys,
              values,
              results,
              same,
              op,
              count,
              items,
              tile_size,
              lookahead,
              {},
              prefix_tree<carry, 1>::for_block(tiles, 1, blocks::threads, blocks::max_levels),
              nullptr};
  if constexpr (Kind != by_key::reduce) {
    if (overwrites_keys) body.halo.save(call, keys, tile_size, tiles);
  }
  if (tiles > 1) {
    body.tickets = call.counters(1);
    body.tree.posted = call.fresh_board(body.tree.nodes() * words_in<carry>);
  }
  call.launch(tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
