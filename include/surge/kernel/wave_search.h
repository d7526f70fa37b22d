// Search by a whole wave, which probes a place with each lane and so needs few round trips to memory.
#pragma once

#include <surge/kernel/collective.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// detail::count_leading, called by every lane of a wave with the same count.
template <class Test>
SURGE_DEVICE index_t wave_count_leading(index_t count, Test passes) {
  const auto add = [](unsigned a, unsigned b) { return a + b; };
  index_t low = 0;
  while (count > 0) {
    const index_t step = divide_up<index_t>(count, wave_size);
    const index_t probe = (lane_index() + 1) * step - 1;
    cell<unsigned> passed;
    passed = probe < count && passes(low + probe);
    group_reduce(passed, add, wave_size, wave_size);
    const index_t skipped = shuffle_word(passed.value, 0) * step;
    low += skipped;
    count = least(step - 1, count - skipped);
  }
  return low;
}

}  // namespace kernel
SURGE_NAMESPACE_END
