// One run of each primitive that uses scratch, for tests of what surrounds them.
#pragma once

#include <algorithm>
#include <numeric>

#include <surge/reduce.h>
#include <surge/reverse.h>
#include <surge/scan.h>
#include <surge/sort.h>

#include "support.h"

namespace support {

class workload {
 public:
  explicit workload(index_t count)
      : input_(random_values<short>(count, 0, 300)), keys_(input_), sums_(count), total_(1) {}

  // Gives the keys new contents for the next run.
  void reload(int low) {
    input_ = random_values<short>(static_cast<index_t>(input_.size()), low, 300);
    keys_ = input_;
  }

  void run(surge::device_policy policy) {
    surge::sort(policy, keys_.begin(), keys_.end());
    surge::reverse(policy, keys_.begin(), keys_.end());
    surge::inclusive_scan(policy, keys_.begin(), keys_.end(), sums_.begin());
    surge::reduce_into(policy, sums_.begin(), sums_.end(), total_.begin());
  }

  testing::AssertionResult is_right() const {
    std::vector<std::int64_t> expected(input_.begin(), input_.end());
    std::sort(expected.rbegin(), expected.rend());
    std::partial_sum(expected.begin(), expected.end(), expected.begin());
    const auto sums_are_right = holds(sums_, expected);
    return sums_are_right
               ? holds(total_, {std::accumulate(expected.begin(), expected.end(), std::int64_t{0})})
               : sums_are_right;
  }

 private:
  std::vector<short> input_;
  surge::device_vector<short> keys_;
  surge::device_vector<std::int64_t> sums_;
  surge::device_vector<std::int64_t> total_;
};

}  // namespace support
