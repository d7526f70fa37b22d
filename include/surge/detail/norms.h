// Each p-norm as a reduction that takes one pass and neither overflows nor underflows on the way.
#pragma once

#include <cmath>
#include <limits>

#include <surge/core/number_traits.h>
#include <surge/detail/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The 2-norm sums the squares three times: as they are, scaled down and scaled up. The plain sum then shows
// which to trust. If it overflowed, the squares that the scaled-down sum loses are negligible; if it is so
// small that underflow matters, no scaled-up square can have overflowed.
template <class Real>
struct sum_of_squares {
  Real plain;
  Real shrunk;
  Real grown;

  SURGE_EITHER_SIDE
  template <class T>
  SURGE_HOST_DEVICE static sum_of_squares of(const T& element) {
    const auto parts = number_traits<T>::components(element);
    sum_of_squares sum = of_real(parts[0]);
    for (std::size_t k = 1; k < parts_of<T>; ++k) sum = sum + of_real(parts[k]);
    return sum;
  }

  SURGE_HOST_DEVICE sum_of_squares operator+(const sum_of_squares& other) const {
    return {plain + other.plain, shrunk + other.shrunk, grown + other.grown};
  }

  SURGE_HOST_DEVICE Real value() const {
    const bool overflowed = plain > std::numeric_limits<Real>::max();
    const bool underflowed = plain < too_small;
    const Real root = std::sqrt(overflowed ? shrunk : underflowed ? grown : plain);
    return root * (overflowed ? 1 / shrink : underflowed ? 1 / grow : 1);
  }

 private:
  static constexpr int range = std::numeric_limits<Real>::max_exponent;
  static constexpr auto two_to = [](int exponent) {
    Real power = 1;
    for (; exponent > 0; --exponent) power *= 2;
    for (; exponent < 0; ++exponent) power /= 2;
    return power;
  };
  static constexpr Real shrink = two_to(-range * 3 / 4);
  static constexpr Real grow = two_to(range * 7 / 10);
  static constexpr Real negligible = two_to(range / 4);  // beside a sum of squares that overflows
  static constexpr Real too_small = two_to(-range / 2);

  SURGE_HOST_DEVICE static sum_of_squares of_real(Real x) {
    // Processors take a hundred cycles over a product that underflows, and it would add nothing.
    Real factor = shrink;
    SURGE_BY_SIDE(, factor = std::abs(x) < negligible ? 0 : shrink);
    const Real down = x * factor;
    const Real up = x * grow;
    return {x * x, down * down, up * up};
  }
};

SURGE_EITHER_SIDE
template <class T>
SURGE_HOST_DEVICE real_t<T> magnitude(const T& element) {
  if constexpr (parts_of<T> == 1) {
    return std::abs(number_traits<T>::components(element)[0]);
  } else {
    return sum_of_squares<real_t<T>>::of(element).value();
  }
}

// A norm makes an accumulator of() an element, can combine() two, and gives the value() of one or of an
// empty() line.

// The norms for p = 1, 0 and plus or minus infinity share a kernel; each keeps one number.
template <class Real>
struct simple_norm {
  using accumulator = Real;
  using result = Real;
  enum class rule : unsigned char { sum, count, largest, smallest } kind;

  template <class T>
  SURGE_HOST_DEVICE Real of(const T& element) const {
    const Real x = magnitude(element);
    return kind == rule::count && x > 0 ? 1 : kind == rule::smallest ? -x : x;
  }
  SURGE_HOST_DEVICE Real combine(Real a, Real b) const {
    return kind <= rule::count ? a + b : (b > a || is_nan(b)) ? b : a;
  }
  SURGE_HOST_DEVICE Real value(Real total) const { return std::abs(total); }
  SURGE_HOST_DEVICE Real empty() const {
    return kind == rule::smallest ? std::numeric_limits<Real>::infinity() : 0;
  }
};

template <class Real>
struct euclidean_norm {
  using accumulator = sum_of_squares<Real>;
  using result = Real;

  template <class T>
  SURGE_HOST_DEVICE accumulator of(const T& element) const {
    return accumulator::of(element);
  }
  SURGE_HOST_DEVICE accumulator combine(const accumulator& a, const accumulator& b) const { return a + b; }
  SURGE_HOST_DEVICE Real value(const accumulator& total) const { return total.value(); }
  SURGE_HOST_DEVICE Real empty() const { return 0; }
};

