// Sums, means and variances of views, with NumPy's result types.
#pragma once

#include <surge/detail/reduce_view.h>
#include <surge/number_traits.h>

SURGE_NAMESPACE_BEGIN

// Two numbers, or two arrays.
template <class Mean, class Variance>
struct moments {
  Mean mean;
  Variance variance;
};

namespace detail {

template <class T>
using sum_t = std::conditional_t<
    !std::is_integral_v<T>, T,
    std::conditional_t<std::is_signed_v<T> || std::is_same_v<T, bool>, std::int64_t, std::uint64_t>>;

template <class T>
using mean_t = std::conditional_t<std::is_integral_v<T>, double, T>;

template <class Mean, class Variance>
struct result_parts<moments<Mean, Variance>> {
  using first = Mean;
  using second = Variance;
  template <class A, class B>
  using arrays = moments<A, B>;
};

struct sum_family {
  using takes_segments = void;
  static constexpr const char* names[2] = {"sum", "sum_into"};

  template <class Policy, class Element, class Output>
  static auto with(const char* /*what*/, index_t /*length*/, auto run) {
    return run(reduction_from<Policy, Element, Output>(sum_t<Element>{}, plus<>{}));
  }
};

template <class T, class Result>
struct divided {
  using result = Result;
  using Real = real_t<T>;
  Real count;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE Result operator()() const { return convert<Result>(T{} / count); }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE Result operator()(auto& /*op*/, const T& total) const {
    return convert<Result>(total / count);
  }
};

struct mean_family {
  static constexpr const char* names[2] = {"mean", "mean_into"};

  template <class Policy, class Element, class Output>
  static auto with(const char* /*what*/, index_t length, auto run) {
    check_elements<Policy, Element>();
    using T = accumulator_t<mean_t<Element>, mean_t<Element>, Output>;
    using finisher = divided<T, std::conditional_t<std::is_void_v<Output>, mean_t<Element>, T>>;
    return run(make_reduction<T>(as_is{}, plus<T>{}, finisher{static_cast<typename finisher::Real>(length)}));
  }
};

// The count, mean and summed squared deviations of some elements. Two such merge exactly (Chan, Golub and
// LeVeque), with no cancellation however far the mean is from zero.
template <class Real, std::size_t Parts>
struct spread {
  Real count;
  Real mean[Parts];
  Real squares;
};

template <class T>
struct spread_term {
  SURGE_EITHER_SIDE
  template <class Element>
  SURGE_HOST_DEVICE T operator()(const Element& element) const {
    const auto parts = number_traits<Element>::components(element);
    T single{1, {}, 0};
    for (std::size_t k = 0; k < parts.size(); ++k) {
      single.mean[k] = parts[k];
      single.squares += parts[k] * 0;  // NaN unless it is finite
    }
    return single;
  }
};

struct merge_spreads {
  using is_commutative = void;

  template <class Real, std::size_t Parts>
  SURGE_HOST_DEVICE spread<Real, Parts> operator()(const spread<Real, Parts>& a,
                                                   const spread<Real, Parts>& b) const {
    spread<Real, Parts> both{a.count + b.count, {}, a.squares + b.squares};
    const Real share = b.count / both.count;
    for (std::size_t k = 0; k < Parts; ++k) {
      const Real gap = b.mean[k] - a.mean[k];
      const bool finite = gap - gap == 0;  // NOLINT(misc-redundant-expression)
      both.mean[k] =
          finite ? a.mean[k] + gap * share : a.mean[k] * (a.count / both.count) + b.mean[k] * share;
      both.squares += gap * (gap * (a.count * share));
    }
    return both;
  }
};

template <class Element, class Real, class Variance, bool WithMean>
struct finish_spread {
  using Mean = std::conditional_t<number<Element>, Variance, Element>;
  using result = std::conditional_t<WithMean, moments<Mean, Variance>, Variance>;
  static constexpr std::size_t parts = parts_of<Element>;
  Real freedom;

  SURGE_HOST_DEVICE result operator()() const {
    spread<Real, parts> none{0, {}, std::numeric_limits<Real>::quiet_NaN()};
    for (Real& part : none.mean) part = none.squares;
    return (*this)(*this, none);
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE result operator()(auto& /*op*/, const spread<Real, parts>& all) const {
    const auto variance_found = convert<Variance>(all.squares / freedom);
    if constexpr (!WithMean) {
      return variance_found;
    } else if constexpr (parts == 1) {
      return {convert<Mean>(all.mean[0]), variance_found};
    } else {
      return {Mean(all.mean[0], all.mean[1]), variance_found};
    }
  }
};

template <bool WithMean>
struct variance_family {
  static constexpr const char* names[2] = {WithMean ? "mean_variance" : "variance",
                                           WithMean ? "mean_variance_into" : "variance_into"};

  template <class Policy, class Element, class Output>
  static auto with(const char* /*what*/, index_t length, auto run, double ddof = 0) {
    if constexpr (WithMean) check_elements<Policy, Element>();
    using Own = real_t<Element>;
    using Real = accumulator_t<Own, Own, Output>;
    using Variance = std::conditional_t<std::is_void_v<Output> && narrow_float<Element>, Element, Real>;
    using finisher = finish_spread<Element, Real, Variance, WithMean>;
    using T = spread<Real, finisher::parts>;
    const double freedom = backend::most(0.0, static_cast<double>(length) - ddof);
    return run(make_reduction<T>(spread_term<T>{}, merge_spreads{}, finisher{static_cast<Real>(freedom)}));
  }
};

}  // namespace detail

// sum([policy,] x [, axis(k...)]) gives the sum, or an array of sums without those axes or for each of
// segments(offsets). sum_into([policy,] x, out ...) writes them. Integers are summed in 64 bits.
inline constexpr detail::algorithm<detail::view_reduction<detail::sum_family>> sum{};
inline constexpr detail::algorithm<detail::view_reduction_into<detail::sum_family>> sum_into{};

// mean and mean_into do likewise along axes. The mean of integers is a double, and that of no elements NaN.
inline constexpr detail::algorithm<detail::view_reduction<detail::mean_family>> mean{};
inline constexpr detail::algorithm<detail::view_reduction_into<detail::mean_family>> mean_into{};

// variance([policy,] x [, axis(k...)] [, ddof]) divides the squared deviations by the count less ddof, in one
// stable pass.
inline constexpr detail::algorithm<detail::view_reduction<detail::variance_family<false>>> variance{};
inline constexpr detail::algorithm<detail::view_reduction_into<detail::variance_family<false>>>
    variance_into{};

// mean_variance gives {mean, variance} from that same pass; mean_variance_into takes an output for each.
inline constexpr detail::algorithm<detail::view_reduction<detail::variance_family<true>>> mean_variance{};
inline constexpr detail::algorithm<detail::view_reduction_into<detail::variance_family<true>, 2>>
    mean_variance_into{};

SURGE_NAMESPACE_END
