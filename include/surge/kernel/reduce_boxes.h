// Reductions of short lines. A box of whole lines is staged in shared memory, where a line takes one thread
// or a few, and the results are written in the output's order.
#pragma once

#include <surge/kernel/box.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Reduction, class In, class Out>
struct reduce_box_blocks {
  using T = typename Reduction::accumulator;
  using element = detail::source_value_t<In>;
  static constexpr int inputs = leaves_of<In>;
  static constexpr int operands = inputs + leaves_of<Out>;
  static constexpr box_tuning tuning = tune_reduce_box(size_of<element>);
  static constexpr launch_shape shape = tuning.shape;

  In in;
  Out out;
  Reduction reduction;
  int length;
  int width_bits;  // of the threads that share a line
  int items;       // a thread
  int busy;        // threads of a line that have elements
  box_grid<operands> grid;
  box_side<inputs> in_side;
  box_side<leaves_of<Out>> out_side;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<element, tuning.capacity> tile;
    const box<operands> mine(grid, static_cast<int>(block));
    box_walker<In, operands>(in, 0, mine, in_side).load(tile.cells());
    block_barrier();
    const box_walker<Out, operands> writer(out, inputs, mine, out_side, thread_index() >> width_bits);
    const auto write = [&](const Out& to, const cell<T>& sum) {
      assign(*to, reduction.finish(reduction.op, sum.value));
    };
    if (width_bits == 0) {
      return writer.template each<false>(tile.cells(), [&](const cell<element>* line, const Out& to) {
        write(to, reduce_stretch(line, 0, length));
      });
    }
    const int first = (thread_index() & ((1 << width_bits) - 1)) * items;
    const int end = writer.is_busy() ? length : 0;
    cell<T> sum;
    if (first < end)
      sum = reduce_stretch(tile.cells() + writer.first_slot(), first, least(end, first + items));
    in_order<decltype(reduction.op)> op{reduction.op};
    group_reduce(sum, op, 1 << width_bits, writer.is_busy() ? busy : 0);
    if (first == 0 && end > 0) write(writer.first_element(), sum);
  }

 private:
  SURGE_DEVICE cell<T> reduce_stretch(const cell<element>* line, int first, int end) {
    const auto term = [&](int k) { return reduction.term_of(line[k].value, static_cast<unsigned>(k)); };
    cell<T> sum;
    sum = term(first);
    int k = first + 1;
    SURGE_NO_UNROLL
    for (; k + 4 <= end; k += 4) {
      SURGE_UNROLL
      for (int i = 0; i < 4; ++i) sum = combine_in_order(reduction.op, sum.value, term(k + i));
    }
    SURGE_UNROLL
    for (int i = 0; i < 3; ++i) {
      if (k + i < end) sum = combine_in_order(reduction.op, sum.value, term(k + i));
    }
    return sum;
  }
};

template <class Reduction, class In, class Out>
[[gnu::cold]] void reduce_boxes(auto& call, const detail::lines<In, Out>& work, const Reduction& reduction) {
  using blocks = reduce_box_blocks<Reduction, In, Out>;
  constexpr int threads = blocks::shape.threads;
  const auto space = line_then_batch(work);
  box_plan<blocks::operands> plan(space, blocks::inputs, true);
  const auto length = static_cast<int>(space.axes[0].extent);
  const int capacity = most(length, box_capacity(call, space.size(), blocks::tuning.capacity, threads));
  if (length * size_of<typename blocks::element> > 3 * size_of<typename Reduction::result>) {
    plan.fit_to_input(capacity);
  } else {
    plan.fit(capacity);
  }
  plan.lay_out(threads);
  const int width = static_cast<int>(std::bit_floor(
      static_cast<unsigned>(clamp(least(threads / plan.lines(), length / 8), 1, min_wave_size))));
  const int items = items_for<typename blocks::element>(length, width);
  call.launch(
      checked_block_count(call, plan.boxes()),
      blocks{work.in, work.out, reduction, length, std::countr_zero(static_cast<unsigned>(width)), items,
             divide_up(length, items), plan.grid(), plan.template side<blocks::inputs>(0, false),
             plan.template side<leaves_of<Out>>(blocks::inputs, true, true)});
}

}  // namespace kernel
SURGE_NAMESPACE_END
