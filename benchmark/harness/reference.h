// Tools for references: the plain host code that says what an op must give.

#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "harness/case.h"

namespace bench {

// Host memory that only grows, and loses its contents when it does.
class host_buffer {
 public:
  void* reserve(std::size_t bytes);
  void* data() const { return data_.get(); }

 private:
  std::unique_ptr<std::byte[]> data_;
  std::size_t capacity_ = 0;
};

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

// What references add up in.
template <class T>
using wide = std::conditional_t<std::is_floating_point_v<T>, double, T>;

// The relative error allowed in a long sum of positive T.
template <class T>
inline constexpr double sum_tolerance = std::is_integral_v<T> ? 0
                                        : sizeof(T) == 4      ? 3e-5
                                                              : 1e-10;

// The right output of a case.
class expectation {
 public:
  // Returns room for `size` values, which outputs must match within the relative `tolerance`.
  template <class T>
  T* resize(std::size_t size, double tolerance = 0) {
    size_ = size;
    bytes_ = size * sizeof(T);
    T* const expected = static_cast<T*>(values_.reserve(bytes_));
    compare_ = [=](const void* output, std::size_t begin, std::size_t end) -> std::string {
      const T* const actual = static_cast<const T*>(output);
      for (std::size_t i = begin; i < end; ++i) {
        if (actual[i] == expected[i]) continue;
        const auto right = static_cast<double>(expected[i]);
        if (std::abs(static_cast<double>(actual[i]) - right) < tolerance * std::abs(right)) continue;
        return describe_mismatch(i, static_cast<long double>(actual[i]),
                                 static_cast<long double>(expected[i]));
      }
      return {};
    };
    return expected;
  }

  std::size_t bytes() const { return bytes_; }

  // Throws std::runtime_error, naming a wrong element, unless `output` on the host matches.
  void check(const void* output) const;

 private:
  static std::string describe_mismatch(std::size_t position, long double actual, long double expected);

  host_buffer values_;
  std::size_t size_ = 0;
  std::size_t bytes_ = 0;
  std::function<std::string(const void*, std::size_t, std::size_t)> compare_;
};

// Expects finish(the sum of term(x)) for each line of the case.
template <class T, class Term, class Finish = std::identity>
void expect_line_sums(const case_spec& spec, const T* input, expectation& expected, Term term,
                      Finish finish = {}) {
  const lines all = spec.along_axis();
  T* const output = expected.resize<T>(all.count, sum_tolerance<T>);
  for_each_line(all, [&](std::size_t line, std::size_t start) {
    wide<T> sum = 0;
    for (std::size_t i = 0; i < all.length; ++i) sum += term(wide<T>{input[start + i * all.stride]});
    output[line] = static_cast<T>(finish(sum));
  });
}

}  // namespace bench
