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

struct sequence_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class T = int, class Step = T>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, T init = 0,
                                    Step step = static_cast<Step>(1)) {
    using Term = common_t<Step, T>;
    map_n(policy, "sequence",
          make_mapped(linear<Term>{convert<Term>(init), convert<Term>(step)}, counting_iterator<index_t>(0)),
          length("sequence", first, last), first);
  }
};

}  // namespace detail

// sequence([policy,] first, last [, init [, step]]) writes init + i * step to element i, which by
// default is i.
SURGE_CONSTANT detail::algorithm<detail::sequence_overloads> sequence{};

SURGE_NAMESPACE_END
