// What the two selection kernels share: the order of their tiles, and each wave's place in the output.
#pragma once

#include <surge/backend/select_tuning.h>
#include <surge/kernel/index_result.h>
#include <surge/kernel/prefix_tree.h>
#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A tile has `rounds` times `Step` elements a thread, and each wave a stretch of it.
template <int Threads, int Step>
class select_order {
 public:
  // Short inputs take small tiles, to spread over the card.
  select_order(auto& call, const select_tuning& tuning, index_t count, index_result result)
      : count_(count),
        rounds_(static_cast<int>(
            clamp<index_t>(count / (index_t{2} * Threads * Step * call.processors()), 1, tuning.rounds))),
        tile_size_(least(tuning.capacity, rounds_ * Threads * Step)),
        tree_(prefix_tree<index_t, 1>::for_block(
            checked_block_count(call, most<index_t>(1, divide_up<index_t>(count, tile_size_))), 1, Threads,
            max_levels)),
        result_(result) {
    if (tiles() == 1) return;
    tickets_ = call.counters(1);
    tree_.posted = call.fresh_board(index_t{tree_.nodes()} * words_in<index_t>);
  }

  SURGE_HOST_DEVICE int tiles() const { return tree_.tiles; }

  // A block's ticket is about its number, so that tile can be on its way to the cache meanwhile.
  template <class Sequence>
  SURGE_DEVICE void prefetch(const Sequence& sequence, index_t block) const {
    const index_t first = block * tile_size_;
    prefetch_run<Threads>(sequence + first, count_within(first, count_, tile_size_));
  }

  struct stretch {
    int tile;
    index_t first;
    int start;  // within the tile
    int length;
  };

  SURGE_DEVICE stretch take_tile() const {
    const int tile =
        tiles() > 1 ? static_cast<int>(block_ticket(tickets_, static_cast<unsigned>(tiles()))) : 0;
    const index_t first = index_t{tile} * tile_size_;
    const int size = count_within(first, count_, tile_size_);
    const int start = least(size, wave_index() * rounds_ * Step * wave_size);
    return {tile, first + start, start, least(size - start, rounds_ * Step * wave_size)};
  }

  // How many elements are kept before this wave's, given each thread's part of its wave's count. When it
  // returns, all earlier tiles have got here too.
  SURGE_DEVICE index_t kept_before(int tile, int mine) const {
    SURGE_SHARED shared_array<index_t, max_levels> sums;
    std::plus<int> add;
    const int before = block_prefix<Threads>(cell<int>{mine}, add, Threads, Threads).sum.value;
    const bool is_last = thread_index() == Threads - 1;
    total<index_t> earlier;
    if (tiles() > 1) {
      const prefix_tree<index_t, 1>::place at{0, 1, tile};
      std::plus<index_t> add_wide;
      if (is_last) tree_.post(at, 0, cell<index_t>{before + mine});
      tree_.template exchange<Threads>(at, add_wide, [](int /*line*/) { return true; }, sums.cells());
      tree_.append_prefix(at, 0, add_wide, sums.cells(), earlier);
    }
    if (is_last && tile == tiles() - 1) result_.write(earlier.sum.value + before + mine);
    return earlier.sum.value + shuffle_word(static_cast<unsigned>(before), 0);
  }

 private:
  static constexpr int max_levels = 8;

  index_t count_;
  int rounds_;
  int tile_size_;
  prefix_tree<index_t, 1> tree_;
  index_result result_;
  unsigned* tickets_ = nullptr;
};

// The wave calls store(rank + i, element(i)) for each i below `count`, with its stores on whole cache lines
// and `Batch` elements a lane in flight. A lane with no element reads the last, which is cheaper than a
// branch.
template <class T, int Batch, class Element, class Store>
SURGE_DEVICE void store_ranked(index_t rank, int count, Element element, Store& store) {
  if (count == 0) return;
  const auto last = static_cast<unsigned>(count - 1);
  SURGE_NO_UNROLL
  for (int first = lane_index() - static_cast<int>(rank & 31); first < count; first += Batch * wave_size) {
    const auto place = [&](int b) { return static_cast<unsigned>(first + b * wave_size); };
    cell<T> elements[Batch];
    SURGE_UNROLL
    for (int b = 0; b < Batch; ++b) assign(elements[b], element(static_cast<int>(least(place(b), last))));
    SURGE_UNROLL
    for (int b = 0; b < Batch; ++b) {
      if (place(b) <= last) store(rank + first + b * wave_size, elements[b].value);
    }
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
