// The first true flag, in one launch that stops early. As many blocks as fill the card take the tiles in
// turn. A block stops at its own first match, or when it sees that another has one before its next tile. No
// block waits for another, and the last to stop reports.
//
// Memory order: `best` is only ever touched atomically. A stale look at it costs a tile and no more, and the
// last block's exchange follows every maximum because is_last_to_arrive orders them.
#pragma once

#include <surge/backend/select_tuning.h>
#include <surge/kernel/flags.h>
#include <surge/kernel/index_result.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Flags>
struct find_blocks {
  static constexpr find_tuning tuning = tune_find();
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int N = packet_size(access<Flags>::bytes);
  static constexpr int packets = tuning.packets;
  static constexpr int tile = threads * packets * N;

  Flags flags;
  index_t count;
  int blocks;
  word64* best;  // how far before the end the first known match lies, so that 0 is none
  unsigned* arrivals;
  index_result result;

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED unsigned tile_best;
    const bool leads = thread_index() == 0;
    if (leads) tile_best = 0;
    index_t first = block * tile;
    int mine = tile;
    bool stops = false;
    SURGE_NO_UNROLL
    for (; first < count; first += index_t{blocks} * tile) {
      const bool is_beaten = leads && static_cast<index_t>(load_watched(best)) > count - first;
      mine = first_match(flags + first, count_within(first, count, tile));
      stops = block_any(mine < tile || is_beaten);
      if (stops) break;
    }
    if (stops) {
      if (mine < tile) atomic_max(&tile_best, static_cast<unsigned>(tile - mine));
      block_barrier();
      const index_t before_end = count - first - tile + tile_best;
      if (leads && tile_best > 0) atomic_max(best, static_cast<word64>(before_end));
    }
    if (is_last_to_arrive(arrivals, static_cast<unsigned>(blocks)) && leads)
      result.write(count - static_cast<index_t>(atomic_exchange(best, word64{0})));
  }

 private:
  // Among this thread's share of from[0, size); `tile` if there is none.
  SURGE_DEVICE static int first_match(const Flags& from, int size) {
    const int thread = thread_index();
    const int valid = count_strided(thread, threads, size / N);
    if (const word64 bits = flag_bits<N, packets>(from, thread * N, threads * N, valid); bits != 0) {
      const auto low = static_cast<unsigned>(bits);
      const int bit = low != 0 ? lowest_bit(low) : 32 + lowest_bit(static_cast<unsigned>(bits >> 32));
      return (bit / N * threads + thread) * N + bit % N;
    }
    const int single = size / N * N + thread;
    return N > 1 && single < size && convert<bool>(load(from, single)) ? single : tile;
  }
};

// Writes the place of the first true flag, or `count` if there is none.
template <class Flags>
void find(auto& call, Flags flags, index_t count, index_result result) {
  using blocks = find_blocks<Flags>;
  const auto grid = static_cast<int>(clamp<index_t>(divide_up<index_t>(count, blocks::tile), 1,
                                                    call.processors() * blocks::tuning.blocks_per_processor));
  word64* const counters = call.template counters<word64>(2);
  call.launch(grid, blocks{flags, count, grid, counters, reinterpret_cast<unsigned*>(counters + 1), result});
}

}  // namespace kernel
SURGE_NAMESPACE_END
