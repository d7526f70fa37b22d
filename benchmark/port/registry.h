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

// Device arrays of `n` elements. `Ints` and `Floats` are pointers.
template <class Ints, class Floats>
struct arrays {
  std::ptrdiff_t n;
  Ints a, b;    // from 0 to 15
  Ints wide;    // any that are not negative
  Ints keys;    // ascending, in runs of 8 on average
  Ints halves;  // each half is sorted, and they have about a third of their keys in common
  Ints map;     // a permutation
  Floats x;     // from 0 to 1
  Ints out, out2;
};

// What `out` starts as; `out2` starts as b. A call that reads it has both restored before each run.
enum class start { unread, a, wide, keys };

// Which elements of the outputs Thrust specifies. A sum of floats may also differ in its rounding.
enum class defined { all, up_to_result, none, rounded_result };

// A returned value, or the addresses of returned iterators.
using result = std::array<double, 2>;

struct entry {
  double bytes;  // the fewest that must be moved for each element
  start from;
  defined compared;
  result (*by_surge)(const arrays<int*, float*>&);
  result (*by_thrust)(const arrays<int*, float*>&);
};

inline std::map<std::string, entry>& entries() {
  static std::map<std::string, entry> all;
  return all;
}

}  // namespace port
