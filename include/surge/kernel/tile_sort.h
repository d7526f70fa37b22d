// Sorts what fits a block, and moves keys and values to their places.
//
// A tile lays lines out in slots, 2^levels to a line. holds(slot) tells whether a slot has an element, and
// place(operand, slot) where that is. Threads take slots in the order of memory: slot(thread, row) is the
// one numbered thread + row, where `row` is a multiple of the block's size, and each() visits a thread's.
#pragma once

#include <surge/kernel/merge_sorter.h>
#include <surge/kernel/rank_sorter.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A stretch of one line. Its operands are sequences that start at the stretch.
template <int Threads>
struct stretch_tile {
  static constexpr bool may_be_even = true;

  index_t first;  // in the line
  int length;
  int levels;
  int extent;
  int kept;  // the elements that are written

  SURGE_DEVICE stretch_tile(index_t start, int size)
      : first(start),
        length(size),
        levels(bits_in(static_cast<unsigned>(size - 1))),
        extent(1 << levels),
        kept(size) {}

  SURGE_DEVICE static int slot(int thread, int row) { return thread + row; }
  SURGE_DEVICE bool holds(int slot) const { return slot < length; }
  SURGE_DEVICE bool holds(int thread, int row) const { return row < length - thread; }
  SURGE_DEVICE index_t position(int slot) const { return first + slot; }
  template <class Sequence>
  SURGE_DEVICE static Sequence place(const Sequence& sequence, int slot) {
    return sequence + slot;
  }

  // Calls visit(k, place) for each of the thread's slots that holds an element.
  template <int Items, bool Writing, class Sequence, class Visit>
  SURGE_DEVICE void each(const Sequence& sequence, int thread, Visit visit) const {
    Sequence next = sequence + thread;
    SURGE_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (k * Threads < (Writing ? kept : length) - anew(thread)) visit(k, next);
      next = next + Threads;
    }
  }
};

// Several whole lines, of which only the first `kept` elements are written. Its operands are lines.
template <int Threads, int Items>
struct lines_tile {
  static constexpr bool may_be_even = false;

  index_t first_line;
  int length;
  int kept;
  int levels;
  int extent;
  int column_bits;  // neighbouring threads take 2^column_bits different lines

  int rows[Items] = {};  // turned(row)

  // Turning only moves bits, so the part of a row is the same in all threads.
  SURGE_DEVICE int slot(int thread, int row) const { return turned(thread) + anew(rows[row / Threads]); }
  SURGE_HOST_DEVICE int turned(int n) const {
    const int group = n & ((1 << (column_bits + levels)) - 1);
    return n - group + ((group & ((1 << column_bits) - 1)) << levels) + (group >> column_bits);
  }
  SURGE_DEVICE bool holds(int slot) const { return slot < extent && position(slot) < length; }
  SURGE_DEVICE bool holds(int thread, int row) const { return holds(slot(thread, row)); }
  SURGE_DEVICE int position(int slot) const { return slot & ((1 << levels) - 1); }
  template <class Lines>
  SURGE_DEVICE auto place(const Lines& lines, int slot) const {
    return lines.line(first_line + (slot >> levels)) + position(slot);
  }

  template <int /*Items*/, bool Writing, class Lines, class Visit>
  SURGE_DEVICE void each(const Lines& lines, int thread, Visit visit) const {
    const int mine = turned(thread);
    const auto each_place = [&](auto place_in) {
      SURGE_UNROLL
      for (int k = 0; k < Items; ++k) {
        if (rows[k] < extent - mine && position(anew(rows[k])) < (Writing ? kept : length) - position(mine))
          visit(k, place_in(rows[k]));
      }
    };
    if (lines.digits > 0) return each_place([&](int row) { return place(lines, mine + row); });
    const auto first = place(lines, mine);
    each_place(
        [&](int row) { return first.moved((row >> levels) * lines.pitch + position(row) * lines.stride); });
  }
};

// Small elements change places in shared memory; others are gathered from where they were.
template <class T>
inline constexpr bool is_staged = has_values<T> && sizeof(T) <= 8;

template <class Key, class Value, class Order, bool Exact = true>
class tile_sort {
  using sorter_type = std::conditional_t<Order::by_ranks, rank_sorter<Key, has_values<Value>, Exact>,
                                         merge_sorter<Key, Order, has_values<Value>>>;

 public:
  static constexpr launch_shape shape = sorter_type::tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int items = sorter_type::items;
  static constexpr int capacity = threads * items;

