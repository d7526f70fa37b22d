#pragma once

#include <surge/detail/combine.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct merging {
  static constexpr const char* name = "merge";

  SURGE_HOST_DEVICE static merge_rule rule() { return {}; }
  SURGE_HOST_DEVICE static index_t fewest(index_t a_size, index_t b_size) { return a_size + b_size; }
};

}  // namespace detail

// merge([policy,] a_first, a_last, b_first, b_last, out [, compare]) merges two sorted ranges, with a's
// elements before equal ones of b, and gives the end of the output. On the device, an output that overlaps an
// input throws std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::combine_overloads<detail::merging>> merge{};

// merge_by_key(..., b_last, a_values, b_values, keys_out, values_out [, compare]) moves each value with its
// key, and gives the ends of both outputs.
SURGE_CONSTANT detail::algorithm<detail::combine_by_key_overloads<detail::merging>> merge_by_key{};

SURGE_NAMESPACE_END
