// Binary search over positions.
#pragma once

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// How many of 0, 1, ..., count - 1 pass a test that all who pass it take before all who fail.
SURGE_EITHER_SIDE
template <class Index, class Test>
SURGE_HOST_DEVICE Index count_leading(Index count, Test passes) {
  Index low = 0;
  while (count > 0) {
    const Index half = count >> 1;
    const bool passed = passes(low + half);
    low += passed ? half + 1 : 0;
    count = passed ? count - half - 1 : half;
  }
  return low;
}

}  // namespace detail
SURGE_NAMESPACE_END
