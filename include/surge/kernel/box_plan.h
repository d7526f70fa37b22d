// Cuts strided operands into boxes, a block each, that pass through shared memory.
//
// A box is chosen so that it holds long runs of both the input's and the output's memory. Each side then goes
// through the box in its own memory order: the threads cover its innermost axes, and each thread walks the
// rest in a few strided runs. That costs an addition an element at any rank, and coalesces every access
// whatever the layouts are.
//
// Planning is marked cold: its loops run a few times each, and unrolling them only costs compile time.
#pragma once

#include <bit>

#include <surge/backend/arithmetic.h>
#include <surge/backend/divisor.h>
#include <surge/core/layout.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

using namespace backend;  // NOLINT(google-build-using-namespace): kernels are written in the backend's terms

// A position relative to a box's first element: its offset in each operand, its place in shared memory, and
// its coordinates, packed in one word with a spare bit above each.
template <int Operands>
struct box_place {
  index_t offsets[Operands];
  int slot;
  unsigned corner;
};

// A digit of a mixed-radix number, and how far one unit of it moves.
template <class Index, int Operands>
struct box_digit {
  divisor<Index> radix;
  int slot = 0;
  unsigned corner = 0;
  index_t strides[Operands] = {};

  box_digit() = default;
  // A unit is `scale` elements along an axis, whose operands are taken from `first` on.
  template <class Axis>
  box_digit(index_t values, const Axis& along, int first, index_t scale = 1, int slots = 0,
            unsigned corners = 0)
      : radix(static_cast<Index>(values)), slot(slots), corner(corners) {
    for (int k = 0; k < Operands; ++k) strides[k] = along.strides[first + k] * scale;
  }
};

// Turns a number into a place by its digits.
template <class Index, int Operands>
struct digit_map {
  int count = 0;
  box_digit<Index, Operands> digits[max_rank + 1];

  void append(const box_digit<Index, Operands>& digit) {
    if (digit.radix.value() > 1) digits[count++] = digit;
  }

  SURGE_DEVICE box_place<Operands> operator()(Index number) const { return by_digits(number, 0, count); }

  // By digits [first, last) alone. If `LastOnly`, a digit's corner counts once, when the digit has its last
  // value.
  template <bool LastOnly = false>
  SURGE_DEVICE box_place<Operands> by_digits(Index number, int first, int last) const {
    box_place<Operands> place{};
    SURGE_NO_UNROLL
    for (int d = first; d < last; ++d) {
      const auto& next = digits[d];
      const auto value = static_cast<std::make_unsigned_t<Index>>(next.radix.take_digit(number));
      for (int k = 0; k < Operands; ++k) place.offsets[k] += static_cast<index_t>(value) * next.strides[k];
      place.slot += static_cast<int>(value) * next.slot;
      place.corner +=
          (LastOnly ? static_cast<Index>(value) + 1 == next.radix.value() : static_cast<unsigned>(value)) *
          next.corner;
    }
    return place;
  }
};

// The place of each position of a layout.
template <class Index = index_t, int Operands>
digit_map<Index, Operands> places_in(const detail::layout<Operands>& space) {
  digit_map<Index, Operands> places;
  for (int d = 0; d < space.rank; ++d) places.append({space.axes[d].extent, space.axes[d], 0});
  return places;
}

// One side's way through a box. The first digits place the threads, and the rest each thread's runs.
template <int Operands>
struct box_side {
  int threads = 1;
  int thread_digits = 0;
  int runs = 1;
  int run_shift = 0;  // of the run's axis in a corner
  unsigned run_mask = 0;
  box_digit<int, Operands> step;  // within a run; its radix is the elements that it skips along its axis
  box_digit<int, Operands> hop;   // from run to run, by additions alone; `runs` counts the rows of such hops
  digit_map<int, Operands> places;
};

// The boxes of a call. Those at the far edges are cut short.
template <int Operands>
struct box_grid {
  unsigned last_corner = 0;  // of a whole box, with the spare bits set
  unsigned spare_bits = 0;
  digit_map<int, Operands> origins;  // a digit's corner is what its last box lacks
};

