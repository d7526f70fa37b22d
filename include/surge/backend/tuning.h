// The sizes of kernels. They were measured on an H100; none depends on the wave width.
#pragma once

#include <surge/backend/launch.h>
#include <surge/backend/tuned.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// Shared memory that a block may declare on every card.
inline constexpr int shared_limit = 48 * 1024;

struct map_tuning {
  launch_shape shape;
  int packets;  // a thread
};

// A full multiprocessor with 16 bytes in flight a thread saturates memory.
constexpr map_tuning tune_map(int packet_bytes) {
  return {shape_of(tuned("map.threads", 256, packet_bytes)),
          packet_bytes >= 16 ? tuned("map.packets", 1, packet_bytes) : 4};
}

// Short sequences get a thread an item, in case items are slow.
constexpr int items_a_thread(index_t items, int processors, int most_items) {
  return static_cast<int>(clamp<index_t>(divide_up(items, 2048 * index_t{processors}), 1, most_items));
}

struct reduce_tuning {
  launch_shape shape;
  int packets;               // loads in flight a thread
  int blocks_per_processor;  // several rounds of blocks even out the processors' speeds
  int max_steps;             // bounds a thread's running sum, and with it the rounding error
};

constexpr reduce_tuning tune_reduce(int packet_bytes) {
  const int packets = packet_bytes > 64    ? 1
                      : packet_bytes >= 16 ? tuned("reduce.packets", 4, packet_bytes)
                                           : 8;
  return {shape_of(tuned("reduce.threads", 256, packet_bytes)), packets, tuned("reduce.blocks", 32), 64};
}

struct line_reduce_tuning {
  launch_shape shape;
  int resident_blocks = tuned("line_reduce.blocks", 4);  // a processor
  int most_rounds = 12;  // of resident blocks, among which long lines are shared
  int steps = 8;         // round trips to memory that a thread makes before a line gets more threads
  // Lines are staged in boxes up to this length, or if those that interleave take so few bytes together.
  int short_length = 32;
  int short_bytes = 2816;
  int short_narrow_bytes = 128;  // boxes move 1- and 2-byte elements singly
  int boxed_elements = 3072;     // a processor; fewer do not repay a box's set-up
  // The result of a line up to this length is written within so many bytes of reading of its neighbours.
  int scatter_length = 128;
  int scatter_bytes = 2 << 20;
};

constexpr line_reduce_tuning tune_line_reduce(int accumulator_bytes) {
  return {shape_of(256, accumulator_bytes <= 16 ? 8 : 0)};
}

// Whether elements are so many, and so far from their order in memory, that a second launch and the totals of
// lines of this length cost less than reading them in order.
constexpr bool reduces_across(index_t length, index_t elements, int processors) {
  return length >= 16 && elements >= index_t{16384} * processors;
}

// How tiles wait for one another. A word that many read while it is written is slow to arrive, so where tiles
// crowd the card each dozes before it looks, and sums only a few groups of leaves itself.
struct wait_tuning {
  int window = 3;
  int crowd = 512;  // tiles
  unsigned doze_nanoseconds = 1200;
};

constexpr wait_tuning tune_waits() { return {}; }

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
  const int room =
      least(tuned("scan.bytes", 44500, element_bytes), shared_limit - bookkeeping) / element_bytes;
  // A thread has an odd number of elements, or of words, so that threads walk different banks.
  const int per_word = most(1, 4 / element_bytes);
  const int items = most(1, (room / shape.threads / per_word - 1) | 1) * per_word;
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

// Loads in flight need room in the first-level cache, which is what shared memory leaves. Eight of these
// boxes leave 92 KiB, and the next size up costs a tenth of the speed.
constexpr box_tuning tune_reduce_box(int element_bytes) {
  return {shape_of(256, element_bytes <= 16 ? 16 : 0), clamp(19400 / element_bytes, 1, 16512)};
}

// Planning boxes and passing through them costs 2 microseconds, which scattered loads make up only beyond
// this.
constexpr bool copies_directly(index_t elements, int element_bytes, int processors) {
  return elements <= index_t{processors} * 512 * clamp(element_bytes, 4, 16);
}

struct transpose_tuning {
  launch_shape shape;
  int rows;  // of a tile of the input
  int columns;
  int sector;  // elements that memory writes together
};

constexpr transpose_tuning tune_transpose(int element_bytes) {
  const launch_shape shape = shape_of(256);
  return {shape, 64, 256 / element_bytes, 32 / element_bytes};
}

constexpr box_tuning tune_scan_box(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 8 : 0);
  const int cut_lines = clamp(320 / element_bytes, 1, least(80, shape.threads));
  const int prefix_sums = 7 * cut_lines;
  const int room = least(tuned("line_scan.bytes", 42500, element_bytes) / element_bytes,
                         (shared_limit - 128) / element_bytes - prefix_sums - shape.threads / 32);
  return {shape, clamp(room, 1, 16512), cut_lines, prefix_sums, 32};
}

}  // namespace backend
SURGE_NAMESPACE_END
