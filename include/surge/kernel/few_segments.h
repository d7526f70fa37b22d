// The sort of segments that are too few for a census to pay. Every block checks all offsets. Each segment
// that fits a tile has a block, and one more block lists the long ones.
#pragma once

#include <surge/kernel/rank_merge.h>
#include <surge/kernel/segment_census.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Key, class Value, class Offset, class Order, class Data>
struct few_segments_blocks {
  using sorting = tile_sort<Key, Value, Order>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr int threads = shape.threads;
  static constexpr bool only_reads_itself = true;

  marks<Offset> all;
  long_list longs;
  Data from;
  Data to;
  Order order;
  bool with_keys;

  // Block i has the segment that mark i ends.
  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED typename sorting::shared_state shared;
    const int thread = thread_index();
    const index_t first = all[most<index_t>(block - 1, 0)];
    const index_t last = all[block];
    bool sound = true;
    SURGE_UNROLL_4
    for (int mark = thread; mark < all.count; mark += threads) sound &= all.is_sound(mark);
    sound = !block_any(!sound);
    if (block == 0) return list_long_ones(sound);
    if (!sound || last - first < 2 || last - first > sorting::capacity) return;

    const auto size = static_cast<int>(last - first);
    const auto source = from.at(0, first);
    if (size <= threads) {
      return sort_run<Key, Value>(shared.room.template cells<typename Order::code>(), source, first,
                                  to.at(0, first), order, thread, size, size, with_keys);
    }
    const stretch_tile<threads> tile(first, size);
    sorting sorter(shared, order);
    sorter.sort(tile, source.keys);
    sorter.write(tile, source, to.at(0, first), with_keys);
  }

 private:
  SURGE_DEVICE void list_long_ones(bool sound) const {
    SURGE_SHARED unsigned tiers;
    const int thread = thread_index();
    if (thread < segment_census::classes) longs.census->tallies[thread] = 0;
    if (thread == 0) tiers = 0;
    block_barrier();
    SURGE_NO_UNROLL
    for (int mark = thread + 1; sound && mark < all.count; mark += threads) {
      const index_t length = all[mark] - all[mark - 1];
      if (length <= sorting::capacity) continue;
      longs.add(all[mark - 1], length);
      atomic_or(&tiers, longs.tier_of(length).bit());
    }
    block_barrier();
    if (thread != 0) return;
    if (!sound) all.fault.post();
    post_tiers(all.fault, tiers);
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
