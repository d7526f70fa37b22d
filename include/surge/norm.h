#pragma once

#include <surge/detail/norms.h>
#include <surge/detail/reduce_view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class P>
concept norm_order = std::is_arithmetic_v<P> || std::is_same_v<P, default_p>;

struct norm_family {
  using takes_segments = void;
  static constexpr const char* names[] = {"norm", "norm_into"};

  template <class Policy, class Element, class Output, norm_order P = default_p>
  static auto with(const char* what, index_t /*length*/, auto run, P p = {}) {
    return with_norm<Element>(what, p, run);
  }
};

struct norm_overloads : view_reduction<norm_family> {
  using view_reduction::run;

  template <policy Policy, iterator In, norm_order P = default_p>
  static auto run(Policy policy, In first, In last, P p = {}) {
    const index_t count = length("norm", first, last);
    return with_norm<iterator_value_t<In>>(
        "norm", p, [&](auto reduction) { return reduction.of(policy, "norm", unwrap(first), count); });
  }
};

struct norm_into_overloads : view_reduction_into<norm_family> {
  using view_reduction_into::run;

  template <policy Policy, iterator In, iterator Out, norm_order P = default_p>
  static void run(Policy policy, In first, In last, Out out, P p = {}) {
    const index_t count = length("norm_into", first, last);
    with_norm<iterator_value_t<In>>("norm_into", p, [&](auto reduction) {
      reduction.into(policy, "norm_into", unwrap(first), count, unwrap(out));
    });
  }
};

struct norm_function : algorithm<norm_overloads> {
  using algorithm::operator();

  SURGE_EITHER_SIDE
  template <class Complex>
    requires complex_like<std::remove_cvref_t<Complex>>
  SURGE_HOST_DEVICE auto operator()(Complex&& z) const {
    return z.real() * z.real() + z.imag() * z.imag();
  }
};

}  // namespace detail

// norm([policy,] first, last [, p]) gives the p-norm, 2 by default, without overflow or underflow on the way.
// p = 0 counts the elements that are not zero; plus or minus infinity gives the largest or smallest
// magnitude. A NaN p throws std::invalid_argument. norm(z) of one complex number is its squared magnitude.
//
// norm([policy,] x [, axis(k...)] [, p]) gives the norm of a view, or an array of norms without those axes,
// or of each of segments(offsets).
SURGE_CONSTANT detail::norm_function norm{};

// norm_into([policy,] first, last, out [, p]) writes the norm to *out, and needs no wait.
// norm_into([policy,] x, out [, axis(k...)] [, p]) writes to a view.
inline constexpr detail::algorithm<detail::norm_into_overloads> norm_into{};

SURGE_NAMESPACE_END
