// Ascending sort, in place.

#include <surge/sort.h>

#include <algorithm>
#include <vector>

#include "ops/both_policies.h"

namespace bench {
namespace {

// Sorts one long line on all cores: each takes the values between two splitters, drawn from a sample.
template <class T>
void sort_in_parallel(const T* input, std::size_t size, T* output) {
  std::vector<T> sample(input, input + std::min<std::size_t>(size, 4096));
  std::sort(sample.begin(), sample.end());
  in_parallel(sample.size(), [&](std::size_t begin, std::size_t end) {
    const auto below = [&](T value, std::size_t splitter) {
      return splitter == sample.size() || (splitter != 0 && value < sample[splitter]);
    };
    std::vector<T> share;
    std::size_t smaller = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const bool is_smaller = below(input[i], begin);
      smaller += is_smaller;
      if (is_smaller != below(input[i], end)) share.push_back(input[i]);
    }
    std::sort(share.begin(), share.end());
    std::copy(share.begin(), share.end(), output + smaller);
  });
}

const define sort("sort", numbers, arg_kind::axis, data_flow::in_place_restored,
                  []<class T>(const case_spec& spec, const T* input, expectation& expected) {
                    T* const output = expected.resize<T>(spec.size);
                    const lines all = spec.along_axis();
                    if (all.count == 1) return sort_in_parallel(input, spec.size, output);
                    for_each_line(all, [&](std::size_t, std::size_t start) {
                      std::vector<T> line(all.length);
                      for (std::size_t i = 0; i < all.length; ++i) line[i] = input[start + i * all.stride];
                      std::sort(line.begin(), line.end());
                      for (std::size_t i = 0; i < all.length; ++i) output[start + i * all.stride] = line[i];
                    });
                  });

const enter_both_policies flat("sort", numbers, ranks::one,
                               [](auto policy, auto x) { surge::sort(policy, x.output, x.output + x.size); });

}  // namespace
}  // namespace bench
