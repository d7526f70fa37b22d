// What the two selection kernels share: each wave's place in the output, and how it writes there.
#pragma once

#include <surge/kernel/index_result.h>
#include <surge/kernel/tile_order.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// How many elements are kept before a wave's, whose first lane has their number. `result` gets that of all.
template <class Order>
SURGE_DEVICE index_t kept_before(const Order& order, const wave_stretch& mine, index_t kept,
                                 const index_result& result) {
  const index_t before = order.before(kept, std::plus<index_t>{}).sum.value;
  if (mine.ends_all && lane_index() == 0) result.write(before + kept);
  return before;
}

// The wave calls store(rank + i, element(i)) for each i below `count`, with its stores on whole cache lines
// and several elements a lane in flight. A lane with no element reads the last, which is cheaper than a
// branch.
template <class T, class Element, class Store>
SURGE_DEVICE void store_ranked(index_t rank, int count, Element element, Store& store) {
  constexpr int together = sizeof(T) <= 16 ? 4 : 1;
  if (count == 0) return;
  const auto last = static_cast<unsigned>(count - 1);
  SURGE_NO_UNROLL
  for (int first = lane_index() - static_cast<int>(rank & 31); first < count; first += together * wave_size) {
    const auto place = [&](int b) { return static_cast<unsigned>(first + b * wave_size); };
    cell<T> elements[together];
    SURGE_UNROLL
    for (int b = 0; b < together; ++b) assign(elements[b], element(static_cast<int>(least(place(b), last))));
    SURGE_UNROLL
    for (int b = 0; b < together; ++b) {
      if (place(b) <= last) store(rank + first + b * wave_size, elements[b].value);
    }
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
