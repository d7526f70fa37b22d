// What the algorithms that accept segments(offsets) need to know of it. The rest is in segments.h, so that
// other calls do not compile it.
#pragma once

#include <surge/core/dims.h>

SURGE_NAMESPACE_BEGIN

template <class Offset, class System>
class segment_list;

namespace detail {

template <class T>
inline constexpr bool is_segments = false;
template <class Offset, class System>
inline constexpr bool is_segments<segment_list<Offset, System>> = true;

template <class T>
concept axes_or_segments = is_axes<T> || is_segments<T>;

// Stands for the length of lines that are segments of so many elements. Positions count through all of them,
// and a line may be empty.
struct ragged_length {
  index_t elements;

  operator index_t() const { return elements; }
};

}  // namespace detail
SURGE_NAMESPACE_END
