// The sizes of the selection, search and random-number kernels. They were measured on an H100.
#pragma once

#include <surge/backend/tuning.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

struct select_tuning {
  launch_shape shape;
  int step;      // elements a thread in one round
  int rounds;    // a tile
  int capacity;  // elements a tile
  int stores;    // in flight a lane
};

// Every tile pays for a ticket and a wait, so tiles are the largest of which five fit a multiprocessor.
constexpr select_tuning tune_select(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 10 : 0);
  const int room = tuned("select.bytes", 44000, element_bytes) / element_bytes;
  const int items = clamp(room / shape.threads, 1, 84);
  const int step = clamp(56 / most(4, element_bytes), 1, items);
  return {shape, step, items / step, least(room, items / step * step * shape.threads),
          element_bytes <= 16 ? 4 : 1};
}

// A lane's flags of one round are 16 bits.
constexpr select_tuning tune_flagged_select(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 12 : 0);
  const int rounds = shape.threads <= 512 ? 8 : 4;
  return {shape, 16, rounds, shape.threads * 16 * rounds, element_bytes <= 16 ? 4 : 1};
}

struct find_tuning {
  launch_shape shape;
  int packets;               // loads in flight a thread
  int blocks_per_processor;  // the fewest that saturate memory, since each reads a tile even if the first
                             // matches
};

constexpr find_tuning tune_find() { return {shape_of(256), 4, tuned("find.blocks", 6)}; }

struct random_tuning {
  launch_shape shape;
  int draws;  // blocks of random bits a thread
};

constexpr random_tuning tune_random() { return {shape_of(256), tuned("random.draws", 16)}; }

}  // namespace backend
SURGE_NAMESPACE_END
