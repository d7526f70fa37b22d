#pragma once

#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct swap_ranges_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B>
  SURGE_HOST_DEVICE static B run(Policy policy, A first, A last, B other) {
    const index_t count = length("swap_ranges", first, last);
    check_overlap<device_policy>("swap_ranges", unwrap(first), unwrap(other), count);
    exchange_n<iterator_value_t<A>>(policy, "swap_ranges", unwrap(first), unwrap(other), count);
    return advanced(other, count);
  }
};

}  // namespace detail

// swap_ranges([policy,] first, last, other) swaps two sequences and gives the end of the second. If they
// overlap in part it throws std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::swap_ranges_overloads> swap_ranges{};

SURGE_NAMESPACE_END
