// The sizes of the kernels for selections, runs of keys, searches and random numbers. They were measured on
// an H100.
#pragma once

#include <surge/backend/tuning.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// For tiles in which each wave has a stretch.
struct wave_tuning {
  launch_shape shape;
  int step;      // elements a thread in one round
  int rounds;    // a tile
  int capacity;  // elements a tile
  int rows = 1;  // rounds whose loads are in flight together

  // Short inputs take small tiles, to spread over the card.
  int rounds_for(index_t count, int processors) const {
    const int fewest = least(rounds, clamp(16 / step, 1, rows));
    return static_cast<int>(
        clamp<index_t>(count / (index_t{2} * shape.threads * step * processors), fewest, rounds));
  }
};

// Every tile pays for a ticket and a wait, so tiles are the largest of which five fit a multiprocessor. An
// element takes `staged_bytes` of shared memory, and `loaded_bytes` of registers on its way there. A thread
// that has over 64 bytes in flight needs the registers of a fifth block.
constexpr wave_tuning tune_rows(int tile_bytes, int staged_bytes, int loaded_bytes, int packet,
                                int in_flight) {
  const launch_shape shape = shape_of(256, loaded_bytes <= 16 && in_flight <= 64 ? 10
                                           : loaded_bytes <= 32                  ? 8
                                                                                 : 0);
  const int room = tile_bytes / staged_bytes;
  const int rounds = clamp(room / (shape.threads * packet), 1, 32);
  return {shape, packet, rounds, least(room, rounds * packet * shape.threads) / packet * packet,
          clamp(in_flight / (loaded_bytes * packet), 1, rounds)};
}

constexpr wave_tuning tune_select(int element_bytes, int loaded_bytes, int packet) {
  return tune_rows(tuned("select.bytes", 45056, element_bytes), element_bytes, loaded_bytes, packet, 64);
}

// Totals of waves and tiles take room too. A reduction prefetches its tile. A scan's keys make its tiles too
// large for that, so it has more loads in flight.
constexpr wave_tuning tune_runs(int staged_bytes, int loaded_bytes, int packet, bool scans) {
  const int totals = (shape_of().threads / 32 + 9) * (staged_bytes + 16);
  return tune_rows(least(tuned("runs.bytes", 45056, staged_bytes), shared_limit - totals), staged_bytes,
                   loaded_bytes, packet, scans ? 128 : 32);
}

// A lane's flags of one round are 16 bits.
constexpr wave_tuning tune_flagged_select(int element_bytes) {
  const launch_shape shape = shape_of(256, element_bytes <= 16 ? 12 : 0);
  const int rounds = shape.threads <= 512 ? 8 : 4;
  return {shape, 16, rounds, shape.threads * 16 * rounds};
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
