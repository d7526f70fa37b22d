// The sizes of the kernels that sort. They were measured on an H100.
#pragma once

#include <surge/backend/launch.h>
#include <surge/backend/tuned.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

struct tile_sort_tuning {
  launch_shape shape;
  int items;  // a thread; a power of two
};

// `bytes` is what a key takes in shared memory while it is sorted, and `rank_bytes` in registers before. Four
// blocks to a multiprocessor are as fast as five, which spill.
constexpr tile_sort_tuning tune_tile_sort(int bytes, int rank_bytes) {
  const launch_shape shape = shape_of(256, rank_bytes == 4 || rank_bytes == 8 ? 8 : 0);
  int items = least(16, 4096 / shape.threads);
  while (items > 1 && items * shape.threads * bytes > 32768) items /= 2;
  return {shape, items};
}

struct distribute_tuning {
  launch_shape shape;
  int items;  // a thread
  int prefetch_bytes;
};

// `bytes` is the wider of key and staged value. The longer a tile, the longer the runs that it writes.
constexpr distribute_tuning tune_distribute(int bytes) {
  const launch_shape shape = bytes <= 8 ? shape_of(tuned("sort.threads", 512), 8) : shape_of(256);
  return {shape, clamp(least(8192, tuned("sort.bytes", 40960, bytes) / bytes) / shape.threads, 1, 16),
          4 << 20};
}

// Merging by ranks beats one block's sort, and then levels of buckets, until its searches fill the card.
inline constexpr launch_shape rank_merge_shape = shape_of(512);
constexpr bool merges_by_ranks(index_t keys, int block_capacity, int processors) {
  return keys > least(least(2048, block_capacity), 64 * processors) && keys <= 256 * index_t{processors};
}

// Blocks a multiprocessor, for work whose amount only the device knows. More share it more evenly, and cost
// more if there is none.
inline constexpr int looping_blocks = 32;

}  // namespace backend
SURGE_NAMESPACE_END
