// The sizes of the kernels that merge and search. They were measured on an H100.
#pragma once

#include <surge/backend/tuning.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// A thread owns a run of a staged tile. Its length is odd, so that threads walk different banks, and fits a
// mask of 32 bits with one to spare.
struct staged_tuning {
  launch_shape shape;
  int capacity;  // elements a tile

  constexpr staged_tuning(int element_bytes, int tile_bytes, int waves_per_eu)
      : shape(shape_of(256, element_bytes <= 18 ? waves_per_eu : 0)),
        capacity(least((shared_limit - 512) / element_bytes - shape.threads / 32 - 16,
                       shape.threads * odd_below(clamp(tile_bytes / element_bytes / shape.threads, 1, 31)))) {
  }

  // To go from 2 to 1, or 4 to 3, would cost more than the conflicts do.
  static constexpr int odd_below(int items) { return items <= 4 ? items : (items - 1) | 1; }

  // Short inputs take small tiles, to spread over the card.
  constexpr int items_for(index_t count, int processors) const {
    const index_t spread = divide_up(count, index_t{shape.threads} * 2 * processors) | 1;
    return static_cast<int>(least<index_t>(most<index_t>(spread, 5), divide_up(capacity, shape.threads)));
  }
};

// `element_bytes` is what an element takes in shared memory.
constexpr staged_tuning tune_two_way_merge(int element_bytes) {
  return {element_bytes, tuned("merge.bytes", 36000, element_bytes), 12};
}

// Up to this many tiles a multiprocessor, a merge's blocks find their own cuts, which saves a launch.
inline constexpr int self_cutting_tiles = 16;

// The logarithm of the distance between the samples of a sorted table, or 0 if searches are too few to pay
// for them. Neighbouring samples are at least a cache line apart, and all fit in the second-level cache. A
// table without samples has 32-bit places.
constexpr int sample_shift_for(index_t size, index_t searches, int element_bytes) {
  int shift = 1;
  while (index_t{element_bytes} << shift < 128 ||
         (shift < 30 && size >> shift > (8 << 20) / element_bytes + 1))
    ++shift;
  const bool pays = searches >= 1 << 19 && size >= 1 << 15 && searches >= size >> shift;
  return pays || size >> 31 != 0 ? shift : 0;
}

}  // namespace backend
SURGE_NAMESPACE_END
