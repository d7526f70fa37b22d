#pragma once

#include <surge/detail/map_if.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct transform_n_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Size, iterator Out, class F>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, Size count, Out out, F f) {
    return apply(policy, count_of(count), out, f, first);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Size, iterator Second, iterator Out, class F>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, Size count, Second second, Out out, F f) {
    return apply(policy, count_of(count), out, f, first, second);
  }

 private:
  SURGE_EITHER_SIDE
  template <class Policy, class Out, class F, class... In>
  SURGE_HOST_DEVICE static Out apply(Policy policy, index_t count, Out out, F f, In... in) {
    check_elements<Policy, iterator_value_t<In>...>();
    check_functor<F, iterator_value_t<In>...>();
    if constexpr (accepts<F, iterator_value_t<In>...>) {
      return map_n(policy, "transform", make_mapped(f, unwrap(in)...), count, out);
    } else {
      return out;
    }
  }
};

struct transform_if_n_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Size, iterator Out, class F, class Predicate>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, Size count, Out out, F f, Predicate predicate) {
    return run(policy, first, count, first, out, f, predicate);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Size, iterator Stencil, iterator Out, class F, class Predicate>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, Size count, Stencil stencil, Out out, F f,
                                   Predicate predicate) {
    check_elements<Policy, iterator_value_t<In>>();
    check_functor<F, iterator_value_t<In>>();
    return map_if_n(policy, "transform_if", make_mapped(f, unwrap(first)), count_of(count), stencil, out,
                    predicate);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Size, iterator Second, iterator Stencil, iterator Out, class F,
            class Predicate>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, Size count, Second second, Stencil stencil,
                                   Out out, F f, Predicate predicate) {
    check_elements<Policy, iterator_value_t<In>, iterator_value_t<Second>>();
    check_functor<F, iterator_value_t<In>, iterator_value_t<Second>>();
    return map_if_n(policy, "transform_if", make_mapped(f, unwrap(first), unwrap(second)), count_of(count),
                    stencil, out, predicate);
  }
};

// The range form of overloads that take a count.
template <class Counted>
struct over_range : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class... Rest>
  SURGE_HOST_DEVICE static auto run(Policy policy, In first, In last, Rest... rest) {
    return Counted::run(policy, first, length("transform", first, last), rest...);
  }
};

}  // namespace detail

// transform([policy,] first, last, [second,] out, f) writes f of each element, or pair of elements, and gives
// the end of the output. The output may be exactly an input; any other overlap throws std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::over_range<detail::transform_n_overloads>> transform{};

// transform_if([policy,] first, last, [[second,] stencil,] out, f, pred) does so only where pred of the
// stencil, or of the element, is true, and leaves the rest of the output alone.
SURGE_CONSTANT detail::algorithm<detail::over_range<detail::transform_if_n_overloads>> transform_if{};

// The same with a count in place of `last`.
SURGE_CONSTANT detail::algorithm<detail::transform_n_overloads> transform_n{};
SURGE_CONSTANT detail::algorithm<detail::transform_if_n_overloads> transform_if_n{};

SURGE_NAMESPACE_END
