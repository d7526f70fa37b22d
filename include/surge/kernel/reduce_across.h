// A reduction in row-major order of elements that lie in another. The axes inside the one that follows memory
// are reduced first, as lines side by side, and then the lines' totals.
#pragma once

#include <surge/backend/stand_ins.h>
#include <surge/kernel/reduce_lines.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// How many axes make up those lines, or 0 if it is faster to read the elements in their order.
template <int Operands>
int axes_across(const detail::layout<Operands>& space, int processors) {
  int closest = 0;
  index_t length = 1;
  for (int d = 1; d < space.rank; ++d) {
    if (space.axes[d].spacing(0, Operands) < space.axes[closest].spacing(0, Operands)) closest = d;
  }
  for (int d = 0; d < closest; ++d) length *= space.axes[d].extent;
  return reduces_across(length, space.size(), processors) ? closest : 0;
}

template <class T>
struct keeps_total {
  using result = T;

  SURGE_DEVICE T operator()() const { return cell<T>().value; }  // no line is empty
  template <class Op>
  SURGE_DEVICE T operator()(Op& /*op*/, const T& sum) const {
    return sum;
  }
};

// A line has at most Rank axes.
template <int Rank, class In>
struct across_lines {
  using reduces_itself = void;
  static constexpr int inputs = leaves_of<In>;

  In in;
  detail::layout<inputs> space;
  int line_rank;

  template <class Call, class Reduction, class Out>
  void reduce(Call& call, const Reduction& reduction, Out out) const {
    using T = typename Reduction::accumulator;
    detail::lines<In, detail::raw<T>*> work{in, nullptr, {}, {}};
    for (int d = 0; d < space.rank; ++d) {
      typename decltype(work.line)::axis along{space.axes[d].extent, {}};
      for (int k = 0; k < inputs; ++k) along.strides[k] = space.axes[d].strides[k];
      along.strides[inputs] = d < line_rank ? 0 : work.batch.size();
      (d < line_rank ? work.line : work.batch).append(along);
    }
    index_t origins[inputs + 1] = {};
    work.batch.follow_memory(0, inputs, origins);
    work.in = shifted(in, origins);
    scratch_stack::serve(call, [&](scratch_stack scratch) {
      auto* const totals = scratch.take<detail::raw<T>>(work.batch.size());
      work.out = scratch.measures() ? totals : totals + origins[inputs];
      stage_of<Call> stage{{call}, scratch};
      reduce_long_lines<Rank>(stage, work, reduction.finished_by(keeps_total<T>{}));
      kernel::reduce<T>(stage, reinterpret_cast<const T*>(totals), work.batch.size(), out, reduction.op,
                        reduction.finish);
    });
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
