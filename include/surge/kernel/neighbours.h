// Tiles whose first element needs the one before it, and the differences of neighbours.
#pragma once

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

  // The element before `place`, which starts a tile unless `tile` is 0.
  template <class In>
  SURGE_DEVICE cell<T> before(const In& in, index_t tile, index_t place) const {
    cell<T> element;
    if (tile > 0 && saved != nullptr) {
      element = saved[tile - 1];
    } else {
      element = convert<T>(load(in, place - 1));
    }
    return element;
  }
};

// A map from each element but the first, and the one before it. A block reads all before it writes any.
template <class T, class In, class Out, class Op>
struct difference_blocks {
  static constexpr launch_shape shape = map_blocks<In, Out>::shape;
  static constexpr int N = map_blocks<In, Out>::N;

  In in;
  Out out;
  Op op;
  packet_split<N, index_t> split;
  index_t blocks;
  bool in_place;
  halos<T> halo = {};

  SURGE_DEVICE void operator()(index_t block) {
    const int thread = thread_index();
    const index_t number = block * shape.threads + thread;
    const bool has_packet = number < split.packets;
    const index_t place = 1 + split.head + number * N;
    const In from = in + (has_packet ? place : 0);
    batch<N, 1, In> items(from, 0, 0, has_packet);
    cell<T> before;
    if (has_packet) before = halo.before(in, thread == 0 ? block : 0, place);
    auto elements = items.template take<T>(0, has_packet);

    // The single elements at either end go with their neighbours' block.
    const bool has_single =
        N > 1 && thread < split.singles && block == (thread < split.head ? 0 : blocks - 1);
    const index_t single = 1 + split.single(thread);
    cell<T> pair[2];
    if (has_single) pair[0] = convert<T>(load(in, single)), pair[1] = convert<T>(load(in, single - 1));
    if (in_place) block_barrier();
    if (number == 0) assign(*out, convert<T>(load(in, 0)));
    if (has_single) assign(out[single], op(pair[0].value, pair[1].value));
    if (has_packet) {
      access<Out>::template store<N>(out, place, [&](int k) -> decltype(auto) {
        return op(elements[k], k == 0 ? before.value : elements[k - 1]);
      });
    }
  }
};

// out[0] = in[0] and out[i] = op(in[i], in[i - 1]), for at least one element of type T.
template <class T, class In, class Out, class Op>
void differences(auto& call, In in, Out out, index_t count, Op op, bool in_place) {
  using blocks = difference_blocks<T, In, Out, Op>;
  const packet_split<blocks::N, index_t> split(out + 1, count - 1);
  blocks body{
      in,      out, op, split, most<index_t>(1, divide_up<index_t>(split.packets, blocks::shape.threads)),
      in_place};
  if (in_place) body.halo.save(call, in + (1 + split.head), blocks::shape.threads * blocks::N, body.blocks);
  call.launch(body.blocks, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
