#pragma once

#include <surge/detail/copy_view.h>
#include <surge/iterator/constant_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct fill_n_overloads : anywhere<1> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class Size, class T>
  SURGE_HOST_DEVICE static Out run(Policy policy, Out first, Size count, const T& value) {
    return map_n(policy, "fill", make_constant_iterator(value_of(value)), count_of(count), first);
  }
};

struct fill_overloads : anywhere<2, 1> {
  template <policy Policy, viewable X, class T>
  static void run(Policy policy, X&& x, const T& value) {
    // The constant takes the output's strides, which mean nothing to it but let the two simplify together.
    const auto out = as_view(x);
    const auto constant = make_constant_iterator(value_of(value));
    using constant_view = basic_view<std::remove_const_t<decltype(constant)>, view_t<X>::static_rank,
                                     typename view_t<X>::system>;
    copy_view(on_stream_of(policy), "fill", constant_view(constant, out.shape(), out.strides()), out);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class T>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, const T& value) {
    fill_n_overloads::run(policy, first, length("fill", first, last), value);
  }
};

}  // namespace detail

// fill([policy,] first, last, value), fill([policy,] x, value) and fill_n([policy,] first, count, value)
// assign one value to every element.
SURGE_CONSTANT detail::algorithm<detail::fill_overloads> fill{};
SURGE_CONSTANT detail::algorithm<detail::fill_n_overloads> fill_n{};

SURGE_NAMESPACE_END
