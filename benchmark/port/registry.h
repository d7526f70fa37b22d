// The calls that are compared, and the arrays that they work on.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>

namespace port {

// Thrust's scratch memory: allocated in each call, as by default, or kept between calls.
struct scratch {
  using value_type = char;

  static inline bool pooled = false;

  static char* allocate(std::ptrdiff_t bytes);
  static void deallocate(char* memory, std::size_t bytes);
};

// Three axes laid over an array. Calls on views work along the last.
struct window {
  std::ptrdiff_t offset;
  std::ptrdiff_t shape[3];
  std::ptrdiff_t strides[3];

  std::ptrdiff_t lines() const { return shape[0] * shape[1]; }
  std::ptrdiff_t size() const { return lines() * shape[2]; }
};

// Device arrays of `n` elements. The parameters are pointers.
template <class Elements, class Ints, class Floats>
struct arrays {
  std::ptrdiff_t n;
  Elements a, b;    // from 0 to 15
  Elements wide;    // any that are not negative
  Elements keys;    // in runs; ascending if the type can count them
  Elements halves;  // each half is sorted, and they have about a third of their keys in common
  Ints map;         // a permutation
  Floats x;         // from 0 to 1
  Elements out, out2;
  Ints indices;  // out2 again
  window view;
};

using raw_arrays = arrays<void*, int*, float*>;

// What the arrays are made of.
struct element_type {
  std::string name;
  std::ptrdiff_t bytes;
  int distinct;  // the numbers below this are different elements
  void (*convert)(const int* from, void* to, std::ptrdiff_t n);
};

// What `out` starts as; `out2` starts as b. A call that reads it has both restored before each run.
enum class start { unread, a, wide, keys };

// Which elements of the outputs Thrust specifies. A sum of floats may also differ in its rounding.
enum class defined { all, up_to_result, none, rounded_result };

// A returned value, or the addresses of returned iterators.
using result = std::array<double, 2>;

// The fewest bytes that must be moved, if elements had four. Memory moves whole sectors of 32 bytes, and
// reads one to write a part of it.
struct traffic {
  double each;
  double each_kept = 0;  // for each element before the returned end of `out`
};

struct entry {
  element_type element;
  traffic bytes;
  start from;
  defined compared;
  result (*by_surge)(const raw_arrays&);
  result (*by_thrust)(const raw_arrays&);
};

using calls = std::map<std::string, entry>;

inline calls& entries() {
  static calls all;
  return all;
}

}  // namespace port
