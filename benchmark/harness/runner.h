// Checks and times contenders, and measures the floors.

#pragma once

#include <chrono>
#include <cstddef>

#include "harness/registry.h"

namespace bench {

// The fewest bytes that a case must move.
struct traffic {
  std::size_t read = 0;
  std::size_t written = 0;

  double total() const { return static_cast<double>(read + written); }
};

struct floors {
  double launch_seconds;
  double read_rate;  // bytes a second
  double copy_rate;  // bytes read and written a second

  // The least time that a call moving `bytes` can take.
  double seconds(traffic bytes) const;
};

struct measurement {
  double seconds;  // the median of one call plus the wait
  traffic bytes;
};

// Sampling ends when both minimums are met, or for slow calls after a tenth of a second.
struct sampling {
  std::size_t min_samples;
  std::chrono::milliseconds min_time;
};

inline constexpr sampling thorough{15, std::chrono::milliseconds(20)};
inline constexpr sampling brief{5, std::chrono::milliseconds(1)};

// Owns the buffers that all cases share.
class runner {
 public:
  floors measure_floors();

  // Throws if the contender fails or its result is wrong. Consecutive calls for a case share its set-up.
  measurement measure(const case_spec& spec, const contender& entry, sampling effort);

 private:
  void load(const case_spec& spec, const operation& op);

  device::buffer input_;
  device::buffer output_;
  device::host_buffer host_input_;
  std::string input_dtype_;
  std::size_t input_size_ = 0;  // a shorter input of the same dtype is a prefix of this one
  expectation expected_;
  const case_spec* loaded_ = nullptr;
};

}  // namespace bench
