// Scans and reductions of the runs of equal keys, in one pass. Each wave scans its stretch of a tile row by
// row, restarting at each run's head, and leaves in shared memory what it will write: a scan's results, or a
// reduction's keys and totals. What crosses waves and tiles is the total since the last head, which then
// completes what comes before the wave's first head.
#pragma once

#include <surge/kernel/index_result.h>
#include <surge/kernel/neighbours.h>
#include <surge/kernel/rows.h>
#include <surge/kernel/stretch.h>
#include <surge/kernel/tile_order.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// `results` is where the values go and, for a reduction, the keys and their number; for an exclusive scan it
// has the init.
template <by_key Kind, class Key, class T, class Keys, class Values, class Results, class Same, class Op>
struct run_blocks_by_key {
  static constexpr bool reduces = Kind == by_key::reduce;
  using carry = open_run<T, std::conditional_t<reduces, index_t, int>>;
  static constexpr int key_bytes = most(size_of<Key>, access<Keys>::bytes);
  static constexpr int value_bytes = most(size_of<T>, access<Values>::bytes);
  static constexpr int N = packet_size(most(key_bytes, value_bytes));
  static constexpr wave_tuning tuning =
      tune_runs(size_of<T> + (reduces ? size_of<Key> : 0), key_bytes + value_bytes, N, !reduces);
  static constexpr launch_shape shape = tuning.shape;
  static_assert(tuning.capacity >= 1,
                "surge: these elements are too large for shared memory; use their indices instead");

  Keys keys;
  Values values;
  Results results;
  Same same;
  Op op;
  tile_order<carry, shape.threads, N> order;
  halos<Key> halo = {};

  // What a wave knows of its stretch so far. Only its first lane has the last key and the open total.
  struct progress {
    cell<Key>* keys;
    cell<T>* values;
    bool starts_all;
    cell<Key> last_key = {};
    cell<T> open = {};
    int first_head = -1;
    int heads = 0;  // a scan does not count past one
  };

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, tuning.capacity> value_room;
    if constexpr (reduces) {
      order.prefetch(keys, block);
      order.prefetch(values, block);
    }
    wave_stretch mine = order.take_tile();
    progress wave{nullptr, value_room.cells() + mine.start, mine.first == 0};
    if constexpr (reduces) {
      SURGE_SHARED shared_array<Key, tuning.capacity> key_room;
      wave.keys = key_room.cells() + mine.start;
    }
    if (mine.first > 0 && mine.length > 0)
      wave.last_key = halo.before(keys, mine.start == 0 ? mine.tile : 0, mine.first);
    each_row<Key, T, N, tuning.rows>(
        keys + mine.first, values + mine.first, mine.length,
        [&](auto at, auto& own_keys, auto& own) { scan_row(wave, at, own_keys, own); });

