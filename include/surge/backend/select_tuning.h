// The sizes of the selection, search and random-number kernels. They were measured on an H100.
#pragma once

#include <surge/backend/tuning.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

struct select_tuning {
  launch_shape shape;
  int run;       // neighbouring flags that a lane holds in one round
  int rounds;    // a tile
  int capacity;  // elements a tile
  int gathers;   // elements in flight a lane
  int prefetch_bytes;
};

// `held_bytes` is the size of an element if tiles are held in shared memory, and otherwise 0. Every tile pays
// for a ticket and a wait, so tiles are the largest of which five fit a multiprocessor.
constexpr select_tuning tune_select(int element_bytes, int held_bytes) {
  const launch_shape shape = shape_of(256, element_bytes > 16 ? 0 : held_bytes > 0 ? 10 : 12);
  constexpr int room = 44000;
  int run = 16;
  while (run > 1 && shape.threads * (run * (held_bytes + 2) + 2) > room) run /= 2;
  const int rounds = clamp((room / shape.threads - 2 * run) / (run * held_bytes + 2), 1, 8);
  const int capacity = least(shape.threads * run * rounds, (room - 4 * shape.threads) / most(1, held_bytes));
  return {shape, run, rounds, capacity, element_bytes > 16 ? 1 : 4, 1 << 20};
}

struct find_tuning {
  launch_shape shape;
  int packets;               // loads in flight a thread
  int blocks_per_processor;  // the fewest that saturate memory, since each reads a tile even if the first
                             // matches
};

constexpr find_tuning tune_find() { return {shape_of(256), 4, 4}; }

struct random_tuning {
  launch_shape shape;
  int draws;  // blocks of random bits a thread
};

constexpr random_tuning tune_random() { return {shape_of(256), 4}; }

}  // namespace backend
SURGE_NAMESPACE_END
