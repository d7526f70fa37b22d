// The sizes of the kernels for segments and histograms. They were measured on an H100.
#pragma once

#include <surge/backend/sequence_tuning.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// `place_bytes` is what an element or an offset takes in shared memory, and `thread_bytes` what each thread
// adds.
constexpr staged_tuning tune_segments(int place_bytes, int thread_bytes) {
  const int threads = shape_of().threads;
  const int room = shared_limit - 1024 - (threads + 24) * thread_bytes;
  staged_tuning tuning(place_bytes, least(room, 40000), 10);
  tuning.capacity = least(tuning.capacity, room / place_bytes - 24);
  return tuning;
}

// A block to a segment beats tiles if the card holds all blocks at once, or each has enough to read.
inline constexpr launch_shape whole_segment_shape = shape_of(128);
constexpr bool takes_whole_segments(index_t segments, index_t bytes, int processors) {
  return segments <= index_t{16} * processors || bytes / segments >= 4096;
}

// The round trips to memory of a block with a whole chunk, out of those that all elements take.
constexpr index_t chunk_steps(index_t all_steps, int processors) {
  return clamp<index_t>(all_steps / (4 * processors), 4, 32);
}

// A tile keeps one part in so many free, to take in the start of a segment that it would otherwise wait for.
inline constexpr int segment_slack = 16;

// How far ahead a scan of segments prefetches. A reduction loses by it.
inline constexpr int segment_prefetch_bytes = 6 << 20;

// Up to this many tiles a multiprocessor, blocks search the offsets themselves, which saves a launch.
inline constexpr int self_cutting_segment_tiles = 16;

struct histogram_tuning {
  launch_shape shape;
  int packets;  // loads in flight a thread
  int words;    // of shared memory
  int blocks_per_processor;
};

// Few large blocks, since each adds all its counts to the output.
constexpr histogram_tuning tune_histogram() { return {shape_of(1024, 16), 2, 12000, 2}; }

}  // namespace backend
SURGE_NAMESPACE_END
