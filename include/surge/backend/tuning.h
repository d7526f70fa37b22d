// The sizes of kernels. They were measured on an H100; none depends on the wave width.
#pragma once

#include <surge/backend/launch.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// Shared memory that a block may declare on every card.
inline constexpr int shared_limit = 48 * 1024;

struct map_tuning {
  launch_shape shape;
  int packets;  // a thread
};

// A full multiprocessor with 16 bytes in flight a thread saturates memory.
constexpr map_tuning tune_map(int packet_bytes) { return {shape_of(256), packet_bytes >= 16 ? 1 : 4}; }

struct reduce_tuning {
  launch_shape shape;
  int packets;               // loads in flight a thread
  int blocks_per_processor;  // several rounds of blocks even out the processors' speeds
  int max_steps;             // bounds a thread's running sum, and with it the rounding error
};

constexpr reduce_tuning tune_reduce(int packet_bytes) {
  return {shape_of(256), packet_bytes > 64 ? 1 : packet_bytes >= 16 ? 4 : 8, 32, 64};
}

struct line_reduce_tuning {
  launch_shape shape;
  int blocks_per_processor;
  int steps;         // round trips to memory that a thread makes before a line gets more threads
  int short_length;  // lines up to this long are staged in boxes
};

constexpr line_reduce_tuning tune_line_reduce(int accumulator_bytes) {
  return {shape_of(256, accumulator_bytes <= 16 ? 8 : 0), 64, 2, 32};
}

struct scan_tuning {
  launch_shape shape;
  int capacity;  // elements a tile
  int prefetch_bytes;
};

// Every tile pays for a ticket and a wait, so tiles are the largest of which five fit a multiprocessor.
// Prefetching more than about a mebibyte ahead costs more than it hides.
constexpr scan_tuning tune_scan(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 10 : 0);
  const int bookkeeping = (shape.threads / 32 + 8) * element_bytes + 128;
  const int room = least(44500, shared_limit - bookkeeping) / element_bytes;
  const int items = most(1, (room / shape.threads - 1) | 1);  // odd, so that threads walk different banks
  return {shape, least(room, items * shape.threads), 1 << 20};
}

struct column_scan_tuning {
  launch_shape shape;
  int loads;                // in flight a thread
  int lines_per_processor;  // the fewest that keep enough loads in flight
  int min_length;           // boxes are faster for shorter lines
  int max_length;           // bounds a thread's running sum, and with it the rounding error
};

constexpr column_scan_tuning tune_column_scan(int element_bytes) {
  const int loads = clamp(32 / element_bytes, 1, 8);
  return {shape_of(512), loads, 512, 40, 256 * loads};
}

struct box_tuning {
  launch_shape shape;
  int capacity;  // elements a box, padding included
  // Scans only:
  int cut_lines = 0;  // the most lines in a box that holds pieces of them, which bounds the board's size
  int prefix_sums = 0;
  int prefetch_boxes = 0;
};

// Room for 64 x 64 floats and their padding. Coordinates in a box are packed in 32 bits, which bounds its
// elements.
constexpr box_tuning tune_box(int element_bytes) {
  return {shape_of(256, element_bytes <= 16 ? 16 : 0), clamp(17000 / element_bytes, 1, 16512)};
}

constexpr box_tuning tune_scan_box(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 8 : 0);
  const int cut_lines = clamp(320 / element_bytes, 1, least(80, shape.threads));
  const int prefix_sums = 7 * cut_lines;
  const int room =
      least(42500 / element_bytes, (shared_limit - 128) / element_bytes - prefix_sums - shape.threads / 32);
  return {shape, clamp(room, 1, 16512), cut_lines, prefix_sums, 32};
}

struct tile_sort_tuning {
  launch_shape shape;
  int items;  // a thread; a power of two
};

#ifndef T_ST
#define T_ST 256
#endif
#ifndef T_SW
#define T_SW 8
#endif
#ifndef T_SW8
#define T_SW8 8
#endif
// `bytes` is what a key takes in shared memory while it is sorted, and `rank_bytes` in registers before.
constexpr tile_sort_tuning tune_tile_sort(int bytes, int rank_bytes) {
  const launch_shape shape = shape_of(T_ST, rank_bytes == 4   ? T_SW * T_ST / 256
                                            : rank_bytes == 8 ? T_SW8 * T_ST / 256
                                                              : 0);
  int items = least(4096 / T_ST, 4096 / shape.threads);
  while (items > 1 && items * shape.threads * bytes > 32768) items /= 2;
  return {shape, items};
}

struct distribute_tuning {
  launch_shape shape;
  int items;  // a thread
};

#ifndef T_DT
#define T_DT 512
#endif
#ifndef T_DW
#define T_DW 8
#endif
#ifndef T_DI
#define T_DI 16
#endif
#ifndef T_DB
#define T_DB 40960
#endif
// `bytes` is the wider of key and staged value. The longer a tile, the longer the runs that it writes.
constexpr distribute_tuning tune_distribute(int bytes) {
  const launch_shape shape = bytes <= 8 ? shape_of(T_DT, T_DW) : shape_of(256);
  return {shape, clamp(least(8192, T_DB / bytes) / shape.threads, 1, T_DI)};
}

}  // namespace backend
SURGE_NAMESPACE_END