  struct shared_state {
    static constexpr int staged_bytes =
        most(is_staged<Key> ? size_of<Key> : 0, is_staged<Value> ? size_of<Value> : 0);
    alignas(most<std::size_t>(alignof(Key), 16))
        shared_array<unsigned char, most(sorter_type::room_bytes, capacity* staged_bytes)> room;
    alignas(16) std::uint16_t sources[sorter_type::has_sources ? capacity : 1];
  };

  SURGE_DEVICE tile_sort(shared_state& shared, const Order& order)
      : shared_(shared), sorter_(shared.room.bytes, shared.sources, order) {}

  template <class Tile, class Keys>
  SURGE_DEVICE void sort(const Tile& tile, const Keys& keys) {
    sorter_.sort(tile, keys);
  }

  template <class Tile, class Keys>
  SURGE_DEVICE cell<Key> sorted_key(const Tile& tile, const Keys& keys, int slot) const {
    if (!sorter_.holds_keys()) return read_first<Key>(tile.place(keys, shared_.sources[slot]));
    cell<Key> key;
    key = sorter_.key(slot, 0);
    return key;
  }

  // `to` may be `from`.
  template <class Tile, class From, class To>
  SURGE_DEVICE void write(const Tile& tile, const From& from, const To& to, bool with_keys) const {
    if (with_keys && sorter_.holds_keys()) {
      const int thread = fresh_thread_index();
      tile.template each<items, true>(to.keys, thread, [&](int k, const auto& place) {
        assign(*place, sorter_.key(tile.slot(thread, 0), tile.slot(0, k * threads)));
      });
    } else if (with_keys) {
      if constexpr (Order::by_ranks && sorter_type::has_sources) move<Key>(tile, from.keys, false, to.keys);
    }
    if constexpr (has_values<Value>) move<Value>(tile, from.values, from.numbered, to.values);
  }

 private:
  template <class T, class Tile, class From, class To>
  SURGE_DEVICE void move(const Tile& tile, const From& from, bool numbered, const To& to) const {
    const int thread = fresh_thread_index();
    const auto source = [&](int k) -> int { return shared_.sources[tile.slot(thread, k * threads)]; };
    cell<T> mine[items];
    if constexpr (is_staged<T>) {
      cell<T>* const staged = shared_.room.template cells<T>();
      if (!numbered) {
        tile.template each<items, false>(from, thread,
                                         [&](int k, const auto& place) { mine[k] = read_first<T>(place); });
        block_barrier();
        SURGE_UNROLL
        for (int k = 0; k < items; ++k) staged[tile.slot(thread, k * threads)] = mine[k];
        block_barrier();
      }
      tile.template each<items, true>(to, thread, [&](int k, const auto& place) {
        assign(*place, read_first<T>(staged + source(k), numbered, tile.position(source(k))).value);
      });
    } else {
      tile.template each<items, true>(to, thread, [&](int k, const auto& /*place*/) {
        mine[k] = read_first<T>(tile.place(from, source(k)));
      });
      block_barrier();
      tile.template each<items, true>(to, thread,
                                      [&](int k, const auto& place) { assign(*place, mine[k].value); });
    }
  }

  shared_state& shared_;
  sorter_type sorter_;
};

template <class Key, class Value, class Order, class Lines>
struct short_lines_blocks {
  using sorting = tile_sort<Key, Value, Order>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr bool only_reads_itself = true;

  Lines from;
  Lines to;
  Order order;
  index_t lines;
  int block_lines;
  lines_tile<sorting::threads, sorting::items> layout;
  bool with_keys;

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED typename sorting::shared_state shared;
    auto tile = layout;
    tile.first_line = block * block_lines;
    tile.extent = count_within(tile.first_line, lines, block_lines) << tile.levels;
    sorting sorter(shared, order);
    sorter.sort(tile, from.keys);
    sorter.write(tile, from, to, with_keys);
  }
};

// Sorts strided lines that fit a tile, and writes the first `kept` elements of each.
template <class Key, class Value, class Order, class Lines>
void sort_short_lines(auto& call, const Lines& from, const Lines& to, const Order& order, index_t lines,
                      int length, int kept, bool with_keys) {
  using blocks = short_lines_blocks<Key, Value, Order, Lines>;
  const int levels = log2_of(2 * length - 1);
  const int block_lines = blocks::sorting::capacity >> levels;
  const int column_bits = from.keys.are_columns() ? log2_of(least(block_lines, 32)) : 0;
  blocks body{from, to, order, lines, block_lines, {0, length, kept, levels, 0, column_bits}, with_keys};
  for (int k = 0; k < blocks::sorting::items; ++k)
    body.layout.rows[k] = body.layout.turned(k * blocks::shape.threads);
  call.launch(divide_up<index_t>(lines, block_lines), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
