// How a tile of a scan learns the total of the tiles before it, in an order that timing cannot change.
//
// The tiles of a line are the leaves of a tree of radix 2^bits. Each posts its total; the last child of a
// node also reduces the children and posts the node. The total before a tile is that of its ancestors'
// earlier siblings, from the top level down. A node is posted before its poster waits for anything else, so
// waits never form a chain, and a tile waits only for tiles with earlier tickets.
//
// A node comes a round trip later than its leaves. So a tile sums the last few groups of leaves itself, and
// asks the tree only for what lies before them.
//
// Memory order: all that passes between tiles is on a board, whose words carry their own tags, so nothing is
// fenced. A kernel that works in place also relies on a tile's reads being over when it posts. They are: what
// it posts is computed from them, or follows a barrier after they were stored in shared memory.
#pragma once

#include <bit>

#include <surge/backend/tuning.h>
#include <surge/kernel/collective.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Room for the parts of one line's prefix.
inline constexpr int prefix_sums = 8;

// A block may carry the same tile of several lines, which then have a tree each. A group of lanes reads the
// siblings for one sum, `PerLane` each.
template <class T, int PerLane>
struct prefix_tree {
  static constexpr wait_tuning tuning = tune_waits();

  board posted;
  int tiles = 1;
  int bits = 5;
  int sums = 0;    // that make up a prefix, the nearest first
  int window = 0;  // of those, the groups of leaves