template <int Operands>
class box_plan {
 public:
  // The first `inputs` operands are read. If `has_line`, axis 0 is the line: its elements are neighbours in
  // shared memory.
  [[gnu::cold]] box_plan(const detail::layout<Operands>& space, int inputs, bool has_line)
      : space_(space), has_line_(has_line) {
    for (int side = 0; side < 2; ++side) {
      const auto spacing = [&](int d) {
        return side == 0 ? space.axes[d].spacing(0, inputs) : space.axes[d].spacing(inputs, Operands);
      };
      int* const order = orders_[side];
      for (int d = 0; d < space.rank; ++d) {
        int e = d;
        for (; e > 0 && spacing(d) < spacing(order[e - 1]); --e) order[e] = order[e - 1];
        order[e] = d;
      }
    }
    for (int& size : sizes_) size = 1;
  }

  // With `max_lines`, lines that leave no room for long runs are cut, and a box holds pieces of at most that
  // many.
  [[gnu::cold]] void fit(int capacity, int max_lines = 0) {
    const int run = most(1, max_lines * 4 / 5);
    capacity_ = capacity;
    const index_t length = space_.axes[0].extent;
    if (has_line_) sizes_[0] = static_cast<int>(least<index_t>(length, capacity + 1));
    if (!has_line_ || max_lines == 0 || (fits() && grow_both(run / 2))) {
      grow_fully();
      return;
    }
    for (int& size : sizes_) size = 1;
    max_lines_ = max_lines;
    sizes_[0] = static_cast<int>(clamp<index_t>(capacity / max_lines - 2, 1, length));
    for (int wanted = 4; wanted <= run; wanted *= 2) grow_both(wanted);
    widen(0, length);
    const index_t even = round_up<index_t>(divide_up<index_t>(length, pieces()), 8);
    sizes_[0] = static_cast<int>(least<index_t>(sizes_[0], even));
    if (pieces() == 1) max_lines_ = capacity;
    grow_fully();
  }

  // For whole lines that leave one result each. The input is most of the traffic, so it gets the longer runs.
  [[gnu::cold]] void fit_to_input(int capacity) {
    capacity_ = capacity;
    sizes_[0] = static_cast<int>(space_.axes[0].extent);
    grow(orders_[0], 32);
    for (index_t run = 2; run < capacity && grow(orders_[0], 3 * run) && grow(orders_[1], run);) run *= 2;
    for (const int* const order : orders_) grow(order, 2 * capacity);
  }

  int line_size() const { return sizes_[0]; }
  index_t pieces() const { return tiles(0); }  // of a line
  int lines() const {
    int product = 1;
    for (int d = 1; d < space_.rank; ++d) product *= sizes_[d];
    return product;
  }
  // Whether a whole box is one ascending run of the first operand's memory.
  bool input_is_unbroken() const {
    index_t run = 1;
    for (int i = 0; i < space_.rank; ++i) {
      const int d = orders_[0][i];
      if (sizes_[d] > 1 && space_.axes[d].strides[0] != run) return false;
      run *= sizes_[d];
    }
    return true;
  }
  index_t boxes() const {
    index_t product = 1;
    for (int d = 0; d < space_.rank; ++d) product *= tiles(d);
    return product;
  }

  // Gives each axis its bits in a corner and its stride in shared memory. Call it between fit() and the rest.
  [[gnu::cold]] void lay_out(int threads) {
    threads_ = threads;
    volume(slots_);
    int used = 0;
    const int splits[] = {split_axis(orders_[0], false), split_axis(orders_[1], false),
                          split_axis(orders_[1], has_line_)};
    for (int d = 0; d < space_.rank; ++d) {
      const bool overshoots = d == splits[0] || d == splits[1] || d == splits[2];
      shifts_[d] = used;
      if (sizes_[d] > 1)
        used += static_cast<int>(std::bit_width(static_cast<unsigned>(sizes_[d] - 1))) + 1 + overshoots;
      spare_[d] = sizes_[d] > 1 ? 1U << (used - 1) : 0;
    }
  }

