// How a tile of a scan learns the total of the tiles before it, in an order that timing cannot change.
//
// The tiles of a line are the leaves of a tree of radix 2^bits. Each posts its total; the last child of a
// node also reduces the children and posts the node. The total before a tile is that of its ancestors'
// earlier siblings, from the top level down. A node is posted before its poster waits for anything else, so
// waits never form a chain, and a tile waits only for tiles with earlier tickets.
//
// When the tiles are few, each reads all earlier leaves itself, in the same groups, and saves a round trip.
//
// Memory order: all that passes between tiles is on a board, whose words carry their own tags, so nothing is
// fenced. A kernel that works in place also relies on a tile's reads being over when it posts. They are: what
// it posts is computed from them, or follows a barrier after they were stored in shared memory.
#pragma once

#include <bit>

#include <surge/kernel/collective.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A block may carry the same tile of several lines, which then have a tree each. A group of lanes reads the
// siblings for one sum, `PerLane` each.
template <class T, int PerLane>
struct prefix_tree {
  board posted;
  int tiles = 1;
  int bits = 5;
  int levels = 0;  // sums that make up a prefix
  bool leaves_only = false;

  // The tree whose sums a block of `threads` can make in the fewest rounds. It has room for `max_sums`, 7 a
  // line or more.
  static prefix_tree for_block(int tiles, int lines, int threads, int max_sums) {
    const int tile_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(tiles - 1)));
    const auto fits_one_round = [&](int radix_bits, int sums) {
      return lines * sums * (1 << radix_bits) <= threads * PerLane;
    };
    int bits = 5;
    while (!fits_one_round(bits, divide_up(tile_bits, bits)) && bits > 3 &&
           lines * divide_up(tile_bits, bits - 1) <= max_sums)
      --bits;
    const int leaf_sums = divide_up(tiles - 1, 1 << bits);
    const bool leaves_only = leaf_sums <= max_sums / lines && fits_one_round(bits, leaf_sums);
    return {{}, tiles, bits, leaves_only ? leaf_sums : divide_up(tile_bits, bits), leaves_only};
  }

  // Slots that one line needs.
  SURGE_HOST_DEVICE int nodes() const { return leaves_only ? tiles : first_node(levels); }

  // A node has a slot for each line; the first node's start at `origin`.
  struct place {
    index_t origin;
    int lines;
    int tile;
  };

  SURGE_DEVICE void post(const place& at, int line, const cell<T>& tile_total) const {
    posted.post(slot(at, line, at.tile), tile_total);
  }

  // After post(), by all threads. Leaves the sum of the earlier siblings at sums[level * lines + line], for
  // the lines that exist.
  template <int Threads, class Op, class Exists>
  SURGE_DEVICE void exchange(const place& at, Op& op, Exists exists, cell<T>* sums) const {
    const int radix = 1 << bits;
    const int groups = Threads >> lane_bits();
    const int group = thread_index() >> lane_bits();
    const int wave_group = (wave_index() * wave_size) >> lane_bits();
    const bool leads = (thread_index() & ((1 << lane_bits()) - 1)) == 0;
    wave_barrier();
    SURGE_NO_UNROLL
    for (int level = 0; !leaves_only && level + 1 < levels && siblings(at, level) == radix - 1; ++level) {
      const int parent = first_node(level + 1) + (at.tile >> (bits * (level + 1)));
      SURGE_NO_UNROLL
      for (int first = 0; first + wave_group < at.lines; first += groups) {
        const int line = first + group;
        const int count = line < at.lines && exists(line) ? radix : 0;
        const cell<T> sum = reduce_siblings(at, line, level, count, op);
        if (leads && count > 0) posted.post(slot(at, line, parent), sum);
      }
      wave_barrier();
    }
    SURGE_NO_UNROLL
    for (int first = 0; first + wave_group < at.lines * levels; first += groups) {
      const int job = first + group;
      const int level = job / at.lines;
      const int line = job - level * at.lines;
      const int count = level < levels && exists(line) ? siblings(at, level) : 0;
      const cell<T> sum = reduce_siblings(at, line, least(level, levels - 1), count, op);
      if (leads && count > 0) sums[job] = sum;
    }
    block_barrier();
  }

  // After exchange(): appends the total of the line's earlier tiles.
  template <class Op>
  SURGE_DEVICE void append_prefix(const place& at, int line, Op& op, const cell<T>* sums,
                                  total<T>& prefix) const {
    SURGE_NO_UNROLL
    for (int level = levels - 1; level >= 0; --level) {
      if (siblings(at, level) > 0) prefix.append(op, sums[level * at.lines + line].value);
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

  // The nodes that make up one sum of a tile's prefix: the first, and how many.
  SURGE_DEVICE int first_sibling(const place& at, int level) const {
    return leaves_only ? (levels - 1 - level) << bits
                       : first_node(level) + (at.tile >> (bits * level) >> bits << bits);
  }
  SURGE_DEVICE int siblings(const place& at, int level) const {
    return leaves_only ? clamp(at.tile - first_sibling(at, level), 0, 1 << bits)
                       : (at.tile >> (bits * level)) & ((1 << bits) - 1);
  }

  SURGE_DEVICE static index_t slot(const place& at, int line, int node) {
    return at.origin + index_t{node} * at.lines + line;
  }

  template <class Op>
  SURGE_DEVICE cell<T> reduce_siblings(const place& at, int line, int level, int count, Op& op) const {
    const int lanes = 1 << lane_bits();
    const int first = (thread_index() & (lanes - 1)) * PerLane;
    cell<T> values[PerLane];
    posted.await(slot(at, line, first_sibling(at, level) + first), at.lines, count - first, values);
    reduce_pairwise(values, op, count - first);
    group_reduce(values[0], op, lanes, divide_up(count, PerLane));
    return values[0];
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
