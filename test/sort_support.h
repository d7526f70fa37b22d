// Sorts checked against std::stable_sort.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include <surge/sort.h>

#include "support.h"

namespace support {

// Keys of random bits; for floats that includes NaNs of both signs.
template <class T>
std::vector<T> random_bits(index_t count) {
  std::mt19937_64 engine(static_cast<unsigned>(count));
  std::vector<T> keys(count);
  for (T& key : keys) {
    const std::uint64_t bits = engine();
    std::memcpy(static_cast<void*>(&key), &bits, sizeof(T));
  }
  return keys;
}

inline constexpr int distributions = 10;

template <class T>
std::vector<T> distributed(index_t count, int kind) {
  std::mt19937_64 engine(static_cast<unsigned>(count + kind));
  std::normal_distribution<double> normal;
  const auto next = [&](index_t i) -> T {
    const auto whole = [](auto number) { return static_cast<T>(static_cast<std::int64_t>(number)); };
    const double even = std::ldexp(static_cast<double>(engine() >> 40), -24);
    const double scale = std::is_integral_v<T> ? std::ldexp(1, 8 * sizeof(T) - 4) : 1;
    const auto real = [&](double x) { return std::is_integral_v<T> ? whole(x * scale) : static_cast<T>(x); };
    switch (kind) {
      case 0:
        return real(even);
      case 1:
        return real(normal(engine));
      case 2:
        return whole(i);
      case 3:
        return whole(count - i);
      case 4:
        return whole(7);
      case 5:
        return whole(engine() % 5 * 1000);
      case 6:
        return whole(std::exp2(20 * even));  // Zipf's law
      case 7:
        return whole(engine() % 700);  // repeats, but even
      case 8:
        return whole((engine() % 2 << (8 * sizeof(T) - 2)) + engine() % 100000);  // far clusters
      default:
        if constexpr (!std::is_integral_v<T>) {
          if (engine() % 50 == 0)
            return static_cast<T>(std::copysign(i % 2 == 0 ? 0.0 : std::nan(""), normal(engine)));
        }
        return real(even - 0.5);
    }
  };
  std::vector<T> keys;
  for (index_t i = 0; i < count; ++i) keys.push_back(next(i));
  return keys;
}

// The order that the rules of results give to numbers.
template <class T>
bool ranks_below(const T& a, const T& b) {
  if constexpr (std::is_integral_v<T>) {
    return a < b;
  } else {
    using Real = std::conditional_t<sizeof(T) < 4, float, T>;
    return std::isnan(Real(b)) ? !std::isnan(Real(a)) : Real(a) < Real(b);
  }
}

// Sorts the keys alone if Value is void, and otherwise with values made from their places.
template <class Value, class Key, class Compare, class Reference>
void check_sort(const std::vector<Key>& keys, Compare compare, Reference before) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return before(keys[a], keys[b]); });
  std::vector<Key> expected_keys;
  expected_keys.reserve(keys.size());
  for (const int place : order) expected_keys.push_back(keys[place]);

  surge::device_vector<Key> sorted = keys;
  if constexpr (std::is_void_v<Value>) {
    surge::stable_sort(sorted.begin(), sorted.end(), compare);
  } else {
    std::vector<Value> places;
    std::vector<Value> expected_values;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      places.push_back(Value(static_cast<int>(i)));
      expected_values.push_back(Value(order[i]));
    }
    surge::device_vector<Value> values = places;
    surge::stable_sort_by_key(sorted.begin(), sorted.end(), values.begin(), compare);
    EXPECT_TRUE(holds(values, expected_values));
  }
  EXPECT_TRUE(holds(sorted, expected_keys));
}

template <class Value, class Key>
void check_ascending(const std::vector<Key>& keys) {
  check_sort<Value>(keys, surge::less<Key>{}, ranks_below<Key>);
}

template <class Value, class Key>
void check_descending(const std::vector<Key>& keys) {
  check_sort<Value>(keys, surge::greater<>{}, [](const Key& a, const Key& b) { return ranks_below(b, a); });
}

}  // namespace support
