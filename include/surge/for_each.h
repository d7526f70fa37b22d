#pragma once

#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct for_each_n_overloads {
  template <policy Policy, iterator Iterator, class Size, class F>
  static Iterator run(Policy policy, Iterator first, Size count, F f) {
    check_elements<Policy, iterator_value_t<Iterator>>();
    visit_n(policy, "for_each", unwrap(first), count_of(count), f);
    return advanced(first, count_of(count));
  }
};

struct for_each_overloads {
  template <policy Policy, iterator Iterator, class F>
  static Iterator run(Policy policy, Iterator first, Iterator last, F f) {
    return for_each_n_overloads::run(policy, first, length("for_each", first, last), f);
  }
};

}  // namespace detail

// for_each([policy,] first, last, f) and for_each_n([policy,] first, count, f) call f once on each element,
// in no set order, and give the end of the range.
inline constexpr detail::algorithm<detail::for_each_overloads> for_each{};
inline constexpr detail::algorithm<detail::for_each_n_overloads> for_each_n{};

SURGE_NAMESPACE_END
