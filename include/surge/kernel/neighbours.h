// Tiles whose first element needs the one before it, and the differences of neighbours.
#pragma once

#include <surge/backend/sequence_tuning.h>
#include <surge/kernel/map.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class In>
struct tile_end {
  In in;
  int tile_size;

  SURGE_DEVICE auto operator()(index_t tile) const { return load(in, (tile + 1) * tile_size - 1); }
};

// The element before each tile. In place, the tile before might overwrite it first, so it is copied
// beforehand.
template <class T>
struct halos {
  const cell<T>* saved = nullptr;

  template <class In>
  void save(auto& call, const In& in, int tile_size, index_t tiles) {
    if (tiles < 2) return;
    cell<T>* const copies = call.template bulk_array<cell<T>>(tiles - 1);
    kernel::map(call, detail::make_mapped<T>(tile_end<In>{in, tile_size}, counting_iterator<index_t>(0)),
                copies, tiles - 1);
    saved = copies;
  }

  // Nothing, for the first tile.
  template <class In>
  SURGE_DEVICE cell<T> before(const In& in, index_t tile, index_t first) const {
    cell<T> element;
    if (tile > 0 && saved != nullptr) {
      element = saved[tile - 1];
    } else if (tile > 0) {
      element = convert<T>(load(in, first - 1));
    }
    return element;
  }
};

// A tile of a sequence in shared memory, where its packets are aligned too. finish_shared_copies() must
// follow stage().
template <class T, int Capacity>
struct staged_tile {
  shared_array<T, Capacity + packet_size(size_of<T>)> room;

  template <int Threads, class In>
  SURGE_DEVICE cell<T>* stage(const In& in, int count) {
    cell<T>* const tile = room.cells() + staging_shift<T>(in);
    start_stage_in<Threads, least(8, divide_up(Capacity, Threads * staged_packet_size<T, In>))>(in, tile,
                                                                                                count);
    return tile;
  }
};

template <class T, class In, class Out, class Op>
struct difference_blocks {
  static constexpr staged_tuning tuning = tune_neighbours(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = tuning.capacity;
  static_assert(capacity >= 1,
                "surge: these elements are too large for shared memory; use their indices instead");

  In in;
  Out out;
  Op op;
  index_t count;
  int tile_size;
  halos<T> halo;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED staged_tile<T, capacity> staged;
    const index_t first = block * tile_size;
    const int size = count_within(first, count, tile_size);
    cell<T>* const tile = staged.template stage<threads>(in + first, size);
    cell<T> before;
    if (thread_index() == 0) before = halo.before(in, block, first);
    finish_shared_copies();
    block_barrier();
    const Out to = out + first;
    int i = thread_index();
    if (i == 0) {
      if (block == 0) {
        assign(*to, tile[0].value);
      } else {
        assign(*to, op(tile[0].value, before.value));
      }
      i += threads;
    }
    SURGE_UNROLL_4
    for (; i < size; i += threads) store_at(to, i, op(tile[i].value, tile[i - 1].value));
  }
};

// out[0] = in[0] and out[i] = op(in[i], in[i - 1]), for at least one element of type T.
template <class T, class In, class Out, class Op>
void differences(auto& call, In in, Out out, index_t count, Op op, bool in_place) {
  using blocks = difference_blocks<T, In, Out, Op>;
  const int tile_size =
      least(blocks::capacity, blocks::threads * blocks::tuning.items_for(count, call.processors()));
  const index_t tiles = divide_up<index_t>(count, tile_size);
  blocks body{in, out, op, count, tile_size, {}};
  if (in_place) body.halo.save(call, in, tile_size, tiles);
  call.launch(tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
