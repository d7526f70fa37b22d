#pragma once

#include <surge/detail/map.h>
#include <surge/iterator/counting_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Generator>
struct generating {
  Generator generator;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto operator()(index_t /*position*/) { return generator(); }
};

struct generate_n_overloads : anywhere<1> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class Size, class Generator>
  SURGE_HOST_DEVICE static Out run(Policy policy, Out first, Size count, Generator generator) {
    static_assert(accepts<Generator>, "surge: a generator must take no arguments");
    return map_n(policy, "generate",
                 make_mapped(generating<Generator>{generator}, counting_iterator<index_t>(0)),
                 count_of(count), first);
  }
};

struct generate_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class Generator>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, Generator generator) {
    generate_n_overloads::run(policy, first, length("generate", first, last), generator);
  }
};

}  // namespace detail

// generate([policy,] first, last, g) and generate_n([policy,] first, count, g) assign g() to each element. On
// the host one copy of g is called in order; in a kernel each element has a copy of its own.
SURGE_CONSTANT detail::algorithm<detail::generate_overloads> generate{};
SURGE_CONSTANT detail::algorithm<detail::generate_n_overloads> generate_n{};

SURGE_NAMESPACE_END
