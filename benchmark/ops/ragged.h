// The segments and the bins of cases, as surge and its peers see them.

#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>
#include <utility>

#include "harness/registry.h"

namespace bench {

// A copy in device memory.
template <class T>
std::shared_ptr<T> on_device(const std::vector<T>& values) {
  const auto memory = std::make_shared<device::buffer>();
  auto* const copy = static_cast<T*>(memory->reserve(values.size() * sizeof(T)));
  device::copy(copy, values.data(), values.size() * sizeof(T));
  device::wait();
  return {memory, copy};
}

// The arg is shortest:longest[:law]. By law 0 the lengths are uniform. By law 1 the chance of more than n
// falls as 1 / n. Law 2 is law 0 around one segment that has half of the elements.
inline const std::vector<int>& offsets_of(const case_spec& spec) {
  static std::vector<std::int64_t> known;
  static std::vector<int> offsets;
  std::vector<std::int64_t> arg = spec.arg;
  if (arg.size() == 2) arg.push_back(0);
  if (arg.size() != 3 || arg[0] < 0 || arg[1] < std::max<std::int64_t>(arg[0], 1) || arg[2] < 0 ||
      arg[2] > 2 || (arg[2] == 1 && arg[0] == 0) || spec.size > std::numeric_limits<int>::max())
    throw std::invalid_argument(
        spec.op + " takes shortest:longest[:law] and under 2^31 elements; the law is 0, 1 or 2");
  const auto size = static_cast<std::int64_t>(spec.size);
  arg.push_back(size);
  if (arg == known) return offsets;
  known = arg;
  offsets = {0};
  const auto shortest = static_cast<double>(arg[0]);
  const auto limit = static_cast<double>(arg[1]) + 1;
  for (bool giant_is_due = arg[2] == 2; offsets.back() < size;) {
    const auto even = random_value<double>(~offsets.size());
    auto length = static_cast<std::int64_t>(arg[2] == 1 ? shortest / (1 - even * (1 - shortest / limit))
                                                        : shortest + even * (limit - shortest));
    if (offsets.back() >= size / 4 && std::exchange(giant_is_due, false)) length = size / 2;
    offsets.push_back(static_cast<int>(std::min(size, offsets.back() + length)));
  }
  return offsets;
}

// Calls visit(segment, first, last) for each, on all cores.
template <class Visit>
void for_each_segment(const case_spec& spec, Visit visit) {
  const std::vector<int>& offsets = offsets_of(spec);
  in_parallel(offsets.size() - 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t s = begin; s < end; ++s) visit(s, offsets[s], offsets[s + 1]);
  });
}

// The arg is bins:used. The elements fall evenly in the first `used` bins, whose edges are exact.
struct case_bins {
  explicit case_bins(const case_spec& spec) {
    if (spec.arg.size() != 2 || spec.arg[0] > 1 << 24 || spec.arg[1] < 1 || spec.arg[1] > spec.arg[0] ||
        !std::has_single_bit(static_cast<std::uint64_t>(spec.arg[1])))
      throw std::invalid_argument(
          "histogram takes bins:used, with up to 2^24 bins of which a power of two are used");
    count = static_cast<int>(spec.arg[0]);
    used = static_cast<float>(spec.arg[1]);
  }

  float high() const { return static_cast<float>(count) / used; }

  int count;
  float used;
};

}  // namespace bench
