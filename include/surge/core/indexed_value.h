// Results that say where their elements were.
#pragma once

#include <surge/backend/config.h>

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

SURGE_NAMESPACE_END
