// The runs of equal keys, sequential.
#pragma once

#include <surge/core/number.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

// The length of the run at `keys`, among `count` keys of which there is at least one. Moves `keys` past it.
SURGE_EITHER_SIDE
template <class Key, class Keys, class Same>
SURGE_HOST_DEVICE index_t next_run(Keys& keys, index_t count, Same& same) {
  Key before = detail::convert<Key>(*keys);
  index_t length = 1;
  for (++keys; length < count; ++keys, ++length) {
    Key key = detail::convert<Key>(*keys);
    if (!same(before, key)) break;
    before = key;
  }
  return length;
}

}  // namespace sequential
SURGE_NAMESPACE_END
