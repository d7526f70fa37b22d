// The axes of a call's operands, simplified together. Ranks are data here, so one kernel serves them all.
#pragma once

#include <cstdlib>

#include <surge/core/cursor.h>
#include <surge/core/dims.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// An operand is one leaf of a source. Axis 0 is the innermost.
template <int Operands>
struct layout {
  struct axis {
    index_t extent = 1;
    index_t strides[Operands] = {};

    bool is_continued_by(const axis& outer) const {
      bool continues = true;
      for (int k = 0; k < Operands; ++k) continues &= outer.strides[k] == strides[k] * extent;
      return continues;
    }

    // How far apart neighbours lie in operands [first, last). Broadcast axes count as the outermost.
    index_t spacing(int first, int last) const {
      index_t sum = 0;
      for (int k = first; k < last; ++k) sum += std::abs(strides[k]);
      return sum == 0 ? std::numeric_limits<index_t>::max() : sum;
    }
  };

  int rank = 0;
  axis axes[max_rank + 1];  // those past the rank have extent 1

  index_t size() const {
    index_t product = 1;
    for (int d = 0; d < rank; ++d) product *= axes[d].extent;
    return product;
  }

  void append(const axis& outer) { axes[rank++] = outer; }

  // Drops axes of extent 1 and merges neighbours whose strides line up. The order of elements stays.
  [[gnu::cold]] void simplify() {
    layout simple;
    for (int d = 0; d < rank; ++d) {
      if (axes[d].extent == 1) continue;
      axis& inner = simple.axes[simple.rank > 0 ? simple.rank - 1 : 0];
      if (simple.rank > 0 && inner.is_continued_by(axes[d])) {
        inner.extent *= axes[d].extent;
      } else {
        simple.append(axes[d]);
      }
    }
    *this = simple;
  }

  // Puts the axes in the memory order of operands [first, last) and simplifies. Axes along which `first` runs
  // backwards are turned round, which moves `origins`.
  [[gnu::cold]] void follow_memory(int first, int last, index_t* origins) {
    for (int d = 0; d < rank; ++d) {
      if (axes[d].strides[first] < 0 && axes[d].extent > 0) {
        for (int k = 0; k < Operands; ++k) {
          origins[k] += (axes[d].extent - 1) * axes[d].strides[k];
          axes[d].strides[k] = -axes[d].strides[k];
        }
      }
      for (int e = d; e > 0 && axes[e].spacing(first, last) < axes[e - 1].spacing(first, last); --e)
        std::swap(axes[e], axes[e - 1]);
    }
    simplify();
  }

  // Whether operands [first, last) each go through memory element by element.
  bool is_contiguous(int first = 0, int last = Operands) const {
    bool contiguous = rank <= 1;
    for (int k = first; k < last; ++k) contiguous &= rank == 0 || axes[0].strides[k] == 1;
    return contiguous;
  }

  // Whether the innermost axis has that many elements, and they are neighbours or the same in every operand.
  bool has_runs_of(index_t count) const {
    bool close = axes[0].extent >= count;
    for (const index_t stride : axes[0].strides) close &= std::abs(stride) <= 1;
    return close;
  }

  // A source whose leaves are operands from `first` on, as a sequence over these axes: at most Rank of them.
  template <int Rank, class Source>
  auto sequence(const Source& source, int first = 0) const {
    return detail::with_leaves(
        source,
        [&]<class Leaf>(const Leaf& leaf, int operand) {
          cursor<Leaf, Rank> walker(leaf);
          for (int d = 0; d < Rank; ++d) walker.strides[d] = axes[d].strides[operand];
          if constexpr (Rank > 1) {
            walker.rank = rank;
            for (int d = 0; d + 1 < Rank; ++d)
              walker.extents[d] = backend::divisor<index_t>(axes[d].extent > 0 ? axes[d].extent : 1);
          }
          return walker;
        },
        first);
  }

  // Calls visit(offsets) for each position, in order.
  template <class Visit>
  void each_position(Visit visit) const {
    index_t offsets[Operands] = {};
    index_t counts[max_rank + 1] = {};
    for (index_t left = size(); left > 0; --left) {
      visit(static_cast<const index_t*>(offsets));
      for (int d = 0; d < rank; ++d) {
        const bool wraps = ++counts[d] == axes[d].extent;
        for (int k = 0; k < Operands; ++k)
          offsets[k] += (wraps ? 1 - axes[d].extent : 1) * axes[d].strides[k];
        if (!wraps) break;
        counts[d] = 0;
      }
    }
  }
};

// The layout of the chosen axes of views that have one shape, in row-major order.
template <class First, class... Rest>
auto layout_of(axis_set chosen, const First& first, const Rest&... rest) {
  layout<(First::leaves + ... + Rest::leaves)> result;
  for (int d = first.rank() - 1; d >= 0; --d) {
    if ((chosen >> d & 1) == 0) continue;
    auto& axis = result.axes[result.rank++];
    axis.extent = first.extent(d);
    int operand = 0;
    const auto take = [&](const auto& view) {
      for (int leaf = 0; leaf < view.leaves; ++leaf) axis.strides[operand++] = view.leaf_strides(leaf)[d];
    };
    take(first);
    (take(rest), ...);
  }
  result.simplify();
  return result;
}

// A call's work as lines: `line` runs along each, and `batch` from one to the next, in the input's memory
// order.
template <class In, class Out>
struct lines {
  static constexpr int inputs = leaves_of<In>;
  static constexpr int operands = inputs + leaves_of<Out>;

  In in;
  Out out;
  layout<operands> line;
  layout<operands> batch;
};

// The lines along `chosen` of two views of one shape. If `any_order`, a line's elements follow memory too.
template <class InView, class OutView>
auto lines_of(const InView& in, const OutView& out, axis_set chosen, bool any_order = false) {
  auto line = detail::layout_of(chosen, in, out);
  auto batch = detail::layout_of(~chosen, in, out);
  index_t origins[InView::leaves + OutView::leaves] = {};
  batch.follow_memory(0, InView::leaves, origins);
  if (any_order) line.follow_memory(0, InView::leaves, origins);
  using result = lines<typename InView::source_type, typename OutView::source_type>;
  return result{shifted(in.source(), origins), shifted(out.source(), origins + InView::leaves), line, batch};
}

}  // namespace detail
SURGE_NAMESPACE_END
