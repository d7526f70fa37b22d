// Merges and set operations on two sorted sequences. The merge is cut into tiles, a block stages its pieces
// of both, and each thread walks a stretch, noting only where the kept elements lie. Keys and values are then
// gathered from there, and written in order.
//
// A set operation pairs the n-th of some equal keys in one sequence with the n-th in the other, so its cuts
// move to where they part no pair.
#pragma once

#include <surge/backend/sequence_tuning.h>
#include <surge/core/ordering.h>
#include <surge/core/partition_point.h>
#include <surge/kernel/index_result.h>
#include <surge/kernel/map.h>
#include <surge/kernel/merge_path.h>
#include <surge/kernel/search.h>
#include <surge/kernel/tile_line.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Which elements a set operation keeps. Of a pair it keeps the first sequence's.
struct set_rule {
  bool only_in_a;
  bool only_in_b;
  bool in_both;
};

struct merge_rule {};

template <class Keys, class Values>
struct side {
  Keys keys;
  Values values;
  index_t size;
};

template <class Index>
struct cut {
  Index a;
  Index b;
};

// count_leading, for counts that are usually small, or else all.
template <class Index, class Test>
SURGE_DEVICE Index gallop(Index count, Test passes) {
  if (count == 0 || !passes(0)) return 0;
  if (passes(count - 1)) return count;
  Index low = 1;
  Index step = 1;
  for (; step < count - low && passes(low + step - 1); step *= 8) low += step;
  return low + detail::count_leading(least(step, count - low) - 1, [&](Index i) { return passes(low + i); });
}

// Moves a cut of the merge, and shortens it by one if need be, so that it parts no pair.
template <class Index, class A, class B, class Compare>
SURGE_DEVICE cut<Index> between_pairs(cut<Index> at, A a, Index a_size, B b, Index b_size, Compare& compare) {
  if (at.a == a_size && at.b == b_size) return at;
  const auto next = at.b < b_size && (at.a == a_size || compare(b(at.b), a(at.a))) ? b(at.b) : a(at.a);
  const cut<Index> start{at.a - gallop(at.a, [&](Index i) { return !compare(a(at.a - 1 - i), next); }),
                         at.b - gallop(at.b, [&](Index i) { return !compare(b(at.b - 1 - i), next); })};
  const Index taken = (at.a - start.a) + (at.b - start.b);
  const Index in_a =
      gallop(least(taken, a_size - start.a), [&](Index i) { return !compare(next, a(start.a + i)); });
  const Index in_b =
      gallop(least(taken, b_size - start.b), [&](Index i) { return !compare(next, b(start.b + i)); });
  const Index pairs = least(least(in_a, in_b), taken / 2);
  const Index alone = pairs == least(in_a, in_b) ? taken - 2 * pairs : 0;
  return {start.a + least(in_a, pairs + alone), start.b + least(in_b, pairs + alone)};
}

// Finds where a tile starts.
template <class Key, bool Pairs, class KeysA, class KeysB, class Compare>
struct cutter {
  KeysA a;
  KeysB b;
  index_t a_size;
  index_t b_size;
  int tile_size;
  Compare compare;
  cut<index_t>* cuts;  // null if the blocks find their own

  template <bool ByWave>
  SURGE_DEVICE cut<index_t> find(index_t tile) {
    const auto from_a = [&](index_t i) { return convert<Key>(load(a, i)); };
    const auto from_b = [&](index_t i) { return convert<Key>(load(b, i)); };
    const index_t diagonal = least(tile * tile_size, a_size + b_size);
    index_t taken = 0;
    if constexpr (ByWave) {
      const index_t fewest = most<index_t>(0, diagonal - b_size);
      taken = fewest + wave_count_leading(least(diagonal, a_size) - fewest, [&](index_t i) {
                return !compare(from_b(diagonal - 1 - fewest - i), from_a(fewest + i));
              });
    } else {
      taken = merge_path(from_a, a_size, from_b, b_size, diagonal, compare);
    }
    const cut<index_t> at{taken, diagonal - taken};
    if constexpr (Pairs) {
      return between_pairs(at, from_a, a_size, from_b, b_size, compare);
    } else {
      return at;
    }
  }

  SURGE_DEVICE void operator()(index_t tile) { cuts[tile] = find<false>(tile); }
};

template <class Key, class Value, class A, class B, class Out, class Rule, class Compare>
struct combine_blocks {
  static constexpr bool pairs = std::is_same_v<Rule, set_rule>;
  static constexpr staged_tuning tuning = tune_two_way_merge(size_of<Key> + 2);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = tuning.capacity;
  static constexpr int N = packet_size(size_of<Key>);
  static_assert(capacity >= 2,
                "surge: these elements are too large for shared memory; use their indices instead");

