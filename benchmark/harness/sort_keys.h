// What surge's sorts and their peers share: the distributions of keys, and the comparator and key function.

#pragma once

#include <cmath>
#include <string>

#include "harness/registry.h"

namespace bench {

inline constexpr types<float, std::uint32_t, std::uint64_t> sortable;

// A case's dtype may end in one of these, as in `u32-zipf`.
inline constexpr const char* distributions[] = {"sorted", "reversed", "equal", "few", "normal",
                                                "zipf",   "small",    "low",   "high"};

// Enters a contender of `sort` on one line, for uniform keys and for each distribution.
struct enter_sort {
  template <class... T, class Prepare>
  enter_sort(const char* name, types<T...> dtypes, Prepare prepare) {
    [[maybe_unused]] const enter uniform(name, "sort", dtypes, ranks::one, prepare);
    (add_skewed<T>(name, prepare), ...);
  }

  template <class T, class Prepare>
  static void add_skewed(const char* name, Prepare prepare) {
    for (const char* distribution : distributions) {
      enter::add_one<T>(name, "sort", std::string(dtype_name<T>) + "-" + distribution, ranks::one, prepare);
    }
  }
};

// What sort_records sorts: each two numbers of its case.
struct record {
  double key;
  double payload;
};

struct by_key {
  BENCH_HOST_DEVICE bool operator()(const record& a, const record& b) const { return a.key < b.key; }
};

// The key function of sort_by.
struct sine {
  BENCH_HOST_DEVICE float operator()(float x) const { return sinf(x); }
};

}  // namespace bench
