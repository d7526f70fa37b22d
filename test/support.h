// Data, element types and helpers that the tests share. Expected values come from the standard library or
// from plain loops over std::vector.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include <surge/copy.h>
#include <surge/device_vector.h>
#include <surge/runtime.h>

#ifdef EMULATOR_WAVE
#define EMULATED 1
#else
#define EMULATED 0
#endif

namespace support {

using surge::index_t;

// The emulator gets small cases only, and so does a sanitizer if SURGE_TEST_SMALL is set.
inline const bool keeps_small = EMULATED || std::getenv("SURGE_TEST_SMALL") != nullptr;
inline const bool on_gpu = !SURGE_BACKEND_CPU && !keeps_small;

// Lengths around waves, packets and tiles. Real hardware and the CPU also get long ones.
inline std::vector<index_t> lengths() {
  std::vector<index_t> all = {0, 1, 2, 3, 31, 33, 64, 65, 257, 1023, 4096, 4097, 7169, 11521, 40003};
  if (!keeps_small) all.insert(all.end(), {370001, 3000017});
  return all;
}

// Integers from `low` to `high`, which every type in the tests holds exactly.
template <class T>
std::vector<T> random_values(index_t count, int low = 0, int high = 100) {
  std::mt19937 engine(static_cast<unsigned>(count));
  std::vector<T> values;
  for (index_t i = 0; i < count; ++i) {
    values.push_back(
        static_cast<T>(low + static_cast<int>(engine() % static_cast<unsigned>(high - low + 1))));
  }
  return values;
}

template <class T>
std::vector<T> download(const T* from, std::size_t count) {
  std::vector<surge::detail::cell<T>> cells(count);
  if (count > 0) surge::backend::copy_bytes_and_wait(cells.data(), from, count * sizeof(T));
  std::vector<T> values;
  values.reserve(count);
  for (const auto& cell : cells) values.push_back(cell.value);
  return values;
}

// A device vector or array.
auto download(const auto& from) { return download(from.data().get(), from.size()); }

// Compares bit for bit, so NaNs and zeros are told apart, and reports the first difference.
template <class T>
testing::AssertionResult same_bits(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " elements, expected " << expected.size();
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (std::memcmp(&actual[i], &expected[i], sizeof(T)) !=
        0) {  // NOLINT(bugprone-suspicious-memory-comparison)
      return testing::AssertionFailure()
             << "element " << i << " of " << actual.size() << " is " << testing::PrintToString(actual[i])
             << ", expected " << testing::PrintToString(expected[i]);
    }
  }
  return testing::AssertionSuccess();
}

template <class T>
testing::AssertionResult holds(const surge::device_vector<T>& actual, const std::vector<T>& expected) {
  return same_bits(download(actual), expected);
}

// x -> a * x + b modulo 2^32. Composition is associative and does not commute; it has no default constructor,
// and a made-up operand (`a` is even, as in zeroed memory) spoils the result for good.
struct affine {
  std::uint32_t a;
  std::uint32_t b;

  SURGE_HOST_DEVICE affine(std::uint32_t factor, std::uint32_t term) : a(factor), b(term) {}
  SURGE_HOST_DEVICE explicit affine(int seed)
      : affine(2U * static_cast<unsigned>(seed) + 3U, static_cast<unsigned>(seed * seed) + 1U) {}
  bool operator==(const affine&) const = default;
};

struct compose {
  SURGE_HOST_DEVICE affine operator()(const affine& f, const affine& g) const {
    return {f.a * g.a, f.b * g.a + g.b};
  }
};

// Remembers for good if it was ever copied from, or assigned to, memory in which nothing was constructed.
struct guarded {
  static constexpr int alive = 0x600d;
  int value;
  int state = alive;

  SURGE_HOST_DEVICE explicit guarded(int number) : value(number) {}
  SURGE_HOST_DEVICE guarded(const guarded& other)
      : value(other.value), state(other.state == alive ? alive : 0) {}
  SURGE_HOST_DEVICE guarded& operator=(const guarded& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    state = state == alive && other.state == alive ? alive : 0;
    value = other.value;
    return *this;
  }
  ~guarded() = default;

  SURGE_HOST_DEVICE friend guarded operator+(const guarded& a, const guarded& b) {
    guarded sum(a.value + b.value);
    if (a.state != alive || b.state != alive) sum.state = 0;
    return sum;
  }
  SURGE_HOST_DEVICE friend bool operator<(const guarded& a, const guarded& b) { return a.value < b.value; }
};

// An element of any size, whose words are all derived from the first.
template <int Words>
struct wide {
  int words[Words];

  wide() = default;
  SURGE_HOST_DEVICE explicit wide(int number) {
    for (int w = 0; w < Words; ++w) words[w] = number * (w + 1);
  }
  SURGE_HOST_DEVICE friend wide operator+(wide a, const wide& b) {
    for (int w = 0; w < Words; ++w) a.words[w] += b.words[w];
    return a;
  }
  SURGE_HOST_DEVICE friend bool operator<(const wide& a, const wide& b) { return a.words[0] < b.words[0]; }
};

// A comparator under which many different keys are equal, so that their order shows.
struct by_tens {
  SURGE_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct square {
  template <class T>
  SURGE_HOST_DEVICE T operator()(T x) const {
    return static_cast<T>(x * x);
  }
};

template <class Call>
testing::AssertionResult rejects(Call call, const char* text) {
  try {
    call();
  } catch (const std::logic_error& error) {
    if (std::strstr(error.what(), text) != nullptr) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace support
