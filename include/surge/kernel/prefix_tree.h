// How a tile of a scan learns the total of the tiles before it, in an order that timing cannot change.
//
// The tiles of a line are the leaves of a tree of radix 2^bits. Each posts its total; the last child of a
// node also reduces the children and posts the node. The total before a tile is that of its ancestors'
// earlier siblings, from the top level down. A node is posted before its poster waits for anything else, so
// waits never form a chain, and a tile waits only for tiles with earlier tickets.
//
// When the tiles are few, each reads all earlier leaves itself, in the same groups, and saves a round trip.
#pragma once

#include <bit>

#include <surge/kernel/collective.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A block may carry the same tile of several lines, which then have a tree each. Siblings are read a lane
// each.
template <class T>
struct prefix_tree {
  static constexpr int max_bits = 5;

  board posted;
  int tiles = 1;
  int bits = max_bits;
  int levels = 0;  // sums that make up a prefix
  bool leaves_only = false;

  prefix_tree() = default;
  // A block has room for `max_levels` sums a line, which must be enough for a tree.
  prefix_tree(int tile_count, int radix_bits, int max_levels)
      : tiles(tile_count),
        bits(radix_bits),
        levels(divide_up(tiles - 1, 1 << bits)),
        leaves_only(levels <= max_levels) {
    if (!leaves_only)
      levels = divide_up(static_cast<int>(std::bit_width(static_cast<unsigned>(tiles - 1))), bits);
  }

  // Slots that one line needs.
  SURGE_HOST_DEVICE int nodes() const { return leaves_only ? tiles : first_node(levels); }

  // A node has `pitch` slots, one a line; the first node's start at `origin`.
  struct place {
    index_t origin;
    int pitch;
    int lines;
    int tile;
  };

  SURGE_DEVICE void post(const place& at, int line, const cell<T>& tile_total) const {
    posted.post(slot(at, line, at.tile), tile_total);
  }

  // After post(), by all threads. Leaves the sum of the earlier siblings at sums[level * lines + line].
  template <int Threads, class Op>
  SURGE_DEVICE void exchange(const place& at, Op& op, cell<T>* sums) const {
    const int radix = 1 << bits;
    const int groups = Threads >> bits;
    const int group = thread_index() >> bits;
    const int wave_group = (wave_index() * wave_size) >> bits;
    const bool leads = (thread_index() & (radix - 1)) == 0;
    wave_barrier();
    SURGE_NO_UNROLL
    for (int level = 0; !leaves_only && level + 1 < levels && siblings(at, level) == radix - 1; ++level) {
      SURGE_NO_UNROLL
      for (int first = 0; first + wave_group < at.lines; first += groups) {
        const int line = first + group;
        const cell<T> sum = reduce_siblings(at, line, level, line < at.lines ? radix : 0, op);
        if (leads && line < at.lines)
          posted.post(slot(at, line, first_node(level + 1) + (at.tile >> (bits * (level + 1)))), sum);
      }
      wave_barrier();
    }
    SURGE_NO_UNROLL
    for (int first = 0; first + wave_group < at.lines * levels; first += groups) {
      const int job = first + group;
      const int level = job / at.lines;
      const int count = level < levels ? siblings(at, level) : 0;
      const cell<T> sum = reduce_siblings(at, job - level * at.lines, level, count, op);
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
    return at.origin + index_t{node} * at.pitch + line;
  }

  template <class Op>
  SURGE_DEVICE cell<T> reduce_siblings(const place& at, int line, int level, int count, Op& op) const {
    const int sibling = thread_index() & ((1 << bits) - 1);
    cell<T> value;
    if (sibling < count) posted.await(slot(at, line, first_sibling(at, level) + sibling), value);
    group_reduce(value, op, 1 << bits, count);
    return value;
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
