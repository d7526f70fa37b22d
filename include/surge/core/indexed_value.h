// Results that say where their elements were.
#pragma once

#include <limits>
#include <utility>

#include <surge/core/require.h>

SURGE_NAMESPACE_BEGIN

// An element and its place, and arrays of such.
template <class T>
struct indexed_value {
  T value;
  index_t index;
};

template <class Values, class Indices>
struct indexed_values {
  Values values;
  Indices indices;
};

namespace detail {

template <class Index>
void check_indices_fit(const char* what, index_t length) {
  static_assert(std::is_integral_v<Index>, "surge: indices need an output of integers");
  if (std::cmp_greater(length - 1, +std::numeric_limits<Index>::max()))
    reject(what, "indices up to " + std::to_string(length - 1) + " do not fit the output's type");
}

}  // namespace detail
SURGE_NAMESPACE_END
