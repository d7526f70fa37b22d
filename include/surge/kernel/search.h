// Binary searches. A lone one takes a wave, which probes a place with each lane and so needs few round trips
// to memory. Many take a thread each.
//
// search.find(value, leading) gives a result, where leading(test) counts the elements that pass before the
// first that fails.
#pragma once

#include <surge/backend/sequence_tuning.h>
#include <surge/core/partition_point.h>
#include <surge/kernel/neighbours.h>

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

template <class Search, class T>
struct search_block {
  static constexpr launch_shape shape = shape_of(64);

  Search search;
  T value;
  board result;

  SURGE_DEVICE void operator()(index_t /*block*/) const {
    if (wave_index() > 0) return;
    const auto found = search.find(value, [&](auto test) {
      return wave_count_leading(search.size, [&](index_t i) { return test(search.table[i]); });
    });
    if (thread_index() == 0) result.post_to_host(found);
  }
};

// The upper steps of a search each touch a cache line for one element. A copy of every 2^shift-th element
// packs them, so that they stay in the caches.
template <class Element, class Search, class Values, class Out>
struct search_blocks {
  static constexpr launch_shape shape = shape_of();

  Search search;
  Values values;
  Out out;
  index_t count;
  const cell<Element>* samples;
  int shift;

  SURGE_DEVICE void operator()(index_t block) const {
    const index_t place = block * shape.threads + thread_index();
    if (place >= count) return;
    assign(out[place], search.find(load(values, place), [&](auto test) {
      index_t first = 0;
      auto size = static_cast<unsigned>(search.size >> shift);
      if (samples != nullptr) {
        first = index_t{detail::count_leading(size, [&](unsigned i) { return test(samples[i].value); })}
                << shift;
        size = static_cast<unsigned>(count_within(first, search.size, (1 << shift) - 1));
      }
      const auto piece = search.table + first;
      return first + detail::count_leading(size, [&](unsigned i) { return test(piece[i]); });
    }));
  }
};

// out[i] = the result for values[i], of which there is at least one.
template <class Element, class Search, class Values, class Out>
void search_each(auto& call, const Search& search, Values values, Out out, index_t count) {
  using blocks = search_blocks<Element, Search, Values, Out>;
  const int shift = sample_shift_for(search.size, count, size_of<Element>);
  halos<Element> samples;
  if (shift > 0) samples.save(call, search.table, 1 << shift, (search.size >> shift) + 1);
  call.launch(divide_up<index_t>(count, blocks::shape.threads),
              blocks{search, values, out, count, samples.saved, shift});
}

}  // namespace kernel
SURGE_NAMESPACE_END
