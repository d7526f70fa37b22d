#pragma once

#include <surge/detail/map.h>
#include <surge/iterator/constant_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct fill_n_overloads {
  template <policy Policy, iterator Out, class Size, class T>
  static Out run(Policy policy, Out first, Size count, const T& value) {
    return map_n(policy, "fill", make_constant_iterator(value_of(value)), count_of(count), first);
  }
};

struct fill_overloads {
  template <policy Policy, iterator Out, class T>
  static void run(Policy policy, Out first, Out last, const T& value) {
    fill_n_overloads::run(policy, first, length("fill", first, last), value);
  }
};

}  // namespace detail

// fill([policy,] first, last, value) and fill_n([policy,] first, count, value) assign one value to every
// element.
inline constexpr detail::algorithm<detail::fill_overloads> fill{};
inline constexpr detail::algorithm<detail::fill_n_overloads> fill_n{};

SURGE_NAMESPACE_END
