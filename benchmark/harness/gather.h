// The reference for ops that only move elements.

#pragma once

#include <algorithm>

#include "harness/reference.h"

namespace bench {

// Expects the input's elements at the places of `source`, in its row-major order.
template <class T>
void expect_gather(const case_spec& spec, const layout& source, generated<T> input, expectation& expected) {
  if (spec.sampled) {
    const std::vector<std::size_t>& positions = expected.sample(spec.size, 1);
    std::transform(positions.begin(), positions.end(), expected.resize<T>(spec.size),
                   [&](std::size_t position) { return input[source.offset(position)]; });
    return;
  }
  T* const output = expected.resize<T>(spec.size);
  const layout::axis row = source.axes.back();
  in_parallel(spec.size, [&](std::size_t at, std::size_t end) {
    while (at < end) {
      const std::size_t row_end = std::min(end, at - at % row.extent + row.extent);
      for (std::size_t from = source.offset(at); at < row_end; from += row.stride) output[at++] = input[from];
    }
  });
}

inline constexpr auto same_as_input = []<class T>(const case_spec& spec, generated<T> input,
                                                  expectation& expected) {
  expect_gather(spec, spec.memory(), input, expected);
};

}  // namespace bench
