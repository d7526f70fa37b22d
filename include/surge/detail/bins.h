// The rules that give an element its bin, as kernel/histogram.h takes them.
#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <surge/backend/exact_math.h>
#include <surge/core/partition_point.h>
#include <surge/detail/faults.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

inline int checked_bins(const char* what, index_t bins, index_t fewest) {
  if (bins < fewest) reject(what, "there cannot be ", bins, " bins");
  if (bins > 1 << 30) reject<std::length_error>(what, bins, " bins are over the limit of 2^30");
  return static_cast<int>(bins);
}

// An integer is its own bin.
struct own_bins {
  int bins;
  fault_report fault = {};

  SURGE_HOST_DEVICE static void check(index_t /*bin*/) {}

  template <class T, int N>
  SURGE_HOST_DEVICE void operator()(const T (&values)[N], int (&found)[N]) const {
    static_assert(std::is_integral_v<T>, "surge: bincount counts integers; use histogram for other numbers");
    using word = std::conditional_t<sizeof(T) <= 4, unsigned, backend::word64>;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) {
      found[k] = static_cast<word>(values[k]) < static_cast<word>(bins) ? static_cast<int>(values[k]) : -1;
      if (found[k] < 0) fault.post(static_cast<index_t>(values[k]));
    }
  }
};

// The type of the edges of even bins.
template <class T>
using edge_t = std::conditional_t<std::is_same_v<widened<T>, float>, float, double>;

// The edges are NumPy's linspace, and they alone decide. Scaling an element finds its bin unless it is within
// rounding error of an edge.
template <class Real>
struct even_bins {
  int bins;
  fault_report fault = {};

  even_bins(const char* what, index_t count, double low, double high) : bins(checked_bins(what, count, 1)) {
    if (!(low <= high) || !std::isfinite(high - low) || !std::isfinite(static_cast<Real>(low)) ||
        !std::isfinite(static_cast<Real>(high)))
      reject(what, "the range from ", low, " to ", high, " must be finite and must not descend");
    const double widening = low == high ? 0.5 : 0;
    start_ = low - widening;
    step_ = (high + widening - start_) / bins;
    low_ = static_cast<Real>(start_);
    high_ = static_cast<Real>(high + widening);
    shift_ = std::numeric_limits<Real>::digits - 1 -
             static_cast<int>(std::bit_width(static_cast<unsigned>(bins - 1)));
    const double error = 1.6 * std::numeric_limits<Real>::epsilon() *
                         (bins + std::fmax(std::abs(low_), std::abs(high_)) / step_);
    const double smallest = std::numeric_limits<Real>::min();
    if (shift_ < 0 || !std::isfinite(high_ - low_) ||
        !(step_ > smallest && step_ < 1 / smallest && error < bins))
      return;
    const auto margin = static_cast<word>(std::ldexp(error, shift_)) + 2;
    const Real origin = std::ldexp(Real{1}, std::numeric_limits<Real>::digits - 1 - shift_);
    scale_ = static_cast<Real>(1 / step_);
    bias_ = origin + std::ldexp(static_cast<Real>(margin), -shift_);
    origin_ = same_bits_as<word>(origin);
    limit_ = static_cast<word>(bins) << shift_;
    mask_ = (word{1} << shift_) - 1;
    doubt_ = 2 * margin;
  }

  SURGE_HOST_DEVICE static void check(index_t /*bin*/) {}

  // The product is rounded before the sum.
  SURGE_HOST_DEVICE Real edge(int i) const {
    return i == bins ? high_ : static_cast<Real>(backend::fused(i, step_, 0.0) + start_);
  }

  // One branch for all the elements keeps the quick way short.
  template <class T, int N>
  SURGE_HOST_DEVICE void operator()(const T (&elements)[N], int (&found)[N]) const {
    int signs = 0;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) {
      const word place = place_of(convert<Real>(elements[k]));
      const bool is_sure = (place < limit_) & ((place & mask_) >= doubt_);
      found[k] = is_sure ? static_cast<int>(place >> shift_) : -1;
      signs |= found[k];
    }
    if (signs >= 0) return;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) {
      if (found[k] < 0) found[k] = by_edges(convert<Real>(elements[k]));
    }
  }

 private:
  using word = std::conditional_t<sizeof(Real) == 4, unsigned, backend::word64>;

  SURGE_HOST_DEVICE int by_edges(Real x) const {
    const word place = place_of(x);
    if (!(x >= low_ && x <= high_)) return -1;
    int first = 0;
    int last = bins - 1;
    if (limit_ > 0) {
      first = static_cast<int>(backend::least(backend::most(place, doubt_) - doubt_, limit_ - 1) >> shift_);
      last = static_cast<int>(backend::least(place, limit_ - 1) >> shift_);
    }
    return first + count_leading(last - first, [&](int i) { return edge(first + 1 + i) <= x; });
  }

  SURGE_HOST_DEVICE word place_of(Real x) const {
    return same_bits_as<word>(backend::fused(x - low_, scale_, bias_)) - origin_;
  }

  double start_;
  double step_;
  Real low_;
  Real high_;
  // Adding a power of two leaves the place in the low bits, with `shift_` of them after the point. The bias
  // makes it err upwards, by less than `doubt_`. Where scaling cannot be trusted, the limit is 0 and all bins
  // are searched.
  int shift_;
  Real scale_ = 0;
  Real bias_ = 0;
  word origin_ = 0;
  word limit_ = 0;
  word mask_ = 0;
  word doubt_ = 0;
};

// `Edges` is a sequence of bins + 1 numbers.
template <class Edges>
struct given_bins {
  int bins;
  Edges edges;
  fault_report fault = {};

  SURGE_HOST_DEVICE void check(index_t bin) const {
    if (!not_above(edges[bin], edges[bin + 1])) fault.post(bin + 1);
  }

  // The searches keep step, so that their loads overlap.
  template <class T, int N>
  SURGE_HOST_DEVICE void operator()(const T (&elements)[N], int (&found)[N]) const {
    SURGE_UNROLL
    for (int& bin : found) bin = 0;
    SURGE_NO_UNROLL
    for (int left = bins; left > 1; left -= left >> 1) {
      const Edges middle = edges + (left >> 1);
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) found[k] += not_above(middle[found[k]], elements[k]) ? left >> 1 : 0;
    }
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) {
      if (!not_above(edges[0], elements[k]) || !not_above(elements[k], edges[bins])) found[k] = -1;
    }
  }

 private:
  // By value, whatever the signs; as in NumPy, integers meet floats as doubles.
  template <class A, class B>
  SURGE_HOST_DEVICE static bool not_above(const A& a, const B& b) {
    if constexpr (std::is_integral_v<A> && std::is_integral_v<B>) {
      return std::cmp_less_equal(+a, +b);
    } else {
      using T = std::common_type_t<edge_t<A>, edge_t<B>>;
      return convert<T>(a) <= convert<T>(b);
    }
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
