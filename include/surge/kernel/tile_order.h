// Tiles that are taken in order and cut into a stretch for each wave, and the total of all that comes before
// a stretch.
#pragma once

#include <surge/backend/select_tuning.h>
#include <surge/kernel/stage.h>
#include <surge/kernel/tile_line.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

struct wave_stretch {
  int tile;
  index_t first;
  int start;  // within the tile
  int length;
  bool ends_tile;
  bool ends_all;
};

// A tile has `rounds` times `Step` elements a thread.
template <class Carry, int Threads, int Step>
class tile_order {
 public:
  tile_order(auto& call, const wave_tuning& tuning, index_t count)
      : count_(count),
        rounds_(tuning.rounds_for(count, call.processors())),
        tile_size_(least(tuning.capacity, rounds_ * Threads * Step)),
        line_(call, checked_block_count(call, most<index_t>(1, divide_up<index_t>(count, tile_size_))),
              Threads) {}

  SURGE_HOST_DEVICE int tiles() const { return line_.tiles; }
  int tile_size() const { return tile_size_; }

  // A block's ticket is about its number, so that tile can be on its way to the cache meanwhile.
  template <class Sequence>
  SURGE_DEVICE void prefetch(const Sequence& sequence, index_t block) const {
    const index_t first = block * tile_size_;
    prefetch_run<Threads>(sequence + first, count_within(first, count_, tile_size_));
  }

  SURGE_DEVICE wave_stretch take_tile() const {
    line_.take_tile();
    return stretch();
  }

  // The same again. After a barrier that is cheaper than the registers that would hold it.
  SURGE_DEVICE wave_stretch stretch() const {
    const int tile = line_.held_tile();
    const index_t first = index_t{tile} * tile_size_;
    const int size = count_within(first, count_, tile_size_);
    const int share = rounds_ * Step * wave_size;
    const int start = least(size, wave_index() * share);
    const int length = least(size - start, share);
    const bool ends_tile = start + length == size && (length > 0 || wave_index() == 0);
    return {tile, first + start, start, length, ends_tile, ends_tile && tile == tiles() - 1};
  }

  // Takes each wave's total from its first lane, and gives all lanes the total before it. Empty stretches
  // after the first have neither. When it returns, all earlier tiles have got here too, unless the operator
  // hides totals.
  template <class Op>
  SURGE_DEVICE total<Carry> before(const Carry& own, Op op) const {
    SURGE_SHARED shared_array<Carry, Threads / min_wave_size> wave_totals;
    if (lane_index() == 0) wave_totals[wave_index()] = own;
    block_barrier();
    const wave_stretch mine = stretch();
    const auto first_waves = [&](int count) {
      cell<Carry> sum = wave_totals[0];
      SURGE_NO_UNROLL
      for (int wave = 1; wave < count; ++wave) sum = combine(op, sum.value, wave_totals[wave].value);
      return sum;
    };
    if (mine.ends_tile && lane_index() == 0) line_.post(mine.tile, first_waves(wave_index() + 1));
    total<Carry> prefix = line_.template before<Threads>(mine.tile, op);
    if (mine.start > 0 && mine.length > 0) prefix.append(op, first_waves(wave_index()).value);
    return prefix;
  }

 private:
  index_t count_;
  int rounds_;
  int tile_size_;
  tile_line<Carry> line_;
};

}  // namespace kernel
SURGE_NAMESPACE_END