  // Boxes that share cache lines, in the input or the output, run close together. Pieces of one line come
  // last of all, so that earlier ones are long finished.
  [[gnu::cold]] box_grid<Operands> grid() const {
    box_grid<Operands> result;
    const auto append = [&](int d) {
      const auto lacking = static_cast<unsigned>(tiles(d) * sizes_[d] - space_.axes[d].extent);
      result.origins.append({tiles(d), space_.axes[d], 0, sizes_[d], 0, lacking << shifts_[d]});
      result.last_corner |= spare_[d] | static_cast<unsigned>(sizes_[d] - 1) << shifts_[d];
      result.spare_bits |= spare_[d];
    };
    const auto first_cut = [&](const int* order) {
      int i = 0;
      while (i + 1 < space_.rank && (tiles(order[i]) == 1 || (has_line_ && order[i] == 0))) ++i;
      return order[i];
    };
    unsigned done = has_line_ ? 1 : 0;
    const auto append_once = [&](int d) {
      if ((done >> d & 1) == 0) append(d);
      done |= 1U << d;
    };
    const int cuts[] = {first_cut(orders_[0]), first_cut(orders_[1])};
    const bool output_first = tiles(cuts[1]) < tiles(cuts[0]);
    append_once(cuts[output_first]);
    append_once(cuts[!output_first]);
    for (int i = 0; i < space_.rank; ++i) append_once(orders_[0][i]);
    if (has_line_) append(0);
    return result;
  }

  // The way of operands [first, first + Count), in the input's or the output's order, through the box or
  // through the first elements of its lines.
  template <int Count>
  [[gnu::cold]] box_side<Count> side(int first, bool output, bool lines_only = false) const {
    const int* const order = orders_[output];
    const int split = split_axis(order, lines_only);
    const auto digit = [&](int values, int d, int scale) {
      return box_digit<int, Count>(values, space_.axes[d], first, scale, slots_[d] * scale,
                                   static_cast<unsigned>(scale) << shifts_[d]);
    };
    box_side<Count> result;
    int across[max_rank + 1];  // elements that the threads cover
    int down[max_rank + 1];    // steps that cover the rest
    int longest = order[0];
    bool by_threads = true;
    for (int i = 0; i < space_.rank; ++i) {
      const int d = order[i];
      const int size = lines_only && d == 0 ? 1 : sizes_[d];
      across[d] = !by_threads ? 1 : d == split ? threads_ / result.threads : size;
      down[d] = divide_up(size, across[d]);
      if (down[d] > down[longest]) longest = d;
      if (across[d] > 1) result.places.append(digit(across[d], d, 1));
      result.threads *= across[d];
      by_threads &= d != split;
    }
    result.thread_digits = result.places.count;
    int second = -1;
    for (int d = 0; d < space_.rank; ++d) {
      if (d != longest && (second < 0 || down[d] > down[second])) second = d;
    }
    for (int i = 0; i < space_.rank; ++i) {
      const int d = order[i];
      if (down[d] == 1) continue;
      if (d == longest) {
        result.step = digit(across[d], d, across[d]);
        result.run_shift = shifts_[d];
        result.run_mask = (spare_[d] >> shifts_[d]) - 1;
      } else if (d == second) {
        result.hop = digit(down[d], d, across[d]);
      } else {
        result.places.append(digit(down[d], d, across[d]));
        result.runs *= down[d];
      }
    }
    return result;
  }

  // The places of the box's lines, numbered in the input's order.
  digit_map<int, 1> line_places() const {
    digit_map<int, 1> result;
    for (int i = 0; i < space_.rank; ++i) {
      const int d = orders_[0][i];
      if (d != 0) result.append({sizes_[d], space_.axes[d], 0, 0, slots_[d], 1U << shifts_[d]});
    }
    return result;
  }

 private:
  index_t tiles(int d) const { return divide_up<index_t>(space_.axes[d].extent, sizes_[d]); }

