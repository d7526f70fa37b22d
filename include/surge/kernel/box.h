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
      : origin(grid.origins.template by_digits<true>(number, 0, grid.origins.count)),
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

// Up to `Count` elements a stride apart, all fetched before any is used. It moves `at` past them.
template <int Count, class Source>
class strided_batch {
 public:
  SURGE_DEVICE strided_batch(Source& at, const index_t* strides, int valid) : source_(at) {
    SURGE_UNROLL
    for (int i = 0; i < Count; ++i) {
      if (i < valid) fetched_[i] = access<Source>::template fetch<1, false>(at, 0);
      at = shifted(at, strides);
    }
  }

  SURGE_DEVICE decltype(auto) operator()(int i) {
    return access<Source>::template get<1>(source_, fetched_[i], 0);
  }

 private:
  const Source& source_;
  decltype(access<Source>::template fetch<1, false>(std::declval<const Source&>(), 0)) fetched_[Count] = {};
};

// One thread's share of one side of a box.
template <class Source, int Operands>
class box_walker {
  static constexpr int leaves = leaves_of<Source>;

 public:
  // The source's leaves are the box's operands from `first` on.
  SURGE_DEVICE box_walker(const Source& source, int first, const box<Operands>& whole,
                          const box_side<leaves>& side, int thread = thread_index())
      : box_walker(shifted(source, whole.origin.offsets + first), whole, side, thread,
                   side.places.by_digits(thread, 0, side.thread_digits)) {}

  // Whether the thread has any element, and where its first is.
  SURGE_DEVICE bool is_busy() const { return runs_ > 0; }
  SURGE_DEVICE int first_slot() const { return slot_; }
  SURGE_DEVICE const Source& first_element() const { return source_; }

  // tile[slot] = element
  template <class T>
  SURGE_DEVICE void load(cell<T>* tile) const {
    if constexpr (stages_directly<T, Source> && (sizeof(T) == 4 || sizeof(T) == 8)) {
      each(tile, [](cell<T>* to, const Source& from) { start_shared_copy<size_of<T>>(to, from); });
      finish_shared_copies();
    } else {
      constexpr int width = most(size_of<T>, leaves * access<Source>::bytes);
      constexpr int loads = width <= 8 ? 8 : width <= 32 ? 4 : 1;
      each_run(tile, [&](cell<T>* to, Source from, int count) {
        SURGE_NO_UNROLL
        for (; count > 0; count -= loads) {
          strided_batch<loads, Source> elements(from, side_.step.strides, count);
          SURGE_UNROLL
          for (int i = 0; i < loads; ++i) {
            if (i < count) assign(*to, convert<T>(elements(i)));
            to += side_.step.slot;
          }
        }
      });
    }
  }

  // element = tile[slot]
  template <class T>
  SURGE_DEVICE void store(cell<T>* tile) const {
    each(tile, [](cell<T>* from, const Source& to) { store_at(to, 0, from->value); });
  }

  // Calls visit(tile + slot, the source at that element).
  template <bool Unrolls = true, class T, class Visit>
  SURGE_DEVICE void each(cell<T>* tile, Visit visit) const {
    each_run(tile, [&](cell<T>* staged, Source at, int count) {
      const auto next = [&] {
        visit(staged, at);
        at = shifted(at, side_.step.strides);
        staged += side_.step.slot;
      };
      if constexpr (Unrolls && sizeof(T) <= 16) {
        SURGE_NO_UNROLL
        for (; count >= 4; count -= 4) next(), next(), next(), next();
      }
      SURGE_NO_UNROLL
      for (; count > 0; --count) next();
    });
  }

 private:
  SURGE_DEVICE box_walker(const Source& origin, const box<Operands>& whole, const box_side<leaves>& side,
                          int thread, const box_place<leaves>& mine)
      : source_(shifted(origin, mine.offsets)),
        rest_(whole),
        side_(side),
        slot_(mine.slot),
        runs_(thread < side.threads && whole.contains(mine.corner) ? side.runs : 0) {
    rest_.last_corner -= mine.corner;
  }

  // Calls visit(tile + slot, source, count) at the start of each run.
  template <class T, class Visit>
  SURGE_DEVICE void each_run(cell<T>* tile, Visit visit) const {
    SURGE_NO_UNROLL
    for (int run = 0; run < runs_; ++run) {
      box_place<leaves> start = side_.places.by_digits(run, side_.thread_digits, side_.places.count);
      SURGE_NO_UNROLL
      for (int hops = side_.hop.radix.value(); hops > 0 && rest_.contains(start.corner); --hops) {
        const auto beyond =
            static_cast<int>((rest_.last_corner - start.corner) >> side_.run_shift & side_.run_mask);
        visit(tile + (slot_ + start.slot), shifted(source_, start.offsets),
              side_.step.radix.quotient(beyond) + 1);
        for (int k = 0; k < leaves; ++k) start.offsets[k] += side_.hop.strides[k];
        start.slot += side_.hop.slot;
        start.corner += side_.hop.corner;
      }
    }
  }

  Source source_;
  box<Operands> rest_;  // from this thread's first element on
  const box_side<leaves>& side_;
  int slot_;
  int runs_;
};

// The elements that a box should hold: all that fit, unless that would leave processors idle.
inline int box_capacity(const auto& call, index_t elements, int capacity, int threads) {
  const int fewest = clamp(capacity / 4, threads, 4 * threads);
  return static_cast<int>(
      least<index_t>(capacity, most<index_t>(fewest, elements / (2 * call.processors()) * 9 / 8)));
}

}  // namespace kernel
SURGE_NAMESPACE_END