  A a;
  B b;
  Out out;
  Rule rule;
  cutter<Key, pairs, decltype(A::keys), decltype(B::keys), Compare> cutting;
  int items;
  tile_line<index_t> tree;
  index_result result;

  // The staged pieces, as places in shared memory.
  struct pieces {
    cell<Key>* keys;
    cut<int> first;
    cut<int> last;
  };

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<Key, capacity + 3 * N + 1> room;
    SURGE_SHARED std::uint16_t sources[capacity];
    SURGE_SHARED cut<index_t> ends[2];
    const int thread = thread_index();
    const index_t tile = pairs ? tree.take_tile() : block;
    if (cutting.cuts != nullptr) {
      if (thread < 2) ends[thread] = cutting.cuts[tile + thread];
    } else {
      for (int end = wave_index(); end < 2; end += threads / wave_size) {
        const cut<index_t> found = cutting.template find<true>(tile + end);
        if (lane_index() == 0) ends[end] = found;
      }
    }
    block_barrier();

    // Sequences that are not sorted may give cuts that cross; the pieces must still fit.
    const cut<index_t> start = ends[0];
    const int limit = pairs ? cutting.tile_size + 1
                            : count_within(tile * cutting.tile_size, a.size + b.size, cutting.tile_size);
    const int a_size = count_within(start.a, ends[1].a, limit);
    const int b_size = count_within(start.b, ends[1].b, limit - a_size);
    if constexpr (!stages_directly<Key, decltype(A::keys)>) prefetch_run<threads>(b.keys + start.b, b_size);
    if constexpr (detail::has_values<Value>) {
      prefetch_run<threads>(a.values + start.a, a_size);
      if constexpr (!pairs) prefetch_run<threads>(b.values + start.b, b_size);
    }
    pieces staged{room.cells(), {}, {}};
    staged.first.a = staging_shift<Key>(a.keys + start.a);
    staged.last.a = staged.first.a + a_size;
    staged.first.b = round_up(staged.last.a, int{N}) + staging_shift<Key>(b.keys + start.b);
    staged.last.b = staged.first.b + b_size;
    start_stage_in<threads, 4>(a.keys + start.a, staged.keys + staged.first.a, a_size);
    start_stage_in<threads, 4>(b.keys + start.b, staged.keys + staged.first.b, b_size);
    finish_shared_copies();
    block_barrier();

    index_t first = tile * cutting.tile_size;
    int size = a_size + b_size;
    if constexpr (pairs) {
      select(staged, static_cast<int>(tile), sources, first, size);
    } else {
      merge(staged, size, sources);
      block_barrier();
    }

