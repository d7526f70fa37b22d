// Seeded inputs on the device, and the checking and timing of a call on them.
#pragma once

#include <thrust/device_vector.h>

#include "registry.h"

namespace port {

struct workload_spec {
  std::ptrdiff_t n;
  unsigned seed = 0;
  unsigned long long shifts = 0;  // four bits for each array: the elements by which it is misaligned
  int run = 8;                    // the mean length of a run of keys
  int skew = 1;                   // `wide` is uniform numbers to this power
  window view = {0, {1, 1, n}, {0, 0, 1}};
};

class workload {
 public:
  workload(const workload_spec& spec, const element_type& element);

  // Whether both libraries return the same, and write the same wherever Thrust says what it writes. If not,
  // it says so.
  bool agree(const std::string& name, const entry& call);

  // What the call must move.
  double bytes_moved(const entry& call);

  // The median microseconds of a call and the wait for it, by surge and by Thrust. They take turns.
  std::array<double, 2> time(const entry& call);

 private:
  enum { a, b, wide, keys, halves, map, x, out, out2, expected_out, expected_out2, array_count };

  char* at(int which);
  std::ptrdiff_t bytes_before(const result& returned);  // in `out`
  void copy(int from, int to);
  bool same(int first, int second, std::ptrdiff_t bytes);
  void reset(start from);

  workload_spec spec_;
  std::ptrdiff_t element_bytes_;
  thrust::device_vector<char> memory_[array_count];
  raw_arrays arrays_;
};

// The time of a one-element fill, plus that of the bytes at the speed of a copy.
class floor_model {
 public:
  floor_model();
  double operator()(double bytes) const { return launch_ + bytes * microseconds_a_byte_; }

 private:
  double launch_;
  double microseconds_a_byte_;
};

}  // namespace port
