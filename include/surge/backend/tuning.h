// The sizes of kernels. They were measured on an H100; none depends on the wave width.
#pragma once

#include <surge/backend/launch.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

#ifndef T_RADIX_T
#define T_RADIX_T 256
#endif
#ifndef T_RADIX_W
#define T_RADIX_W 8
#endif
#ifndef T_RADIX_K
#define T_RADIX_K 28
#endif

#ifndef T_BOX_LOADS
#define T_BOX_LOADS 16
#endif
#ifndef T_BOX_ASYNC
#define T_BOX_ASYNC 0
#endif
#ifndef T_BOX_BYTES
#define T_BOX_BYTES 33024
#endif
#ifndef T_BOX_W
#define T_BOX_W 8
#endif
#ifndef T_SBOX_BYTES
#define T_SBOX_BYTES 40000
#endif
#ifndef T_SBOX_W
#define T_SBOX_W 8
#endif
#ifndef T_SBOX_AHEAD
#define T_SBOX_AHEAD 32
#endif
#ifndef T_LINE_B
#define T_LINE_B 32
#endif
#ifndef T_LINE_STEPS
#define T_LINE_STEPS 4
#endif
#ifndef T_SHORT
#define T_SHORT 32
#endif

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

struct scan_tuning {
  launch_shape shape;
  int items;     // the most a thread; odd, so that threads walk different banks
  int capacity;  // elements a tile
  int prefetch_bytes;
};

// Every tile pays for a ticket and a wait, so tiles are the largest of which five fit a multiprocessor.
// Prefetching more than about a mebibyte ahead costs more than it hides.
constexpr scan_tuning tune_scan(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 10 : 0);
  const int bookkeeping = (shape.threads / 32 + 8) * element_bytes + 128;
  const int room = least(44500, shared_limit - bookkeeping) / element_bytes;
  const int items = most(1, (room / shape.threads - 1) | 1);
  return {shape, items, least(room, items * shape.threads), 1 << 20};
}

struct box_tuning {
  launch_shape shape;
  int capacity;  // elements a box, padding included
  // Scans only:
  int cut_lines = 0;  // the most lines in a box that holds pieces of them, which bounds the board's size
  int prefix_sums = 0;
  int prefetch_boxes = 0;
};

// The largest box within `bytes` that leaves room for the two tables of steps and `reserved` more bytes.
constexpr box_tuning fit_box(launch_shape shape, int bytes, int element_bytes, int operands, int reserved) {
  const int step_bytes = 8 * operands + 32;
  const int room = shared_limit - reserved - 17 * step_bytes - 64;
  return {shape, clamp(least(bytes / element_bytes,
                             room * shape.threads / (element_bytes * shape.threads + 2 * step_bytes)),
                       1, 16512)};
}

// Room for 128 x 64 floats and their padding.
constexpr box_tuning tune_box(int element_bytes, int operands) {
  return fit_box(shape_of(256, element_bytes <= 16 ? T_BOX_W : 0), T_BOX_BYTES, element_bytes, operands, 0);
}

constexpr box_tuning tune_scan_box(int element_bytes, int operands) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? T_SBOX_W : 0);
  const int cut_lines = clamp(192 / element_bytes, 1, 48);
  const int prefix_sums = 7 * cut_lines;
  const int reserved = (prefix_sums + shape.threads / 32) * element_bytes;
  return {shape, fit_box(shape, T_SBOX_BYTES, element_bytes, operands, reserved).capacity, cut_lines,
          prefix_sums, T_SBOX_AHEAD};
}

struct radix_tuning {
  launch_shape shape;
  int digit_bits;  // a thread looks after each digit value
  int items;       // keys a thread
};

// `element_bytes` is the wider of key and staged value.
constexpr radix_tuning tune_radix(int element_bytes, bool has_values) {
  const launch_shape shape = shape_of(T_RADIX_T, has_values ? 6 : T_RADIX_W);
  const int digit_bits = shape.threads == 256 || shape.threads == 384 ? 8 : 4;
  const int bins = (shape.threads / 32 + 1) * (8 << digit_bits);
  const int room = (shared_limit - bins - 256) / element_bytes / shape.threads;
  return {shape, digit_bits, least(room, has_values ? 20 : T_RADIX_K)};
}

struct merge_tuning {
  launch_shape shape;
  int items;  // a thread; odd, so that threads walk different banks
};

constexpr merge_tuning tune_merge(int key_bytes, int value_bytes) {
  const launch_shape shape = shape_of(256);
  const int room = (shared_limit - 256) / (most(key_bytes, value_bytes) + 2) / shape.threads;
  return {shape, most(1, (least(room, most(key_bytes, value_bytes) <= 8 ? 11 : 7) - 1) | 1)};
}

}  // namespace backend
SURGE_NAMESPACE_END