    const auto keys_out = out.keys + first;
    SURGE_UNROLL_4
    for (int i = thread; i < size; i += threads) store_at(keys_out, i, staged.keys[sources[i]].value);
    if constexpr (detail::has_values<Value>) {
      constexpr int loads = clamp(32 / size_of<Value>, 1, 8);
      const auto values_out = out.values + first;
      const auto from_a = a.values + start.a;
      const auto from_b = b.values + start.b;
      SURGE_NO_UNROLL
      for (int i = thread; i < size; i += loads * threads) {
        cell<Value> values[loads];
        SURGE_UNROLL
        for (int k = 0; k < loads; ++k) {
          if (i + k * threads >= size) continue;
          const int source = sources[i + k * threads];
          values[k] = source < staged.last.a ? convert<Value>(load(from_a, source - staged.first.a))
                                             : convert<Value>(load(from_b, source - staged.first.b));
        }
        SURGE_UNROLL
        for (int k = 0; k < loads; ++k) {
          if (i + k * threads < size) store_at(values_out, i + k * threads, values[k].value);
        }
      }
    }
  }

 private:
  // Where a thread's stretch starts.
  SURGE_DEVICE cut<int> start_of(const pieces& staged, int diagonal) {
    const auto from_a = [&](int i) -> const Key& { return staged.keys[staged.first.a + i].value; };
    const auto from_b = [&](int i) -> const Key& { return staged.keys[staged.first.b + i].value; };
    const int a_size = staged.last.a - staged.first.a;
    const int b_size = staged.last.b - staged.first.b;
    const int taken = merge_path(from_a, a_size, from_b, b_size, diagonal, cutting.compare);
    cut<int> at{taken, diagonal - taken};
    if constexpr (pairs) at = between_pairs(at, from_a, a_size, from_b, b_size, cutting.compare);
    return {staged.first.a + at.a, staged.first.b + at.b};
  }

  SURGE_DEVICE void merge(const pieces& staged, int size, std::uint16_t* sources) {
    const int mine = least(thread_index() * items, size);
    const int held = least(items, size - mine);
    cut<int> at = start_of(staged, mine);
    cell<Key> next_a = staged.keys[at.a];
    cell<Key> next_b = staged.keys[at.b];
    SURGE_UNROLL_4
    for (int k = 0; k < held; ++k) {
      const bool takes_b =
          at.b < staged.last.b && (at.a >= staged.last.a || cutting.compare(next_b.value, next_a.value));
      const int source = takes_b ? at.b++ : at.a++;
      sources[mine + k] = static_cast<std::uint16_t>(source);
      const cell<Key> after = staged.keys[source + 1];
      if (takes_b) {
        next_b = after;
      } else {
        next_a = after;
      }
    }
  }

  // Lists the kept elements, and replaces `first` and `size` by their place in the output and their number.
  SURGE_DEVICE void select(const pieces& staged, int tile, std::uint16_t* sources, index_t& first,
                           int& size) {
    SURGE_SHARED int tile_kept;
    const int thread = thread_index();
    const cut<int> start = start_of(staged, least(thread * items, size));
    SURGE_SHARED cut<std::uint16_t> starts[threads];
    starts[thread] = {static_cast<std::uint16_t>(start.a), static_cast<std::uint16_t>(start.b)};
    block_barrier();
    cut<int> end = staged.last;
    if (thread + 1 < threads) end = {starts[thread + 1].a, starts[thread + 1].b};

    // A step takes an element of one sequence, or a pair.
    unsigned took_a = 0;
    unsigned took_b = 0;
    cut<int> at = start;
    cell<Key> next_a = staged.keys[at.a];
    cell<Key> next_b = staged.keys[at.b];
    SURGE_NO_UNROLL
    for (unsigned step = 1; step != 0 && (at.a < end.a || at.b < end.b); step <<= 4) {
      SURGE_UNROLL
      for (int k = 0; k < 4; ++k) {
        const bool has_a = at.a < end.a;
        const bool has_b = at.b < end.b;
        const bool takes_a = has_a && !(has_b && cutting.compare(next_b.value, next_a.value));
        const bool takes_b = has_b && !(has_a && cutting.compare(next_a.value, next_b.value));
        if (takes_a) took_a += step << k, next_a = staged.keys[++at.a];
        if (takes_b) took_b += step << k, next_b = staged.keys[++at.b];
      }
    }
    unsigned kept = (rule.only_in_a ? took_a & ~took_b : 0) | (rule.only_in_b ? took_b & ~took_a : 0) |
                    (rule.in_both ? took_a & took_b : 0);

    plus<int> add;
    cell<int> own;
    own = count_lanes(kept);
    const total<int> threads_before = block_prefix<threads>(own, add, threads, threads);
    int rank = threads_before.exists ? threads_before.sum.value : 0;
    if (thread == threads - 1) {
      // Only sequences that are not sorted can keep more than was staged.
      tile_kept = least(rank + own.value, size);
      tree.post(tile, cell<index_t>{tile_kept});
    }
    for (; kept != 0 && rank < size; kept &= kept - 1) {
      const unsigned earlier = (kept - 1) & ~kept;
      const int source = (took_a & (earlier + 1)) != 0 ? start.a + count_lanes(took_a & earlier)
                                                       : start.b + count_lanes(took_b & earlier);
      sources[rank++] = static_cast<std::uint16_t>(source);
    }
    plus<index_t> add_tiles;
    const total<index_t> tiles_before = tree.template before<threads>(tile, add_tiles);
    first = tiles_before.exists ? tiles_before.sum.value : 0;
    size = tile_kept;
    if (thread == 0 && tile == tree.tiles - 1) result.write(first + size);
  }
};

// Combines two sides, which are not both empty, into the side `out`. A set operation writes how many it kept
// to `result`.
template <class Key, class Value, class A, class B, class Out, class Rule, class Compare>
void combine_sorted(auto& call, A a, B b, Out out, Rule rule, Compare compare, index_result result = {}) {
  using blocks = combine_blocks<Key, Value, A, B, Out, Rule, Compare>;
  const index_t count = a.size + b.size;
  const int items = blocks::tuning.items_for(count, call.processors());
  const int tile_size = least(blocks::capacity, items * blocks::threads) - blocks::pairs;
  const int tiles = checked_block_count(call, divide_up<index_t>(count, tile_size));
  blocks body{a,     b,  out,   rule, {a.keys, b.keys, a.size, b.size, tile_size, compare, nullptr},
              items, {}, result};
  if (tiles > self_cutting_tiles * call.processors()) {
    body.cutting.cuts = call.template bulk_array<cut<index_t>>(tiles + 1);
    kernel::visit(call, counting_iterator<index_t>(0), tiles + 1, body.cutting);
  }
  if (blocks::pairs) body.tree = {call, tiles, blocks::threads};
  call.launch(tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
