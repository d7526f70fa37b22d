// The element types of cases, and their random data.

#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#if defined(__CUDACC__) || defined(__HIP__)
#define BENCH_HOST_DEVICE __attribute__((host)) __attribute__((device))
#else
#define BENCH_HOST_DEVICE
#endif

// Applies X to each type and its name in a case.
#define BENCH_DTYPES(X)   \
  X(float, "f32")         \
  X(double, "f64")        \
  X(std::int64_t, "i64")  \
  X(std::uint32_t, "u32") \
  X(std::uint64_t, "u64") \
  X(bool, "bool")

namespace bench {

template <class T>
inline constexpr const char* dtype_name = nullptr;
#define BENCH_NAME(T, name) \
  template <>               \
  inline constexpr const char* dtype_name<T> = name;
BENCH_DTYPES(BENCH_NAME)
#undef BENCH_NAME

template <class... T>
struct types {};

inline constexpr types<float> f32;
inline constexpr types<float, double> floats;
inline constexpr types<float, std::int64_t> summable;

// Uniform: floats in [0, 1), signed integers in -10..10, unsigned ones and bool over their range.
template <class T>
BENCH_HOST_DEVICE T random_value(std::uint64_t position) {
  std::uint64_t bits = (position + 1) * 0x9e3779b97f4a7c15U;  // SplitMix64
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  bits ^= bits >> 31;
  if constexpr (std::is_same_v<T, bool>) {
    return bits >> 63 != 0;
  } else if constexpr (std::is_floating_point_v<T>) {
    constexpr int digits = std::numeric_limits<T>::digits;
    return static_cast<T>(bits >> (64 - digits)) / static_cast<T>(std::uint64_t{1} << digits);
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<T>(bits % 21) - 10;
  } else {
    return static_cast<T>(bits);
  }
}

// A mask that is true at `per_mille` positions in a thousand, whatever the input holds there.
BENCH_HOST_DEVICE inline bool is_marked(std::uint64_t position, unsigned per_mille) {
  return random_value<std::uint64_t>(~position) % 1000 < per_mille;
}

}  // namespace bench
