// The tiles of a single sequence: their tickets, and the total of those before each.
#pragma once

#include <surge/kernel/prefix_tree.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class T>
class tile_line : public prefix_tree<T, 1> {
  using tree = prefix_tree<T, 1>;

 public:
  using tree::posted, tree::tiles;

  tile_line() = default;
  // Several tiles have a board, with `spare_words` after the tree's.
  template <class Call>
  tile_line(Call& call, int count, int threads, int spare_words = 0)
      : tree(tree::for_block(count, 1, threads)) {
    if (tiles == 1) return;
    tickets_ = call.counters(1);
    posted = call.fresh_board(tree::words() + spare_words);
  }

  // All threads call it.
  SURGE_DEVICE int take_tile() const {
    if (tiles == 1) return 0;
    const auto tile = static_cast<int>(block_ticket(tickets_, static_cast<unsigned>(tiles)));
    tree::prepare({0, 1, tile});
    return tile;
  }
  // The same again.
  SURGE_DEVICE int held_tile() const { return tiles == 1 ? 0 : static_cast<int>(held_ticket()); }

  // One thread calls it, before any waits.
  SURGE_DEVICE void post(int tile, const cell<T>& tile_total) const {
    if (tiles > 1) tree::post({0, 1, tile}, 0, tile_total);
  }

  // Waits for an earlier tile's total.
  SURGE_DEVICE cell<T> total_of(int tile) const {
    cell<T> leaf[1];
    posted.await(tile, 1, 1, leaf);
    return leaf[0];
  }

  // The total of all earlier tiles. All threads call it, and it is a barrier.
  template <int Threads, class Op>
  SURGE_DEVICE total<T> by_tree(int tile, Op& op) const {
    SURGE_SHARED shared_array<T, prefix_sums> parts;
    total<T> prefix;
    tree::template exchange<Threads>({0, 1, tile}, op, [](int /*line*/) { return true; }, parts.cells());
    tree::append_prefix({0, 1, tile}, 0, op, parts.cells(), prefix);
    return prefix;
  }

  // The same. An operator may say that a total `hides` all before it; a tile that follows such a one waits
  // for it alone.
  template <int Threads, class Op>
  SURGE_DEVICE total<T> before(int tile, Op& op) const {
    if constexpr (requires(const T& sum) { op.hides(sum); }) {
      SURGE_SHARED shared_array<T, 1> nearest;
      if (tile > 0 && !tree::ends_node(tile)) {
        if (thread_index() == 0) nearest[0] = total_of(tile - 1);
        block_barrier();
        if (op.hides(nearest[0].value)) return {nearest[0], true};
      }
    }
    return by_tree<Threads>(tile, op);
  }

 private:
  unsigned* tickets_ = nullptr;
};

}  // namespace kernel
SURGE_NAMESPACE_END
