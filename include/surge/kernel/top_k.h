// The first k keys of each line in the order of a stable sort, from about one reading of the line.
//
// Cut a line into groups of neighbours, and take each group's first key in that order. The k first keys of
// the line lie in the k groups whose own are first: a key of any other group has those k before it. So
// finding the groups is the same task on a shorter line, and only their keys remain to be sorted. This holds
// for any data.
#pragma once

#include <surge/kernel/sort_lines.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Key, class Order>
struct group_leaders_blocks {
  using sequence = detail::cursor<raw<Key>*, 1>;
  static constexpr launch_shape shape = shape_of();
  static constexpr int N = least(4, packet_size(access<sequence>::bytes));
  static constexpr int packets = sizeof(Key) <= 16 ? 4 : 1;

  strided_lines<raw<Key>> keys;
  raw<Key>* leaders;
  Order order;
  index_t lines;
  index_t groups;           // in a line
  divisor<index_t> faster;  // lines if they are columns, and otherwise groups
  bool columns;
  int group_size;
  int lane_bits;  // 2^lane_bits lanes share a group

  // Numbers compete by their ranks, which saves working those out again.
  static constexpr bool by_rank = interpolates<Key, Order>;
  using entry = std::conditional_t<by_rank, typename Order::code, Key>;

  SURGE_DEVICE void operator()(index_t block) const {
    const int width = 1 << lane_bits;
    const int lane = thread_index() & (width - 1);
    index_t slow = (block * shape.threads + thread_index()) >> lane_bits;
    const bool exists = slow < lines * groups;
    const index_t fast = faster.take_digit(slow);
    const index_t line = columns ? fast : slow;
    const index_t group = columns ? slow : fast;
    auto first_of = [&](const entry& a, const entry& b) -> entry {
      if constexpr (by_rank) {
        return least(a, b);
      } else {
        return order.before(order(b), order(a)) ? b : a;
      }
    };

    total<entry> leader;
    SURGE_NO_UNROLL
    for (int done = 0; exists && done < group_size; done += width * N * packets) {
      const sequence from = keys.line(line) + (group * group_size + done);
      const int valid = count_strided(0, width * N, group_size - done);
      batch<N, packets, sequence> mine(from, lane * N, width * N, valid);
      SURGE_UNROLL
      for (int i = 0; i < packets * N; ++i) {
        if (i / N >= valid) continue;
        if constexpr (by_rank) {
          leader.append(first_of, order(mine(i / N, i % N)));
        } else {
          leader.append(first_of, mine(i / N, i % N));
        }
      }
    }
    group_reduce(leader.sum, first_of, width, exists ? width : 0);
    if (!exists || lane != 0) return;
    if constexpr (by_rank) {
      leaders[line * groups + group] = order.key_of(leader.sum.value);
    } else {
      assign(leaders[line * groups + group], leader.sum.value);
    }
  }
};

// A wave copies one chosen group, or the keys after the last whole group, to its place in the order of the
// line.
template <class Key, class Index>
struct gather_groups_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int waves = shape.threads / 64;  // narrower ones leave half of the block idle

  strided_lines<raw<Key>> keys;
  const Index* chosen;
  keyed<strided_lines<raw<Key>>, strided_lines<Index>> to;
  index_t lines;
  index_t length;
  divisor<index_t> pieces;  // k + 1
  int group_size;

  SURGE_DEVICE void operator()(index_t block) const {
    index_t line = block * waves + wave_index();
    const index_t piece = pieces.take_digit(line);
    if (wave_index() >= waves || line >= lines) return;
    const index_t k = pieces.value() - 1;
    const index_t group = piece < k ? static_cast<index_t>(chosen[line * k + piece]) : length / group_size;
    index_t rank = 0;
    for (index_t first = 0; first < k; first += wave_size) {
      const index_t other = first + lane_index();
      rank += count_lanes(lanes_where(other < k && static_cast<index_t>(chosen[line * k + other]) < group));
    }
    const index_t first = group * group_size;
    const auto from = keys.line(line) + first;
    const auto target = to.at(line, rank * group_size);
    SURGE_UNROLL_4
    for (int i = lane_index(); i < count_within(first, length, group_size); i += wave_size) {
      assign(target.keys[i], load(from, i));
      target.values[i] = static_cast<Index>(first + i);
    }
  }
};