  // Shared memory holds the line first and then the input's order. Odd strides keep lanes on different banks.
  [[gnu::cold]] index_t volume(int* strides = nullptr) const {
    index_t size = 1;
    const auto place = [&](int d) {
      if (sizes_[d] > 1 && (size > 4 || has_line_)) size |= 1;
      // A wave that reads a few long lines side by side gives each its own range of banks.
      if (has_line_ && d != 0 && d == orders_[0][0] && sizes_[d] > 1 && sizes_[d] < 16 && size > 256)
        size += ((divide_up(32, sizes_[d]) | 1) - size) & 31;
      if (strides != nullptr) strides[d] = static_cast<int>(size);
      size *= sizes_[d];
    };
    if (has_line_) place(0);
    for (int i = 0; i < space_.rank; ++i) {
      if (!has_line_ || orders_[0][i] != 0) place(orders_[0][i]);
    }
    return size;
  }

  bool fits() const { return volume() <= capacity_ && (max_lines_ == 0 || lines() <= max_lines_); }

  // Takes as much of `target` elements along an axis as fits, in whole cache lines or sectors if it cannot
  // take all, or in even shares if those are few.
  [[gnu::cold]] void widen(int d, index_t target) {
    int low = sizes_[d];
    if (target <= low) return;
    const int before = low;
    int high = static_cast<int>(least<index_t>(target, capacity_ / (volume() / low) + 1));
    for (int size = high; low < high; size = high - (high - low) / (high - low > 2 ? 4 : 2)) {
      sizes_[d] = size;
      if (fits()) {
        low = size;
      } else {
        high = size - 1;
      }
    }
    const index_t extent = space_.axes[d].extent;
    if (low != target && max_lines_ == 0 && extent < index_t{4} * low && (low < 32 || extent % 8 != 0)) {
      low = static_cast<int>(divide_up(extent, divide_up<index_t>(extent, low)));
    } else if (low != target && low >= 32) {
      low &= low >= 64 ? -32 : -8;
    }
    sizes_[d] = most(before, low);
  }

  // Makes the box hold runs of `wanted` elements in one side's order, if it can. An axis not much longer is
  // taken whole.
  [[gnu::cold]] bool grow(const int* order, index_t wanted) {
    index_t run = 1;
    for (int i = 0; i < space_.rank && run < wanted; ++i) {
      const int d = order[i];
      const index_t extent = space_.axes[d].extent;
      const index_t needed = divide_up(wanted, run);
      widen(d, extent <= needed + needed / 2 ? extent : needed);
      run *= sizes_[d];
      if (sizes_[d] < extent) return run >= wanted;
    }
    return true;
  }

  bool grow_both(index_t wanted, int output_bias = 1) {
    const bool output_grew = grow(orders_[1], wanted * output_bias);
    return grow(orders_[0], wanted) && output_grew;
  }

  [[gnu::cold]] void grow_fully() {
    bool alike = true;
    for (int i = 0; i < space_.rank; ++i) alike &= orders_[0][i] == orders_[1][i];
    // The end of a run costs more to write than to read, so the output gets the longer runs.
    if (!alike) grow_both(16);
    for (index_t wanted = 16; !alike && wanted < capacity_ && grow_both(wanted, 4);) wanted *= 2;
    grow_both(2 * capacity_);
  }

  // The axis at which the threads run out, or -1.
  int split_axis(const int* order, bool lines_only) const {
    int covered = 1;
    for (int i = 0; i < space_.rank; ++i) {
      if (lines_only && order[i] == 0) continue;
      covered *= sizes_[order[i]];
      if (covered > threads_) return order[i];
    }
    return -1;
  }

  const detail::layout<Operands>& space_;
  bool has_line_;
  int capacity_ = 0;
  int max_lines_ = 0;
  int threads_ = 0;
  int orders_[2][max_rank + 1] = {};  // of the input and the output, innermost axis first
  int sizes_[max_rank + 1];
  int slots_[max_rank + 1] = {};
  int shifts_[max_rank + 1] = {};
  unsigned spare_[max_rank + 1] = {};
};

// The line, or an axis of one element if there is none, followed by the batch.
template <class In, class Out>
auto line_then_batch(const detail::lines<In, Out>& work) {
  auto space = work.line;
  space.rank = 1;
  for (int d = 0; d < work.batch.rank; ++d) space.append(work.batch.axes[d]);
  return space;
}

}  // namespace kernel
SURGE_NAMESPACE_END
