// A block's stable sort under any comparator: each thread sorts its own keys, and then runs are merged in
// pairs in shared memory.
#pragma once

#include <surge/backend/sort_tuning.h>
#include <surge/kernel/merge_path.h>
#include <surge/kernel/sort_operands.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Key, class Order, bool NeedsSources>
class merge_sorter {
 public:
  static constexpr tile_sort_tuning tuning = tune_tile_sort(size_of<Key>, 0);
  static constexpr int threads = tuning.shape.threads;
  static constexpr int items = tuning.items;
  static constexpr int gap_bits =
      log2_of(most(8, items));  // a gap after so many keys spreads threads over banks
  static constexpr int room_bytes = (threads * items + (threads * items >> gap_bits)) * size_of<Key>;
  static constexpr bool has_sources = NeedsSources;

  SURGE_DEVICE merge_sorter(unsigned char* room, std::uint16_t* sources, const Order& order)
      : staged_{reinterpret_cast<cell<Key>*>(room)}, sources_(sources), order_(order) {}

  // After sort(), key() has the sorted keys, and sources[slot] says where each was.
  SURGE_DEVICE static bool holds_keys() { return true; }
  SURGE_DEVICE const Key& key(int slot, int row) const { return staged_[slot + row].value; }

  template <class Tile, class Keys>
  SURGE_DEVICE void sort(const Tile& tile, const Keys& from) {
    cell<Key> keys[items];
    const int thread = fresh_thread_index();
    tile.template each<items, false>(from, thread,
                                     [&](int k, const auto& place) { keys[k] = read_first<Key>(place); });
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) staged_[tile.slot(thread, k * threads)] = keys[k];
    block_barrier();

    // Swapping neighbours keeps equal keys in order.
    const int first = thread_index() * items;
    const int last = (1 << tile.levels) - 1;
    const bool active = tile.holds(first);
    int sources[items];
    unsigned pairs = 0;  // bit k: items k - 1 and k are keys of one line
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      keys[k] = staged_[first + k];
      sources[k] = first + k;
      if (tile.holds(first + k) && ((first + k) & last) != 0) pairs |= 1U << k;
    }
    SURGE_NO_UNROLL
    for (int round = 0; active && round < least(tile.length, int{items}); round += 2) {
      order_neighbours<1>(keys, sources, pairs);
      order_neighbours<2>(keys, sources, pairs);
    }

    const int end = (first & ~last) + tile.length;
    const auto before = [&](const Key& a, const Key& b) { return order_.before(a, b); };
    SURGE_NO_UNROLL
    for (int width = items;; width *= 2) {
      if (active) restage(keys, sources);
      block_barrier();
      if (width >= tile.length) return;
      if (active) {
        const int pair = first & -(2 * width);
        merge_stretch(staged_, pair, least(pair + width, end), least(pair + 2 * width, end), first - pair,
                      before, keys, sources);
        if constexpr (has_sources) {
          SURGE_UNROLL
          for (int k = 0; k < items; ++k) {
            if (first + k < end) sources[k] = sources_[sources[k]];
          }
        }
      }
      block_barrier();
    }
  }

 private:
  struct spaced_keys {
    cell<Key>* cells;

    SURGE_DEVICE cell<Key>& operator[](int slot) const { return cells[slot + (slot >> gap_bits)]; }
  };

  template <int First>
  SURGE_DEVICE void order_neighbours(cell<Key> (&keys)[items], int (&sources)[items], unsigned pairs) const {
    SURGE_UNROLL
    for (int k = First; k < items; k += 2) {
      if ((pairs >> k & 1) != 0 && order_.before(keys[k].value, keys[k - 1].value)) {
        const cell<Key> key = keys[k];
        keys[k] = keys[k - 1];
        keys[k - 1] = key;
        sources[k] = std::exchange(sources[k - 1], sources[k]);
      }
    }
  }

  SURGE_DEVICE void restage(const cell<Key> (&keys)[items], const int (&sources)[items]) const {
    const int first = thread_index() * items;
    cell<Key>* const mine = &staged_[first];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) mine[k] = keys[k];
    if constexpr (has_sources) store_sources(sources_ + first, sources);
  }

  spaced_keys staged_;
  std::uint16_t* sources_;
  const Order& order_;
};

}  // namespace kernel
SURGE_NAMESPACE_END
