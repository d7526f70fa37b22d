// The sizes of the kernels that sort. They were measured on an H100.
#pragma once

#include <bit>
#include <cstdint>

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

inline constexpr launch_shape rank_merge_shape = shape_of(512);
constexpr launch_shape tune_rank_runs(int key_bytes) { return shape_of(key_bytes <= 32 ? 1024 : 512); }

// The length of the runs in which lines are merged by ranks, or 0 if tiles are faster. A quick tile holds a
// whole line of small numbers with no values. Keys under a comparator have the slowest.
constexpr int rank_run_for(index_t lines, index_t length, int key_bytes, bool by_ranks, bool has_quick_tile,
                           int processors) {
  const int threads = tune_rank_runs(key_bytes).threads;
  const auto slots = static_cast<index_t>(std::bit_ceil(static_cast<std::uint64_t>(length)));
  if (slots <= least(threads, has_quick_tile || key_bytes > 16 ? 256 : 512))
    return lines * slots <= index_t{1024} * processors ? static_cast<int>(slots) : 0;
  if (has_quick_tile || lines * length > index_t{by_ranks ? 128 : 256} * most(processors, 8)) return 0;
  return least(threads, slots <= 2048 ? 128 : slots <= 8192 ? 256 : slots <= 16384 ? 512 : 1024);
}

// Up to this many segments a multiprocessor, it is faster that each block checks all offsets.
inline constexpr int few_segments = 16;

// `bytes` is what an element takes in shared memory.
constexpr tile_sort_tuning tune_tiny_segments(int bytes) {
  const launch_shape shape = shape_of(128);
  return {shape, least(20, 46000 / shape.threads / bytes)};
}

// Blocks a multiprocessor, for work whose amount only the device knows. More share it more evenly, and cost
// more if there is none.
inline constexpr int looping_blocks = 32;

}  // namespace backend
SURGE_NAMESPACE_END