// Any other p keeps the magnitude that dominates, and the sum of the p-th powers relative to it.
template <class Real>
struct general_norm {
  struct accumulator {
    Real scale;
    Real sum;
  };
  using result = Real;

  Real p;

  template <class T>
  SURGE_HOST_DEVICE accumulator of(const T& element) const {
    return {magnitude(element), 1};
  }

  // By value: choosing between two addresses would put a total in AMD's scratch memory.
  SURGE_HOST_DEVICE accumulator combine(accumulator a, accumulator b) const {
    const bool a_larger = a.scale > b.scale;
    const Real large = a_larger ? a.scale : b.scale;
    const Real small = a_larger ? b.scale : a.scale;
    const bool a_leads = a_larger == (p > 0);
    const Real weight = small == large ? 1 : power_of_ratio(small, large);  // NaN if either is
    return {p > 0 ? large : small, (a_leads ? a.sum : b.sum) + (a_leads ? b.sum : a.sum) * weight};
  }

  // The root of the sum may be out of range where its product with the scale is not.
  SURGE_HOST_DEVICE Real value(const accumulator& total) const {
    using Wide = std::common_type_t<Real, double>;
    if (is_nan(total.sum)) return total.sum;
    if (total.scale == 0 || total.scale > std::numeric_limits<Real>::max()) return total.scale;
    const Wide exponent = std::log2(Wide{total.sum}) / p;
    const Wide whole = std::floor(backend::clamp<Wide>(exponent, -65536, 65536));
    int scale_exponent = 0;
    const Wide fraction = std::frexp(Wide{total.scale}, &scale_exponent);
    return static_cast<Real>(
        std::ldexp(fraction * std::exp2(exponent - whole), scale_exponent + static_cast<int>(whole)));
  }

  SURGE_HOST_DEVICE Real empty() const { return p < 0 ? std::numeric_limits<Real>::infinity() : 0; }

 private:
  // For small p a ratio that underflows still has a power that counts.
  SURGE_HOST_DEVICE Real power_of_ratio(Real small, Real large) const {
    const Real ratio = small / large;
    const bool underflows = ratio < std::numeric_limits<Real>::min();
    const Real logarithm = std::log2(underflows ? small : ratio) - (underflows ? std::log2(large) : 0);
    return std::exp2(std::abs(p) * logarithm);
  }
};

// The three roles that a norm plays in a reduction.
template <class Norm>
struct norm_term {
  Norm norm;
  template <class T>
  SURGE_HOST_DEVICE auto operator()(const T& element) const {
    return norm.of(element);
  }
};

template <class Norm>
struct norm_operator {
  Norm norm;
  using T = typename Norm::accumulator;
  SURGE_HOST_DEVICE T operator()(const T& a, const T& b) const { return norm.combine(a, b); }
  using is_commutative = void;
  using writes_nothing = void;
};

template <class Norm>
struct norm_finisher {
  Norm norm;
  using result = typename Norm::result;
  SURGE_HOST_DEVICE result operator()() const { return norm.empty(); }
  SURGE_HOST_DEVICE result operator()(norm_operator<Norm>& /*op*/,
                                      const typename Norm::accumulator& total) const {
    return norm.value(total);
  }
};

// Stands for a p that is left out, so that only the 2-norm is compiled.
struct default_p {};

// Gives run(the reduction for the p-norm of elements of type T).
template <class T, class P, class Run>
auto with_norm(const char* what, P given_p, Run run) {
  using Real = real_t<T>;
  const auto with = [&]<class Norm>(Norm norm) {
    return run(make_reduction<typename Norm::accumulator>(norm_term<Norm>{norm}, norm_operator<Norm>{norm},
                                                          norm_finisher<Norm>{norm}));
  };
  if constexpr (!std::is_same_v<P, default_p>) {
    using rule = typename simple_norm<Real>::rule;
    const auto p = static_cast<Real>(given_p);
    if (is_nan(p)) reject(what, "p is NaN");
    if (std::isinf(p)) return with(simple_norm<Real>{p > 0 ? rule::largest : rule::smallest});
    if (p == 0 || p == 1) return with(simple_norm<Real>{p == 0 ? rule::count : rule::sum});
    if (p != 2) return with(general_norm<Real>{p});
  }
  return with(euclidean_norm<Real>{});
}

}  // namespace detail
SURGE_NAMESPACE_END
