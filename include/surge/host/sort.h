// Stable sorts, sequential: radix for long runs of numbers, the standard library's otherwise.
#pragma once

#include <algorithm>
#include <vector>

#include <surge/core/ordering.h>
#include <surge/host/map.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

template <class Key, class Value>
struct record {
  Key key;
  [[no_unique_address]] Value value;
};

template <class Key, class Value>
void radix_sort(std::vector<record<Key, Value>>& records, bool descending) {
  const detail::rank_order<Key> order(descending);
  std::vector<record<Key, Value>> spare = records;
  for (int shift = 0; shift < order.bits; shift += 8) {
    const auto digit = [&](const auto& item) {
      return static_cast<unsigned>(order(item.key) >> shift) & 255U;
    };
    std::size_t next[256] = {};
    for (const auto& item : records) ++next[digit(item)];
    if (next[digit(records[0])] == records.size()) continue;
    std::size_t start = 0;
    for (std::size_t& place : next) start += std::exchange(place, start);
    for (auto& item : records) spare[next[digit(item)]++] = std::move(item);
    records.swap(spare);
  }
}

// Keys that stay are only read.
template <class Key, class Value, bool KeysStay = false, class Keys, class Values, class Compare>
void sort(Keys keys, Values values, index_t count, Compare compare) {
  std::vector<record<Key, Value>> records;
  records.reserve(static_cast<std::size_t>(count));
  for (index_t i = 0; i < count; ++i) {
    if constexpr (KeysStay) {
      records.push_back({keys[i], std::move(values[i])});
    } else if constexpr (detail::has_values<Values>) {
      records.push_back({std::move(keys[i]), std::move(values[i])});
    } else {
      records.push_back({std::move(keys[i]), {}});
    }
  }

  bool by_radix = false;
  if constexpr (detail::has_ranks<Compare, Key> && std::is_copy_constructible_v<Value>) {
    by_radix = count > 256;
    if (by_radix) radix_sort(records, detail::is_a<Compare, greater>);
  }
  auto before = detail::comparator_for<Key>(compare);
  if (!by_radix)
    std::stable_sort(records.begin(), records.end(),
                     [&](const auto& a, const auto& b) { return before(a.key, b.key); });

  index_t i = 0;
  for (auto& item : records) {
    if constexpr (!KeysStay) keys[i] = std::move(item.key);
    if constexpr (detail::has_values<Values>) values[i] = std::move(item.value);
    ++i;
  }
}

// The first k keys of a stable sort, and their positions.
template <class Key, class Keys, class Values, class Indices, class Compare>
void top_k(Keys keys, Values values, Indices indices, index_t count, index_t k, Compare compare) {
  std::vector<record<Key, index_t>> records;
  records.reserve(static_cast<std::size_t>(count));
  for (index_t i = 0; i < count; ++i) records.push_back({keys[i], i});
  auto before = detail::comparator_for<Key>(compare);
  std::partial_sort(records.begin(), records.begin() + k, records.end(), [&](const auto& a, const auto& b) {
    return a.value < b.value ? !before(b.key, a.key) : static_cast<bool>(before(a.key, b.key));
  });
  auto item = records.begin();
  for (index_t i = 0; i < k; ++i, ++item) {
    assign(values[i], std::move(item->key));
    assign(indices[i], item->value);
  }
}

}  // namespace sequential
SURGE_NAMESPACE_END