  // The tree whose sums a block of `threads` can make in the fewest rounds. It has room for `max_sums`, 7 a
  // line or more.
  static prefix_tree for_block(int tiles, int lines, int threads, int max_sums = prefix_sums) {
    const int tile_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(tiles - 1)));
    const auto fits_one_round = [&](int radix_bits, int needed) {
      return lines * needed * (1 << radix_bits) <= threads * PerLane;
    };
    int bits = 5;
    while (!fits_one_round(bits, divide_up(tile_bits, bits)) && bits > 3 &&
           lines * divide_up(tile_bits, bits - 1) <= max_sums)
      --bits;
    if (tiles == 1) return {};
    const int room = least(max_sums / lines, threads * PerLane / (lines << bits));
    const int groups = ((tiles - 1) >> bits) + 1;
    const int above = divide_up(tile_bits, bits) - 1;
    if (groups <= room) return {{}, tiles, bits, groups, groups};
    const int window = clamp(room - above, 1, tuning.window);
    return {{}, tiles, bits, window + above, window};
  }

  // Slots that one line needs.
  SURGE_HOST_DEVICE int nodes() const { return first_node(levels()); }

  index_t words(index_t lines = 1) const { return board::words_for<T>(lines * nodes()); }

  // Whether the tile posts a node, which others wait for.
  SURGE_DEVICE bool ends_node(int tile, int level = 0) const {
    return level + 1 < levels() && (~tile >> (bits * level) & ((1 << bits) - 1)) == 0;
  }

  // A node has a slot for each line; the first node's start at `origin`.
  struct place {
    index_t origin;
    int lines;
    int tile;
  };

  // Brings the slots that the tile will post into the cache. Otherwise the first to read them would wait for
  // memory. All threads call it, as early as they can.
  SURGE_DEVICE void prepare(const place& at) const {
    const int level = thread_index() / 32;
    const int line = thread_index() % 32 / words_in<T> * board::line_words;
    if (level >= levels() || line >= at.lines) return;
    const int node = least(nodes() - 1, first_node(level) + (at.tile >> (bits * level)));
    prefetch(posted.word_of<T>(slot(at, line, node), thread_index() % 32 % words_in<T>));
  }

  SURGE_DEVICE void post(const place& at, int line, const cell<T>& tile_total) const {
    posted.post(slot(at, line, at.tile), tile_total);
  }

  // After post(), by all threads. Leaves the parts of the prefix at parts[sum * lines + line], for
  // the lines that exist.
  template <int Threads, class Op, class Exists>
  SURGE_DEVICE void exchange(const place& at, Op& op, Exists exists, cell<T>* parts) const {
    const int radix = 1 << bits;
    const int groups = Threads >> lane_bits();
    const int group = thread_index() >> lane_bits();
    const int wave_group = (wave_index() * wave_size) >> lane_bits();
    const bool leads = (thread_index() & ((1 << lane_bits()) - 1)) == 0;
    wave_barrier();
    SURGE_NO_UNROLL
    for (int level = 0; ends_node(at.tile, level); ++level) {
      const int eldest = first_node(level) + (at.tile >> (bits * level)) + 1 - radix;
      const int parent = first_node(level + 1) + (at.tile >> (bits * (level + 1)));
      SURGE_NO_UNROLL
      for (int first = 0; first + wave_group < at.lines; first += groups) {
        const int line = first + group;
        const int count = line < at.lines && exists(line) ? radix : 0;
        const cell<T> sum = reduce_siblings(at, line, {eldest, count}, op);
        if (leads && count > 0) posted.post(slot(at, line, parent), sum);
      }
      wave_barrier();
    }
    if (tiles >= tuning.crowd) doze(tuning.doze_nanoseconds);
    SURGE_NO_UNROLL
    for (int first = 0; first + wave_group < at.lines * sums; first += groups) {
      const int job = first + group;
      const int sum = job / at.lines;
      const int line = job - sum * at.lines;
      const siblings wanted = sum < sums && exists(line) ? part_of(at.tile, sum) : siblings{};
      const cell<T> part = reduce_siblings(at, line, wanted, op);
      if (leads && wanted.count > 0) parts[job] = part;
    }
    block_barrier();
  }

  // After exchange(): appends the total of the line's earlier tiles.
  template <class Op>
  SURGE_DEVICE void append_prefix(const place& at, int line, Op& op, const cell<T>* parts,
                                  total<T>& prefix) const {
    SURGE_NO_UNROLL
    for (int sum = sums - 1; sum >= 0; --sum) {
      if (part_of(at.tile, sum).count > 0) prefix.append(op, parts[sum * at.lines + line].value);
    }
  }

 private:
  static constexpr int per_lane_bits = std::countr_zero(unsigned{PerLane});
  SURGE_DEVICE int lane_bits() const { return bits - per_lane_bits; }

  SURGE_HOST_DEVICE int first_node(int level) const {
    int first = 0;
    SURGE_NO_UNROLL
    for (int below = 0; below < level; ++below) first += tiles >> (bits * below);
    return first;
  }

  SURGE_HOST_DEVICE int levels() const { return sums - window + 1; }

  struct siblings {
    int first;
    int count;
  };

  // The nodes that make up one sum of a tile's prefix.
  SURGE_DEVICE siblings part_of(int tile, int sum) const {
    const int group = (tile >> bits) - least(sum, window - 1);
    if (group < 0) return {};
    if (sum < window) return {group << bits, least(tile - (group << bits), 1 << bits)};
    const int node = group >> (bits * (sum - window));
    const int count = node & ((1 << bits) - 1);
    return {first_node(sum - window + 1) + node - count, count};
  }

  SURGE_DEVICE static index_t slot(const place& at, int line, int node) {
    return at.origin + index_t{node} * at.lines + line;
  }

  template <class Op>
  SURGE_DEVICE cell<T> reduce_siblings(const place& at, int line, siblings wanted, Op& op) const {
    const int count = wanted.count;
    const int lanes = 1 << lane_bits();
    const int first = (thread_index() & (lanes - 1)) * PerLane;
    cell<T> values[PerLane];
    posted.await(slot(at, line, wanted.first + first), at.lines, count - first, values);
    reduce_pairwise(values, op, count - first);
    group_reduce(values[0], op, lanes, divide_up(count, PerLane));
    return values[0];
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
