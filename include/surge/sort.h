#pragma once

#include <surge/backend/rocprim_sort.h>
#include <surge/detail/overlap.h>
#include <surge/detail/sort_extras.h>
#include <surge/host/sort.h>
#include <surge/kernel/merge_sort.h>
#include <surge/kernel/radix_sort.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Key, class Value, class Keys, class Values, class Compare>
void sort_on_device(auto& call, Keys keys, Values values, index_t count, Compare compare) {
  constexpr bool by_radix = radix_key<Key> && natural_order<Compare, Key>;
  constexpr bool descending = is_a<Compare, greater>;
  if constexpr (backend::may_sort_by_rocprim<Keys, Values, by_radix>) {
    if (backend::sorts_by_rocprim(count)) {
      if constexpr (by_radix) {
        backend::rocprim_radix_sort<descending>(call, keys, values, count);
      } else {
        backend::rocprim_merge_sort(call, keys, values, count, comparator_for<Key>(compare));
      }
      return;
    }
  }
  const kernel::keyed<Keys, Values> data{keys, values};
  if constexpr (by_radix) {
    kernel::radix_sort<Key, Value>(call, data, count, descending);
  } else {
    kernel::merge_sort<Key, Value>(call, data, count, comparator_for<Key>(compare));
  }
}

// `values` is unwrapped, or no_values.
template <class Value, class Policy, class Keys, class Values, class Compare>
void sort(Policy policy, const char* what, Keys first, Keys last, Values values, Compare compare) {
  using Key = iterator_value_t<Keys>;
  check_elements<Policy, Key>();
  const index_t count = length(what, first, last);
  check_apart(what, "keys and values", unwrap(first), values, count,
              [](footprint, footprint) { return false; });
  if (count < 2) return;
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what,
              [&](auto& call) { sort_on_device<Key, Value>(call, unwrap(first), values, count, compare); });
  } else {
    sequential::sort<Key, Value>(unwrap(first), values, count, compare);
  }
}

struct sort_overloads {
  template <policy Policy, iterator Keys, class Compare = less<>>
  static void run(Policy policy, Keys first, Keys last, Compare compare = {}) {
    detail::sort<no_values>(policy, "sort", first, last, no_values{}, compare);
  }
};

struct sort_by_key_overloads {
  template <policy Policy, iterator Keys, iterator Values, class Compare = less<>>
  static void run(Policy policy, Keys first, Keys last, Values values, Compare compare = {}) {
    detail::sort<iterator_value_t<Values>>(policy, "sort_by_key", first, last, unwrap(values), compare);
  }
};

}  // namespace detail

// sort([policy,] first, last [, compare]) sorts by a strict weak order, and is always stable. With `less` or
// `greater`, every NaN ranks above all numbers, and -0 equals +0.
SURGE_CONSTANT detail::algorithm<detail::sort_overloads> sort{};
SURGE_CONSTANT detail::algorithm<detail::sort_overloads> stable_sort{};

// sort_by_key([policy,] first, last, values [, compare]) moves each value with its key. Keys and values that
// overlap throw std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::sort_by_key_overloads> sort_by_key{};
SURGE_CONSTANT detail::algorithm<detail::sort_by_key_overloads> stable_sort_by_key{};

SURGE_NAMESPACE_END
