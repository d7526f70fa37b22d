#pragma once

#include <surge/detail/copy_view.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class View>
View flipped(View x, axis_set chosen) {
  for (int d = 0; d < x.rank(); ++d) {
    if ((chosen >> d & 1) != 0) x = x.flip(d);
  }
  return x;
}

// Along each axis in turn the first half swaps with its mirror image, which leaves the middle if the extent
// is odd.
template <class Policy, class View>
void reverse_view(Policy policy, View x, axis_set chosen) {
  check_changeable("reverse", x);
  const auto each_half = [&](auto swap_views) {
    for (int d = 0; d < x.rank() && !x.empty(); ++d) {
      if ((chosen >> d & 1) == 0) continue;
      const index_t pairs = x.extent(d) / 2;
      if (pairs > 0) swap_views(x.slice(d, 0, pairs), flipped(x, chosen).slice(d, 0, pairs));
      x = x.slice(d, pairs, x.extent(d) - pairs);
    }
  };
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, "reverse", [&](auto& call) {
      each_half([&](const View& a, const View& b) { swap_on_device(call, a, b); });
    });
  } else {
    each_half([](const View& a, const View& b) {
      each_line(a, b, [](auto from, auto to, index_t count) {
        sequential::exchange<typename View::value_type>(from, to, count);
      });
    });
  }
}

struct reverse_overloads : anywhere<3, 2> {
  template <policy Policy, viewable X>
  static void run(Policy policy, X&& x) {
    reverse_view(policy, as_view(x), ~0U);
  }

  template <policy Policy, viewable X, int Count>
  static void run(Policy policy, X&& x, const axes<Count>& along) {
    reverse_view(policy, as_view(x), checked_axes("reverse", along, as_view(x).rank()));
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator Iterator>
  SURGE_HOST_DEVICE static void run(Policy policy, Iterator first, Iterator last) {
    exchange_n<iterator_value_t<Iterator>>(policy, "reverse", unwrap(first), reversed(unwrap(last)),
                                           length("reverse", first, last) / 2);
  }
};

struct reverse_copy_overloads : anywhere<3, 2> {
  template <policy Policy, viewable X, viewable Out>
  static void run(Policy policy, X&& x, Out&& out) {
    apply(policy, as_view(x), as_view(out), ~0U);
  }

  template <policy Policy, viewable X, viewable Out, int Count>
  static void run(Policy policy, X&& x, Out&& out, const axes<Count>& along) {
    apply(policy, as_view(x), as_view(out), checked_axes("reverse_copy", along, as_view(x).rank()));
  }

  // An output that is an input, even one under a map, is first given its elements in their old order.
  template <class Policy, class In, class Out>
  static void apply(Policy policy, const In& x, const Out& out, axis_set chosen) {
    check_same_shape("reverse_copy", x, out);
    bool in_place = false;
    each_footprint(out, [&](const footprint& to) {
      each_footprint(x, [&](const footprint& from) { in_place |= from == to; });
    });
    copy_view(on_stream_of(policy), "reverse_copy", in_place ? x : flipped(x, chosen), out);
    if (in_place) reverse_view(policy, out, chosen);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out) {
    const index_t count = length("reverse_copy", first, last);
    if constexpr (std::equality_comparable_with<decltype(unwrap(first)), decltype(unwrap(out))> &&
                  std::is_pointer_v<decltype(unwrap(out))>) {
      if (unwrap(first) == unwrap(out)) {
        reverse_overloads::run(policy, out, out + count);
        return out + count;
      }
    }
    return map_n(policy, "reverse_copy", reversed(unwrap(last)), count, out);
  }
};

}  // namespace detail

// reverse([policy,] first, last) and reverse([policy,] x [, axis(k...)]) reverse in place; a view along all
// its axes unless some are named.
SURGE_CONSTANT detail::algorithm<detail::reverse_overloads> reverse{};

// reverse_copy([policy,] first, last, out) gives the end of the output, which may be exactly the input; any
// other overlap throws std::invalid_argument.
// reverse_copy([policy,] x, out [, axis(k...)]) does the same for views of one shape.
SURGE_CONSTANT detail::algorithm<detail::reverse_copy_overloads> reverse_copy{};

SURGE_NAMESPACE_END
