// Selection and search, sequential. Iterators only ever step forward.
#pragma once

#include <surge/core/assign.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

SURGE_EITHER_SIDE
template <class In, class Keep, class Store, class StoreRest>
SURGE_HOST_DEVICE index_t select(In in, index_t count, Keep keep, Store store, StoreRest store_rest) {
  index_t kept = 0;
  for (index_t i = 0; i < count; ++i, ++in) {
    auto&& element = *in;
    if (keep.next(in, element, i)) {
      store(kept++, element);
    } else {
      store_rest(i - kept, element);
    }
  }
  return kept;
}

SURGE_EITHER_SIDE
template <class Flags>
SURGE_HOST_DEVICE index_t find(Flags flags, index_t count) {
  index_t i = 0;
  for (; i < count && !detail::convert<bool>(*flags); ++flags) ++i;
  return i;
}

}  // namespace sequential
SURGE_NAMESPACE_END
