// What the tests of Thrust's interface share.
#pragma once

#include <algorithm>
#include <numeric>

#include "support.h"

namespace support {

using ints = std::vector<int>;
using device_ints = surge::device_vector<int>;

struct is_odd {
  SURGE_HOST_DEVICE bool operator()(int x) const { return (x & 1) != 0; }
};

inline ints sorted(ints values) {
  std::stable_sort(values.begin(), values.end(), by_tens{});
  return values;
}

inline ints counted(std::size_t count, int first = 0) {
  ints values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

// The elements before a returned iterator.
template <class T>
std::vector<T> up_to(const surge::device_vector<T>& v, surge::device_ptr<T> end) {
  return download(v.data().get(), static_cast<std::size_t>(end.get() - v.data().get()));
}

}  // namespace support
