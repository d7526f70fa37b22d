// The sort of segments that fit a tile. They are classed by the power of two that holds them, and a tile
// takes as many of one class as it has room for.
#pragma once

#include <surge/kernel/segment_census.h>
#include <surge/kernel/tile_sort.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Segments of one class, 2^levels slots to each. Its operands are sequences that start with the first element
// of all.
template <int Threads, int Items>
struct segments_tile {
  static constexpr bool may_be_even = false;

  const short_segment* segments;
  int levels;
  int extent;
  int length;         // of the segment that holds the thread's own run of slots, if just one does
  unsigned held = 0;  // a bit for each row

  SURGE_DEVICE segments_tile(const short_segment* first, int count, int kind)
      : segments(first), levels(kind), extent(count << kind), length(1 << kind) {
    const int thread = fresh_thread_index();
    if (length > Items && thread * Items < extent) length = segments[thread * Items >> levels].length();
    SURGE_UNROLL
    for (int k = 0; k < Items; ++k) held |= unsigned{holds(thread + k * Threads)} << k;
  }

  SURGE_DEVICE static int slot(int thread, int row) { return thread + row; }
  SURGE_DEVICE bool holds(int slot) const {
    return (slot < extent) & (within(slot) < segments[least(slot, extent - 1) >> levels].length());
  }
  SURGE_DEVICE bool holds(int /*thread*/, int row) const { return (held >> row / Threads & 1) != 0; }
  SURGE_DEVICE index_t position(int slot) const { return segments[slot >> levels].first() + within(slot); }
  template <class Sequence>
  SURGE_DEVICE Sequence place(const Sequence& sequence, int slot) const {
    return sequence + position(slot);
  }

  template <int /*Items*/, bool Writing, class Sequence, class Visit>
  SURGE_DEVICE void each(const Sequence& sequence, int thread, Visit visit) const {
    SURGE_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (holds(thread, k * Threads)) visit(k, place(sequence, thread + k * Threads));
    }
  }

 private:
  SURGE_DEVICE int within(int slot) const { return slot & ((1 << levels) - 1); }
};

template <class Key, class Value, class Order, class Data>
struct short_segments_blocks {
  using sorting = tile_sort<Key, Value, Order>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr bool only_reads_itself = true;
  static constexpr int slot_bits = log2_of(sorting::capacity);

  Data from;
  Data to;
  Order order;
  const segment_census* census;
  const short_segment* shorts;
  int grid;
  bool with_keys;

  // Blocks take the tiles of all classes in turn.
  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED typename sorting::shared_state shared;
    auto tile_number = static_cast<int>(block);
    const short_segment* list = shorts;
    SURGE_NO_UNROLL
    for (int kind = 1; kind <= slot_bits;) {
      const auto count = static_cast<index_t>(census->listed[kind]);
      const int bits = slot_bits - kind;
      if (const index_t first = index_t{tile_number} << bits; first < count) {
        const int in_tile = count_within(first, count, 1 << bits);
        if (!sort_in_waves(shared, list + first, in_tile, kind)) {
          const segments_tile<sorting::threads, sorting::items> tile(list + first, in_tile, kind);
          sorting sorter(shared, order);
          sorter.sort(tile, from.at(0, 0).keys);
          sorter.write(tile, from.at(0, 0), to.at(0, 0), with_keys);
        }
        block_barrier();
        tile_number += grid;
      } else {
        tile_number -= static_cast<int>((count + (1 << bits) - 1) >> bits);
        list += count;
        ++kind;
      }
    }
  }

 private:
  // Keys alone whose ranks are words may start in any order. So a few lanes load a segment straight into
  // their registers, and sort it there. Fewer than eight would reach memory in pieces too small. Gives false,
  // having written nothing, if this way does not serve.
  template <int Lanes = 8>
  SURGE_DEVICE bool sort_in_waves([[maybe_unused]] typename sorting::shared_state& shared,
                                  [[maybe_unused]] const short_segment* segments, [[maybe_unused]] int count,
                                  [[maybe_unused]] int kind) const {
    if constexpr (Order::by_ranks && !has_values<Value> && detail::number<Key> && sizeof(Key) <= 4 &&
                  Lanes <= min_wave_size) {
      constexpr int items = sorting::items;
      using network = word_sort<sorting::threads, items>;
      if (1 << kind != Lanes * items) return sort_in_waves<2 * Lanes>(shared, segments, count, kind);
      if (from.keys.stride != 1 || to.keys.stride != 1) return false;
      const int thread = fresh_thread_index();
      const int number = static_cast<int>(static_cast<unsigned>(thread) / Lanes);
      const int rank = thread & (Lanes - 1);
      const short_segment segment = segments[least(number, count - 1)];
      // A segment fills over half of its slots.
      const auto holds = [&](int k) { return k < items / 2 || k * Lanes < anew(segment.length() - rank); };
      const auto* const source = settled(from.keys.first + (segment.first() + rank));
      cell<Key> keys[items];
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (holds(k)) keys[k] = read_first<Key>(source + k * Lanes);
      }
      unsigned ranks[items];
      bool untold = false;
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        ranks[k] = order(keys[k].value) | (holds(k) ? 0 : network::padding);
        untold |= !order.rank_tells(keys[k].value);
      }
      if (block_any(untold)) return false;
      auto* const words = reinterpret_cast<unsigned*>(shared.room.bytes);
      network(words).template sort_in_wave<Lanes>(ranks);
      const unsigned* const sorted = words + network::place(number * Lanes * items + rank);
      auto* const target = settled(to.keys.first + (segment.first() + rank));
      if (number >= count) return true;
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (holds(k)) assign(target[k * Lanes], order.key_of(sorted[network::place(k * Lanes)]));
      }
      return true;
    } else {
      return false;
    }
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
