// Moves a box between strided operands and shared memory. box_plan.h describes boxes.
#pragma once

#include <surge/backend/tuning.h>
#include <surge/kernel/box_plan.h>
#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

using detail::leaves_of, detail::shifted;

// Where a box starts, and what of it exists.
template <int Operands>
struct box {
  box_place<Operands> origin;
  unsigned last_corner;
  unsigned spare_bits;

  SURGE_DEVICE box(const box_grid<Operands>& grid, int number)
      : origin(grid.origins.template operator()<true>(number)),
        last_corner(grid.last_corner - origin.corner),
        spare_bits(grid.spare_bits) {}

  // A coordinate beyond the last borrows its spare bit.
  SURGE_DEVICE bool contains(unsigned corner) const {
    return ((last_corner - corner) & spare_bits) == spare_bits;
  }

  // Elements along axis 0.
  SURGE_DEVICE int line_size(bool single) const {
    return single ? 1 : static_cast<int>(last_corner & ((spare_bits & -spare_bits) - 1)) + 1;
  }
};

// The steps of one side, in shared memory. At least half the threads are busy at each, which bounds their
// number.
template <int Count, int Capacity, int Threads>
struct step_table {
  static constexpr int batch = 8;  // steps are padded to a multiple
  box_place<Count> steps[round_up(2 * Capacity / Threads + 1, 2 * batch)];

  // By all threads; a barrier must follow. Padding lies outside every box.
  SURGE_DEVICE void fill(const box_side<Count>& side) {
    SURGE_NO_UNROLL
    for (int step = thread_index(); step < round_up(side.steps, 2 * batch); step += Threads) {
      steps[step] = side.places(step * side.threads);
      if (step >= side.steps) steps[step].corner = 1U << 31;
    }
  }
};

// One thread's share of one side of a box.
template <class Source, int Operands>
class box_walker {
  static constexpr int count = leaves_of<Source>;

 public:
  // The source's leaves are the box's operands from `first` on.
  template <class Table>
  SURGE_DEVICE box_walker(const Source& source, int first, const box<Operands>& whole,
                          const box_side<count>& side, const Table& table)
      : box_walker(shifted(source, whole.origin.offsets + first), whole, side, table.steps,
                   side.places(thread_index())) {}

  // tile[slot] = element. It may also prefetch the elements `ahead` of them in each leaf.
  template <class T>
  SURGE_DEVICE void load(cell<T>* tile, bool prefetches = false, const index_t* ahead = nullptr) const {
    constexpr int width = most(size_of<T>, count * access<Source>::bytes);
    constexpr int loads = width <= 4 ? T_BOX_LOADS : width <= 8 ? 8 : width <= 32 ? 4 : 1;
    if constexpr (T_BOX_ASYNC && stages_directly<T, Source>) {
      each<8>([&](int slot, const Source& from) {
        start_shared_copy<size_of<T>>(tile + slot, from);
        if (prefetches) prefetch(from + ahead[0]);
      });
      finish_shared_copies();
    } else {
      SURGE_NO_UNROLL
      for (int done = 0; done < steps_; done += loads) {
        decltype(access<Source>::template fetch<1, false>(source_, 0)) fetched[loads] = {};
        int slots[loads];
        SURGE_UNROLL
        for (int i = 0; i < loads; ++i) {
          const box_place<count> step = table_[done + i];
          const Source from = shifted(source_, step.offsets);
          slots[i] = rest_.contains(step.corner) ? step.slot : -1;
          if (slots[i] >= 0) fetched[i] = access<Source>::template fetch<1, false>(from, 0);
          if (prefetches) access<Source>::prefetch(shifted(from, ahead), 0);
        }
        SURGE_UNROLL
        for (int i = 0; i < loads; ++i) {
          if (slots[i] >= 0)
            assign(tile[slot_ + slots[i]],
                   convert<T>(access<Source>::template get<1>(source_, fetched[i], 0)));
        }
      }
    }
  }

  // element = tile[slot]
  template <class T>
  SURGE_DEVICE void store(cell<T>* tile) const {
    each<(sizeof(T) <= 16 ? 4 : 1)>([&](int slot, const Source& to) { assign(*to, tile[slot].value); });
  }

  // Calls visit(slot, the source at that element).
  template <int Unroll, class Visit>
  SURGE_DEVICE void each(Visit visit) const {
    SURGE_NO_UNROLL
    for (int done = 0; done < steps_; done += Unroll) {
      box_place<count> steps[Unroll];
      SURGE_UNROLL
      for (int i = 0; i < Unroll; ++i) steps[i] = table_[done + i];
      SURGE_UNROLL
      for (const box_place<count>& step : steps) {
        if (rest_.contains(step.corner)) visit(slot_ + step.slot, shifted(source_, step.offsets));
      }
    }
  }

 private:
  SURGE_DEVICE box_walker(const Source& origin, const box<Operands>& whole, const box_side<count>& side,
                          const box_place<count>* table, const box_place<count>& mine)
      : source_(shifted(origin, mine.offsets)),
        rest_(whole),
        table_(table),
        slot_(mine.slot),
        steps_(thread_index() < side.threads && whole.contains(mine.corner) ? side.steps : 0) {
    rest_.last_corner -= mine.corner;
  }

  Source source_;
  box<Operands> rest_;  // from this thread's first element on
  const box_place<count>* table_;
  int slot_;
  int steps_;
};

// The elements that a box should hold: all that fit, unless that would leave processors idle.
inline int box_capacity(const auto& call, index_t elements, int capacity, int threads) {
  return static_cast<int>(
      least<index_t>(capacity, most<index_t>(4 * threads, elements / (2 * call.processors()) * 9 / 8)));
}

// Runs are long enough once they fill a cache line.
template <class... Sources>
constexpr int run_length() {
  int narrowest = 16;
  ((narrowest = access<Sources>::bytes > 0 ? least(narrowest, access<Sources>::bytes) : narrowest), ...);
  return 128 / narrowest;
}

}  // namespace kernel
SURGE_NAMESPACE_END