// A block chooses from a line, or from the candidates in its chosen groups, which fit a tile. Candidates
// after the last chosen leader are dropped first, which usually leaves few more than k.
template <class Key, class Index, class Order>
struct choose_blocks {
  using sorting = tile_sort<Key, Index, Order>;
  using lines_type = keyed<strided_lines<raw<Key>>, strided_lines<Index>>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr int threads = shape.threads;
  static constexpr int items = sorting::items;

  strided_lines<raw<Key>> keys;
  lines_type chosen;
  lines_type survivors;
  lines_type to;
  Order order;
  index_t length;
  int k;
  int group_bits;  // 0 if there are no groups

  SURGE_DEVICE void operator()(index_t line) const {
    SURGE_SHARED typename sorting::shared_state shared;
    auto source = survivors.at(line, 0);
    stretch_tile<threads> tile(0, group_bits == 0 ? static_cast<int>(length) : gather(shared, line, source));
    tile.kept = k;
    sorting sorter(shared, order);
    sorter.sort(tile, source.keys);
    sorter.write(tile, source, to.at(line, 0), true);
  }

 private:
  template <class Target>
  SURGE_DEVICE int gather(typename sorting::shared_state& shared, index_t line, const Target& target) const {
    const int thread = thread_index();
    const auto groups = chosen.at(line, 0);
    const cell<Key> threshold = read_first<Key>(groups.keys + (k - 1));
    cell<index_t>* const unordered = shared.room.template cells<index_t>();
    cell<index_t>* const starts = unordered + k;
    SURGE_NO_UNROLL
    for (int i = thread; i < k; i += threads)
      unordered[i] = static_cast<index_t>(groups.values[i]) << group_bits;
    if (thread == 0) starts[k] = length >> group_bits << group_bits;
    block_barrier();
    SURGE_NO_UNROLL
    for (int i = thread; i < k; i += threads) {
      int rank = 0;
      SURGE_UNROLL_4
      for (int other = 0; other < k; ++other) rank += unordered[other].value < unordered[i].value;
      starts[rank] = unordered[i];
    }
    block_barrier();

    const int last = (1 << group_bits) - 1;
    const int held = (k << group_bits) + static_cast<int>(length & last) - thread * items;
    const auto position = [&](int i) {
      return starts[(thread * items + i) >> group_bits].value + ((thread * items + i) & last);
    };
    const auto from = keys.line(line);
    cell<Key> mine[items];
    SURGE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i < held) mine[i] = load(from, position(i));
    }
    unsigned stay = 0;
    SURGE_UNROLL
    for (int i = 0; i < items; ++i) {
      if (i < held && !order.before(order(threshold.value), order(mine[i].value))) stay |= 1U << i;
    }
    SURGE_SHARED int count;
    plus<int> add;
    int next = block_prefix<threads>(cell<int>{count_lanes(stay)}, add, threads, threads).sum.value;
    SURGE_UNROLL
    for (int i = 0; i < items; ++i) {
      if ((stay >> i & 1) == 0) continue;
      assign(target.keys[next], mine[i].value);
      target.values[next++] = static_cast<Index>(position(i));
    }
    if (thread == threads - 1) count = next;
    block_barrier();
    return most(count, 1);
  }
};

struct leading_record {
  divisor<index_t> kept;
  index_t length;

  SURGE_DEVICE index_t operator()(index_t i) const {
    const index_t position = kept.take_digit(i);
    return i * length + position;
  }
};

