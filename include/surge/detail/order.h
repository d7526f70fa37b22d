// The order that merges and searches share with sorts.
#pragma once

#include <surge/detail/ordering.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The comparator for elements of types A and B, with the rules for NaN if it is `less` or `greater`.
SURGE_EITHER_SIDE
template <class A, class B = A, class Compare>
SURGE_HOST_DEVICE auto order_for([[maybe_unused]] Compare compare) {
  if constexpr (floating<A> && std::is_same_v<A, B> && natural_order<Compare, A>) {
    return number_order<is_a<Compare, greater>>{};
  } else {
    return compare;
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
