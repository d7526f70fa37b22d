// Tools for references: the plain host code that says what an op must give.

#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "harness/case.h"
#include "harness/device.h"
#include "harness/dtype.h"

namespace bench {

std::size_t core_count();

// Splits 0..count among the cores and calls body(begin, end) for each part.
void in_parallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body);

// Calls body(line, position of its first element) for each line, on all cores.
template <class Body>
void for_each_line(const lines& all, Body body) {
  in_parallel(all.count, [&](std::size_t begin, std::size_t end) {
    for (std::size_t line = begin; line < end; ++line) body(line, all.start(line));
  });
}

// A case's input, computed from the position, so that a reference neither downloads nor reads it.
template <class T>
struct generated {
  T operator[](std::size_t position) const { return random_value<T>(position); }
};

// What references add up in.
template <class T>
using wide = std::conditional_t<std::is_floating_point_v<T>, double, T>;

// The relative error allowed in a long sum of positive T.
template <class T>
inline constexpr double sum_tolerance = std::is_integral_v<T> ? 0
                                        : sizeof(T) == 4      ? 3e-5
                                                              : 1e-10;

// The right output of a case: one array, or two that lie one after the other.
class expectation {
 public:
  using fetcher = void (*)(void* host, const void* from, std::size_t bytes);

  void clear();

  // Limits the check to a sample of `size` outputs, which cost the reference `work` steps each, and returns
  // their positions. `resize` then gives room for those values only.
  const std::vector<std::size_t>& sample(std::size_t size, std::size_t work);

  // Returns room for `size` values, which outputs must match within the relative `tolerance`.
  template <class T>
  T* resize(std::size_t size, double tolerance = 0) {
    arrays_.clear();
    return append<T>(size, tolerance);
  }

  // The same for the second array.
  template <class T>
  T* append(std::size_t size, double tolerance = 0) {
    T* const expected = static_cast<T*>(values_[arrays_.size()].reserve(checked(size) * sizeof(T)));
    const auto compare = [=, this](const void* output, std::size_t begin, std::size_t end) {
      const T* const actual = static_cast<const T*>(output);
      for (std::size_t i = begin; i < end; ++i) {
        if (actual[i] == expected[i]) continue;
        const auto right = static_cast<double>(expected[i]);
        if (std::abs(static_cast<double>(actual[i]) - right) < tolerance * std::abs(right)) continue;
        report_mismatch(i, static_cast<long double>(actual[i]), static_cast<long double>(expected[i]));
      }
    };
    arrays_.push_back({size, sizeof(T), compare});
    return expected;
  }

  // For outputs that have no one right value: check(first, last) throws if that part of the `size` is wrong.
  template <class T, class Check>
  void describe(std::size_t size, Check check_part) {
    arrays_ = {{size, sizeof(T), [=](const void* output, std::size_t begin, std::size_t end) {
                  check_part(static_cast<const T*>(output) + begin, static_cast<const T*>(output) + end);
                }}};
  }

  std::size_t bytes() const;

  // Throws std::runtime_error, naming a wrong element, unless what `fetch` finds at `output` matches.
  void check(const void* output, fetcher fetch);

  std::size_t room = 0;                   // bytes that the output must have, if more than are expected
  std::optional<std::size_t> bytes_read;  // if the op need not read exactly its input

 private:
  struct array {
    std::size_t size;
    std::size_t element_bytes;
    std::function<void(const void*, std::size_t, std::size_t)> compare;
  };

  std::size_t checked(std::size_t size) const { return sample_.empty() ? size : sample_.size(); }
  [[noreturn]] void report_mismatch(std::size_t i, long double actual, long double expected) const;

  std::vector<array> arrays_;
  std::vector<std::size_t> sample_;
  device::host_buffer values_[2];
  device::host_buffer fetched_;
};

inline constexpr auto no_output = []<class T>(const case_spec&, generated<T>, expectation&) {};

}  // namespace bench