// Writes the first k records of each sorted line of `source`.
template <class Key, class Index, class Order, class Lines>
void sort_and_keep(auto& call, scratch_stack scratch, const Lines& source, const Lines& to,
                   const Order& order, index_t lines, index_t length, index_t k) {
  if constexpr (sorts_directly<Key>) {
    if (length <= short_line_limit<Key, Index, Order>()) {
      if (scratch.measures()) return;
      if (!share_tiles<Key, Index, Order>(source.keys, length)) {
        return call.launch(lines, chained<choose_blocks<Key, Index, Order>>{
                                      {{}, {}, source, to, order, length, static_cast<int>(k), 0}});
      }
      return sort_short_lines<Key, Index>(call, source, to, order, lines, static_cast<int>(length),
                                          static_cast<int>(k), true);
    }
  }
  const Lines sorted = take_lines<Key, Index, decltype(to.keys)>(scratch, lines, length);
  sort_lines<Key, Index>(call, scratch, source, sorted, order, lines, length);
  if (!scratch.measures())
    copy_records<Index>(call, sorted, length, to, k, lines, leading_record{divisor<index_t>(k), length});
}

// Writes the keys and their positions. There are lines, and k is from 1 to their length.
template <class Key, class Index, class Order, class Lines>
void top_k(auto& call, scratch_stack scratch, const strided_lines<raw<Key>>& keys, const Lines& to,
           const Order& order, index_t lines, index_t length, index_t k) {
  using Keys = strided_lines<raw<Key>>;
  const Lines numbered{keys, {nullptr, 0, 0}, true};

  // Groups are as large as keeps the chosen ones' keys in a tile, and no more of them than there are groups.
  constexpr index_t tile = short_line_limit<Key, Index, Order>();
  int group_size = 1;
  while (k * 4 * group_size * group_size <= length && (group_size < 32 || (k + 1) * 2 * group_size <= tile))
    group_size *= 2;
  const bool pays = length > tile ? group_size >= 4 : group_size >= 16 && lines * length > 1 << 22;
  if (!pays || k > 16 * length / k)
    return sort_and_keep<Key, Index>(call, scratch, numbered, to, order, lines, length, k);

  const index_t groups = length / group_size;
  const index_t candidates = k * group_size + length % group_size;
  const Lines chosen = take_lines<Key, Index, Keys>(scratch, lines, k);
  {
    scratch_stack inner = scratch;
    raw<Key>* const leaders = inner.take<raw<Key>>(lines * groups);
    using blocks = group_leaders_blocks<Key, Order>;
    const bool columns = keys.are_columns() && lines >= 8;
    const int lane_bits =
        columns ? 0 : log2_of(clamp(group_size / (blocks::N * blocks::packets), 1, min_wave_size));
    if (!scratch.measures()) {
      call.launch(
          divide_up<index_t>(lines * groups << lane_bits, blocks::shape.threads),
          chained<blocks>{{keys, leaders, order, lines, groups, divisor<index_t>(columns ? lines : groups),
                           columns, group_size, lane_bits}});
    }
    top_k<Key, Index>(call, inner, Keys::over(leaders, groups), chosen, order, lines, groups, k);
  }
  const Lines gathered = take_lines<Key, Index, Keys>(scratch, lines, candidates);
  if constexpr (sorts_directly<Key>) {
    constexpr auto room =
        static_cast<index_t>(sizeof(tile_sort<Key, Index, Order>::shared_state::room) / sizeof(index_t));
    if (candidates <= tile && candidates > tile / 8 && 2 * k < room) {
      if (scratch.measures()) return;
      return call.launch(
          lines, chained<choose_blocks<Key, Index, Order>>{
                     {keys, chosen, gathered, to, order, length, static_cast<int>(k), log2_of(group_size)}});
    }
  }
  using blocks = gather_groups_blocks<Key, Index>;
  if (!scratch.measures()) {
    call.launch(
        divide_up<index_t>(lines * (k + 1), blocks::waves),
        blocks{keys, chosen.values.first, gathered, lines, length, divisor<index_t>(k + 1), group_size});
  }
  sort_and_keep<Key, Index>(call, scratch, gathered, to, order, lines, candidates, k);
}

}  // namespace kernel
SURGE_NAMESPACE_END
