// Copying between any two strided layouts, and swapping two, a box at a time.
#pragma once

#include <surge/kernel/box.h>
#include <surge/kernel/map.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Stands for a run of smaller elements.
struct __attribute__((aligned(16), may_alias)) sixteen_bytes {
  unsigned words[4];
};

template <class T, class In, class Out, bool Swaps>
struct permute_blocks {
  static constexpr int inputs = leaves_of<In>;
  static constexpr int operands = inputs + leaves_of<Out>;
  static constexpr box_tuning tuning = tune_box((Swaps ? 2 : 1) * size_of<T>);
  static constexpr launch_shape shape = tuning.shape;

  In in;
  Out out;
  box_grid<operands> grid;
  box_side<inputs> in_side;
  box_side<leaves_of<Out>> out_side;

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED shared_array<T, (Swaps ? 2 : 1) * tuning.capacity> tile;
    const box<operands> mine(grid, static_cast<int>(block));
    const box_walker<In, operands> reader(in, 0, mine, in_side);
    reader.load(tile.cells());
    const box_walker<Out, operands> writer(out, inputs, mine, out_side);
    if constexpr (Swaps) writer.load(tile.cells() + tuning.capacity);
    block_barrier();
    writer.store(tile.cells());
    if constexpr (Swaps) reader.store(tile.cells() + tuning.capacity);
  }
};

// For copies so small that planning boxes would take longer than they save.
template <class In, class Out>
struct copy_element {
  In in;
  Out out;
  digit_map<int, leaves_of<In> + leaves_of<Out>> places;

  SURGE_DEVICE void operator()(int i) const {
    const auto place = places(i);
    store_at(shifted(out, place.offsets + leaves_of<In>), 0, load(shifted(in, place.offsets), 0));
  }
};

// Copies elements of type T from `in` to `out` over all of `space`, or swaps them.
template <class T, bool Swaps = false, class In, class Out, int Operands>
void permute(auto& call, In in, Out out, const detail::layout<Operands>& space) {
  using blocks = permute_blocks<T, In, Out, Swaps>;
  if constexpr (!Swaps) {
    if (copies_directly(space.size(), size_of<T>, call.processors()))
      return kernel::visit(call, counting_iterator<int>(0), space.size(),
                           copy_element<In, Out>{in, out, places_in<int>(space)});
  }
  box_plan<Operands> plan(space, blocks::inputs, false);
  plan.fit(box_capacity(call, space.size(), blocks::tuning.capacity, blocks::shape.threads));
  plan.lay_out(blocks::shape.threads);
  const int boxes = checked_block_count(call, plan.boxes());
  call.launch(boxes, blocks{in, out, plan.grid(), plan.template side<blocks::inputs>(0, false),
                            plan.template side<leaves_of<Out>>(blocks::inputs, true)});
}

}  // namespace kernel
SURGE_NAMESPACE_END
