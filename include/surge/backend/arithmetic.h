// Integer helpers for host and device code. They take values, so constants need no device copy.
#pragma once

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

template <class T>
SURGE_HOST_DEVICE constexpr T least(T a, T b) {
  return b < a ? b : a;
}

template <class T>
SURGE_HOST_DEVICE constexpr T most(T a, T b) {
  return a < b ? b : a;
}

template <class T>
SURGE_HOST_DEVICE constexpr T clamp(T value, T low, T high) {
  return most(low, least(value, high));
}

template <class T>
SURGE_HOST_DEVICE constexpr T divide_up(T a, T b) {
  return a / b + (a % b != 0);
}

template <class T>
SURGE_HOST_DEVICE constexpr T round_up(T a, T b) {
  return divide_up(a, b) * b;
}

// How many of the `capacity` places from `first` on lie before `end`.
SURGE_HOST_DEVICE constexpr int count_within(index_t first, index_t end, int capacity) {
  return static_cast<int>(clamp<index_t>(end - first, 0, capacity));
}

template <class T>
inline constexpr int size_of = static_cast<int>(sizeof(T));

}  // namespace backend
SURGE_NAMESPACE_END
