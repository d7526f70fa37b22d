// What selections and searches look for, and the masks under which they select.

#pragma once

#include <stdexcept>

#include "harness/registry.h"

namespace bench {

inline constexpr types<bool> flags;
inline constexpr types<bool, std::int64_t> searchable;

struct is_odd {
  template <class T>
  BENCH_HOST_DEVICE bool operator()(T x) const {
    if constexpr (std::is_same_v<T, bool>) {
      return x;
    } else {
      return (x & 1) != 0;
    }
  }
};

// No input has such a float.
struct is_negative {
  BENCH_HOST_DEVICE bool operator()(float x) const { return x < 0; }
};

// How many in a thousand of a case's mask are true.
inline unsigned kept_per_mille(const case_spec& spec) {
  if (spec.arg.empty()) return 500;
  if (spec.arg.size() > 1 || spec.arg[0] < 0 || spec.arg[0] > 1000 || spec.dtype == "i64")
    throw std::invalid_argument("the arg is how many in a thousand a mask keeps, 0 to 1000; i64 has no mask");
  return static_cast<unsigned>(spec.arg[0]);
}

// The case's mask in device memory.
inline std::shared_ptr<const bool> make_mask(const case_spec& spec) {
  const auto memory = std::make_shared<device::buffer>();
  auto* const mask = static_cast<bool*>(memory->reserve(spec.size));
  device::generate_mask(mask, spec.size, kept_per_mille(spec));
  return {memory, mask};
}

// What findall looks through, and where it writes.
template <class T>
struct findall_operands {
  explicit findall_operands(const operands<T>& x)
      : input(std::shared_ptr<void>(), x.input),
        output(reinterpret_cast<std::int64_t*>(x.output)),
        size(x.size) {
    if constexpr (std::is_same_v<T, bool>) input = make_mask(x.spec);
  }

  std::shared_ptr<const T> input;
  std::int64_t* output;
  std::size_t size;
};

// Device memory for a selection's count.
inline std::shared_ptr<std::int64_t> make_count() {
  const auto memory = std::make_shared<device::buffer>();
  return {memory, static_cast<std::int64_t*>(memory->reserve(sizeof(std::int64_t)))};
}

}  // namespace bench
