#pragma once

#include <algorithm>
#include <vector>

#include "harness/reference.h"

namespace bench {

// Sorts one long line on all cores: each takes the items between two splitters, drawn from a sample.
// item(i) makes an item, and take(place, item) receives each sorted one.
template <class Item, class Take>
void sort_in_parallel(std::size_t size, Item item, Take take) {
  using T = decltype(item(0));
  std::vector<T> sample(std::min<std::size_t>(size, 4096));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = item(i * (size / sample.size()));
  std::sort(sample.begin(), sample.end());
  in_parallel(sample.size(), [&](std::size_t begin, std::size_t end) {
    const auto below = [&](const T& value, std::size_t splitter) {
      return splitter == sample.size() || (splitter != 0 && value < sample[splitter]);
    };
    std::vector<T> share;
    std::size_t place = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const T value = item(i);
      const bool is_smaller = below(value, begin);
      place += is_smaller;
      if (is_smaller != below(value, end)) share.push_back(value);
    }
    std::sort(share.begin(), share.end());
    for (const T& value : share) take(place++, value);
  });
}

// Sorts every line. item(position in memory, in the line) makes an item, and take(position, item) places it.
template <class Item, class Take>
void sort_lines(const lines& all, Item item, Take take) {
  if (all.count == 1) return sort_in_parallel(all.length, [&](std::size_t i) { return item(i, i); }, take);
  for_each_line(all, [&](std::size_t, std::size_t start) {
    std::vector<decltype(item(0, 0))> line(all.length);
    for (std::size_t i = 0; i < all.length; ++i) line[i] = item(start + i * all.stride, i);
    std::sort(line.begin(), line.end());
    for (std::size_t i = 0; i < all.length; ++i) take(start + i * all.stride, line[i]);
  });
}

template <class T>
void expect_sorted(const case_spec& spec, const T* input, expectation& expected, double tolerance = 0) {
  T* const output = expected.resize<T>(spec.size, tolerance);
  sort_lines(
      spec.along_axis(), [&](std::size_t at, std::size_t) { return input[at]; },
      [&](std::size_t at, T value) { output[at] = value; });
}

}  // namespace bench
