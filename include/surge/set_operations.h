#pragma once

#include <surge/detail/combine.h>
#include <surge/iterator/constant_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <bool OnlyInA, bool OnlyInB, bool InBoth>
struct keeping {
  static constexpr const char* name = InBoth ? (OnlyInA ? "set_union" : "set_intersection")
                                             : (OnlyInB ? "set_symmetric_difference" : "set_difference");

  SURGE_HOST_DEVICE static set_rule rule() { return {OnlyInA, OnlyInB, InBoth}; }

  // How much will be written is not known, so only where the output starts is checked.
  SURGE_HOST_DEVICE static index_t fewest(index_t a_size, index_t b_size) {
    return a_size > 0 || (OnlyInB && b_size > 0);
  }
};

using union_of = keeping<true, true, true>;
using intersection_of = keeping<false, false, true>;
using difference_of = keeping<true, false, false>;
using symmetric_difference_of = keeping<true, true, false>;

// An intersection keeps none of b's values, so a constant stands in for them.
struct intersection_by_key_overloads : anywhere<7> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, iterator Values, iterator KeysOut, iterator ValuesOut,
            class Compare = less<>>
  SURGE_HOST_DEVICE static pair<KeysOut, ValuesOut> run(Policy policy, A a, A a_last, B b, B b_last,
                                                        Values values, KeysOut keys_out, ValuesOut values_out,
                                                        Compare compare = {}) {
    return combine_by_key_overloads<intersection_of>::run(
        policy, a, a_last, b, b_last, values,
        constant_iterator<iterator_value_t<Values>>(iterator_value_t<Values>()), keys_out, values_out,
        compare);
  }
};

}  // namespace detail

// set_union([policy,] a_first, a_last, b_first, b_last, out [, compare]) and the like combine two sorted
// ranges as the standard library's do, repeated keys included, and give the end of the output. It must not
// overlap an input; on the device, one that starts inside an input throws std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::combine_overloads<detail::union_of>> set_union{};
SURGE_CONSTANT detail::algorithm<detail::combine_overloads<detail::intersection_of>> set_intersection{};
SURGE_CONSTANT detail::algorithm<detail::combine_overloads<detail::difference_of>> set_difference{};
SURGE_CONSTANT detail::algorithm<detail::combine_overloads<detail::symmetric_difference_of>>
    set_symmetric_difference{};

// The _by_key forms take (..., b_last, a_values, b_values, keys_out, values_out [, compare]), without
// b_values for an intersection, and give the ends of both outputs.
SURGE_CONSTANT detail::algorithm<detail::combine_by_key_overloads<detail::union_of>> set_union_by_key{};
SURGE_CONSTANT detail::algorithm<detail::intersection_by_key_overloads> set_intersection_by_key{};
SURGE_CONSTANT detail::algorithm<detail::combine_by_key_overloads<detail::difference_of>>
    set_difference_by_key{};
SURGE_CONSTANT detail::algorithm<detail::combine_by_key_overloads<detail::symmetric_difference_of>>
    set_symmetric_difference_by_key{};

SURGE_NAMESPACE_END
