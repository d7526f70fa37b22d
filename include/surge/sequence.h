#pragma once

#include <surge/detail/map.h>
#include <surge/iterator/counting_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct linear {
  T init;
  T step;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto operator()(index_t i) const {
    if constexpr (std::is_integral_v<T>) {
      using sum_type = std::common_type_t<T, index_t>;  // an int init must not narrow a long sequence
      return static_cast<sum_type>(init) + static_cast<sum_type>(step) * static_cast<sum_type>(i);
    } else if constexpr (floating<T>) {
      return convert<widened<T>>(init) + convert<widened<T>>(step) * static_cast<widened<T>>(i);
    } else {
      return static_cast<T>(init + step * i);
    }
  }
};

struct sequence_overloads : takes<2> {
  template <policy Policy, iterator Out, class T = int>
  static void run(Policy policy, Out first, Out last, T init = 0, T step = static_cast<T>(1)) {
    map_n(policy, "sequence", make_mapped(linear<T>{init, step}, counting_iterator<index_t>(0)),
          length("sequence", first, last), first);
  }
};

}  // namespace detail

// sequence([policy,] first, last [, init [, step]]) writes init + i * step to element i; by default 0, 1, 2,
// ...
inline constexpr detail::algorithm<detail::sequence_overloads> sequence{};

SURGE_NAMESPACE_END
