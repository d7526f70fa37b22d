// The check of random outputs, whose values differ from one library to the next.

#pragma once

#include <stdexcept>

#include "harness/registry.h"

namespace bench {

// Each part of the output must have this mean and deviation, as nearly as its length allows. Integers count
// as fractions of their range.
template <class T>
void expect_moments(std::size_t size, expectation& expected, double mean, double deviation) {
  expected.describe<T>(size, [=](const T* first, const T* last) {
    const auto count = static_cast<double>(last - first);
    double sum = 0;
    double squares = 0;
    for (; first != last; ++first) {
      const double value =
          std::is_integral_v<T> ? static_cast<double>(*first) * 0x1p-64 + 0.5 : static_cast<double>(*first);
      const double z = (value - mean) / deviation;
      sum += z;
      squares += z * z - 1;
    }
    if (std::abs(sum) < 7 * std::sqrt(count) && std::abs(squares) < 10 * std::sqrt(count) + 20) return;
    throw std::runtime_error("wrong result: the numbers do not have the distribution's mean and deviation");
  });
}

inline constexpr auto uniform_reference = []<class T>(const case_spec& spec, generated<T>,
                                                      expectation& expected) {
  expect_moments<T>(spec.size, expected, 0.5, std::sqrt(1.0 / 12));
};

}  // namespace bench