    across_heads<Op, reduces> across{op};
    const carry own{wave.open.value, wave.heads};
    total<carry> prefix = order.before(own, across);
    mine = order.stretch();
    if (mine.length == 0) return;
    if constexpr (reduces) {
      write_runs(wave, prefix);
      if (!mine.ends_all || lane_index() > 0) return;
      prefix.append(across, own);
      assign(results.values[prefix.sum.value.heads - 1], prefix.sum.value.sum);
      results.count.write(prefix.sum.value.heads);
    } else {
      complete(wave.values, wave.heads > 0 ? wave.first_head : mine.length, prefix.sum.value.sum);
      stage_out<wave_size>(wave.values, results.values + mine.first, mine.length);
    }
  }

 private:
  // A lane goes through its packet twice: for its total since the last head, and with that of those before.
  template <int Size>
  SURGE_DEVICE void scan_row(progress& wave, row<Size> at, fetched_packet<Key, Size>& own_keys,
                             fetched_packet<T, Size>& own) {
    const int lane = lane_index();
    const unsigned heads =
        at.changes(own_keys, wave.last_key, wave.starts_all, [&](Key& a, Key& b) { return !same(a, b); });
    const lane_mask with_heads = lanes_where(heads != 0);
    const auto advance = [&](cell<T>& running, int k, bool continues) {
      const bool is_head = (heads >> k & 1) != 0;
      if constexpr (Kind == by_key::exclusive) {
        if (is_head) running = results.init;
      }
      if (is_head ? Kind == by_key::exclusive : k > 0 || continues) {
        running = combine(op, running.value, own[k]);
      } else {
        running = own[k];
      }
    };

    cell<T> running = wave.open;
    int reach = 0;
    if (at.is_mine()) {
      SURGE_UNROLL
      for (int k = 0; k < Size; ++k) advance(running, k, lane == 0 && at.first > 0);
      if (heads == 0) reach = lane + 1 - bits_in((with_heads & lanes_before()) | 1);
    }
    scan_lanes(running, op, wave_size, reach);
    running = at.pass_on(running.value, wave.open);

    if (wave.heads == 0 && with_heads != 0) {
      const auto own_first = static_cast<unsigned>(at.place() + lowest_bit(heads));
      wave.first_head = static_cast<int>(shuffle_word(own_first, lowest_bit(with_heads)));
      wave.heads = reduces ? 0 : 1;
    }
    if constexpr (reduces) {
      if (with_heads == 0) return;
      int rank = at.rank(heads, wave.heads);
      if (heads == 0) return;
      SURGE_UNROLL
      for (int k = 0; k < Size; ++k) {
        if ((heads >> k & 1) != 0) wave.keys[rank] = own_keys[k], wave.values[rank++] = running;
        if (k + 1 < Size) advance(running, k, at.place() > 0);
      }
    } else if (at.is_mine()) {
      packet<T, Size> scanned;
      SURGE_UNROLL
      for (int k = 0; k < Size; ++k) {
        if constexpr (Kind == by_key::exclusive) {
          scanned.items[k] = running;
          if ((heads >> k & 1) != 0) scanned.items[k] = results.init;
        }
        advance(running, k, at.place() > 0);
        if constexpr (Kind == by_key::inclusive) scanned.items[k] = running;
      }
      store_staged<Size>(wave.values + at.place(), scanned);
    }
  }

  // A head has its own key, and the total of the run before it.
  SURGE_DEVICE void write_runs(const progress& wave, const total<carry>& prefix) {
    if (wave.heads == 0) return;
    if (prefix.exists && lane_index() == 0) {
      if (wave.first_head == 0) {
        wave.values[0] = prefix.sum.value.sum;
      } else {
        wave.values[0] = combine(op, prefix.sum.value.sum, wave.values[0].value);
      }
    }
    wave_barrier();
    const index_t rank = prefix.exists ? prefix.sum.value.heads : 0;
    const int skipped = !prefix.exists;
    stage_out<wave_size>(wave.keys, results.keys + rank, wave.heads);
    stage_out<wave_size>(wave.values + skipped, results.values + (rank + skipped - 1), wave.heads - skipped);
  }

  // Brings the prefix into the first `open` results. An exclusive scan's first has nothing else.
  SURGE_DEVICE void complete(cell<T>* scanned, int open, const T& prefix) {
    const auto bring_in = [&](cell<T>& result, int place, const T& own) {
      if (Kind == by_key::exclusive && place == 0) {
        result = prefix;
      } else {
        result = combine(op, prefix, own);
      }
    };
    SURGE_NO_UNROLL
    for (int i = lane_index() * N; i + N <= open; i += wave_size * N) {
      auto own = load_staged<N>(scanned + i);
      packet<T, N> completed;
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) bring_in(completed.items[k], k == 0 ? i : 1, own[k]);
      store_staged<N>(scanned + i, completed);
    }
    if (const int i = open / N * N + lane_index(); N > 1 && i < open)
      bring_in(scanned[i], i, scanned[i].value);
    wave_barrier();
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
  blocks body{keys, values, results, same, op, {call, blocks::tuning, count}};
  if constexpr (Kind != by_key::reduce) {
    if (overwrites_keys) body.halo.save(call, keys, body.order.tile_size(), body.order.tiles());
  }
  call.launch(body.order.tiles(), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
