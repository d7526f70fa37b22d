// Counting elements into bins, with NumPy's meaning.
#pragma once

#include <surge/detail/bins.h>
#include <surge/detail/index_result.h>
#include <surge/detail/map.h>
#include <surge/detail/reduce_view.h>
#include <surge/kernel/histogram.h>

SURGE_NAMESPACE_BEGIN

// Each bin's count, and the edges around them.
template <class Counts, class Edges>
struct binned {
  Counts counts;
  Edges edges;
};

namespace detail {

// The least and the greatest element, as a reduction's term, operator and finisher. Without elements they are
// 0 and 1, as in NumPy.
template <class T>
struct value_range {
  using is_commutative = void;
  struct result {
    T low;
    T high;
  };

  template <class Element>
  SURGE_HOST_DEVICE result operator()(const Element& element) const {
    return {convert<T>(element), convert<T>(element)};
  }
  SURGE_HOST_DEVICE result operator()(const result& a, const result& b) const {
    return {minimum<T>{}(a.low, b.low), maximum<T>{}(a.high, b.high)};
  }

  struct finisher {
    using result = typename value_range::result;

    SURGE_HOST_DEVICE result operator()() const { return {0, 1}; }
    SURGE_HOST_DEVICE result operator()(value_range& /*op*/, const result& range) const { return range; }
  };
};

template <class Policy, class View>
auto range_of(Policy policy, const char* what, const View& x) {
  using range = value_range<widened<typename View::value_type>>;
  return with_all_elements<Policy>(
      make_reduction<typename range::result>(range{}, range{}, typename range::finisher{}), x,
      [&](const auto& reduction, const auto& in) { return reduction.of(policy, what, in, x.size()); });
}

template <class View>
index_t length_of(const char* what, const char* which, const View& x) {
  if (x.rank() != 1) reject(what, which, " need one axis, and have shape ", to_string(x.shape()));
  return x.size();
}

// Gives what the rule reported, if the call waits.
template <class Policy, class View, class Rule, class Out>
std::optional<index_t> count_into_bins(Policy policy, const char* what, const View& x, Rule rule,
                                       const Out& out) {
  using Count = typename Out::value_type;
  static_assert(sizeof(Count) == 4 || sizeof(Count) == 8,
                "surge: counts need an output of 32-bit or 64-bit integers");
  check_writable<Out>();
  check_fits<Count>(what, x.size());
  check_views_overlap(what, x, out, false);
  const cursor<Count*, 1> counts(out.data(), out.stride(0));
  return in_memory_order(x, View::leaves, true, [&](const auto& space, const auto& source) {
    const auto count = [&](auto in) {
      if constexpr (uses_kernels<Policy>) {
        return fault_on_device(policy, what, [&](auto& call, fault_report report) {
          rule.fault = report;
          kernel::histogram(call, in, x.size(), rule, counts);
        });
      } else {
        return fault_on_host([&](fault_report report) {
          rule.fault = report;
          sequential::visit(counting_iterator<index_t>(0), rule.bins,
                            kernel::clear_bin<Rule, Count>{rule, counts});
          sequential::visit(in, x.size(), [&](const auto& element) {
            if (const int bin = kernel::bin_of(rule, element); bin >= 0) ++counts[bin];
          });
        });
      }
    };
    return space.is_contiguous() ? count(source)
                                 : count(space.template sequence<places_of(View::static_rank)>(source));
  });
}

struct bincount_into_overloads : takes<0, 2> {
  template <policy Policy, viewable X, viewable Counts>
  static void run(Policy policy, X&& x, Counts&& counts) {
    constexpr const char* what = "bincount_into";
    const int bins = checked_bins(what, length_of(what, "the counts", as_view(counts)), 0);
    if (const auto bad = count_into_bins(policy, what, as_view(x), own_bins{bins}, as_view(counts))) {
      reject<std::out_of_range>(what, "the value ", static_cast<view_value_t<X>>(*bad), " is outside ", bins,
                                " bins");
    }
  }
};

struct bincount_overloads : takes<0, 1> {
  template <policy Policy, viewable X>
  static auto run(Policy policy, X&& x, checked_index min_length = 0) {
    constexpr const char* what = "bincount";
    const auto values = as_view(x);
    index_t bins = checked_bins(what, min_length.value, 0);
    if (!values.empty()) {
      const auto range = range_of(policy, what, values);
      if (std::cmp_less(+range.low, 0)) reject(what, "the value ", range.low, " is negative");
      bins = backend::most<index_t>(bins, checked_bins(what, checked_index(range.high).value, 0) + 1);
    }
    basic_array<index_t, 1, typename view_t<X>::system> counts(dims<1>(bins), for_result(policy, what));
    count_into_bins(policy, what, values, own_bins{checked_bins(what, bins, 0)}, counts.view());
    return counts;
  }
};

struct histogram_into_overloads : takes<0, 3> {
  template <policy Policy, viewable X, viewable Counts, number Low, number High>
  static void run(Policy policy, X&& x, Counts&& counts, Low low, High high) {
    constexpr const char* what = "histogram_into";
    const even_bins<edge_t<view_value_t<X>>> rule(what, length_of(what, "the counts", as_view(counts)),
                                                  convert<double>(low), convert<double>(high));
    count_into_bins(policy, what, as_view(x), rule, as_view(counts));
  }

  template <policy Policy, viewable X, viewable Edges, viewable Counts>
  static void run(Policy policy, X&& x, Edges&& edges, Counts&& counts) {
    between(policy, "histogram_into", as_view(x), as_view(edges), as_view(counts));
  }

  template <class Edges>
  static int bins_between(const char* what, const Edges& edges) {
    return checked_bins(what, length_of(what, "the edges", edges) - 1, 1);
  }

  template <class Policy, class View, class Edges, class Counts>
  static void between(Policy policy, const char* what, const View& x, const Edges& edges,
                      const Counts& counts) {
    const int bins = bins_between(what, edges);
    if (length_of(what, "the counts", counts) != bins)
      reject(what, "there are ", bins, " bins and ", counts.size(), " counts");
    check_views_overlap(what, edges, counts, false, "edges and counts");
    auto sequence = layout_of(~0U, edges).template sequence<1>(edges.source());
    if (const auto bad =
            count_into_bins(policy, what, x, given_bins<decltype(sequence)>{bins, sequence}, counts))
      reject(what, "the edges do not ascend from number ", *bad - 1, " to the next");
  }
};

template <class Real>
struct edge_of {
  even_bins<Real> rule;

  SURGE_HOST_DEVICE Real operator()(int i) const { return rule.edge(i); }
};

struct histogram_overloads : takes<0, 2> {
  static constexpr const char* what = "histogram";

  template <policy Policy, viewable X, number Low, number High>
  static auto run(Policy policy, X&& x, checked_index bins, Low low, High high) {
    using Real = edge_t<view_value_t<X>>;
    using System = typename view_t<X>::system;
    const even_bins<Real> rule(what, bins.value, convert<double>(low), convert<double>(high));
    const for_overwrite as_result = for_result(policy, what);
    basic_array<index_t, 1, System> counts(dims<1>(rule.bins), as_result);
    basic_array<Real, 1, System> edges(dims<1>(rule.bins + 1), as_result);
    map_n(policy, what, make_mapped<Real>(edge_of<Real>{rule}, counting_iterator<int>(0)), edges.size(),
          edges.view().data());
    count_into_bins(policy, what, as_view(x), rule, counts.view());
    return binned<decltype(counts), decltype(edges)>{std::move(counts), std::move(edges)};
  }

  template <policy Policy, viewable X>
  static auto run(Policy policy, X&& x, checked_index bins = 10) {
    const auto range = range_of(policy, what, as_view(x));
    return run(policy, x, bins, range.low, range.high);
  }

  template <policy Policy, viewable X, viewable Edges>
  static auto run(Policy policy, X&& x, Edges&& edges) {
    basic_array<index_t, 1, typename view_t<X>::system> counts(
        dims<1>(histogram_into_overloads::bins_between(what, as_view(edges))), for_result(policy, what));
    histogram_into_overloads::between(policy, what, as_view(x), as_view(edges), counts.view());
    return counts;
  }
};

}  // namespace detail

// bincount([policy,] x [, min_length]) gives how often each integer from 0 to the largest occurs in x. A
// negative one throws std::invalid_argument. bincount_into([policy,] x, counts) has a bin for each element of
// `counts`; other values are not counted, and a call that waits throws std::out_of_range.
inline constexpr detail::algorithm<detail::bincount_overloads> bincount{};
inline constexpr detail::algorithm<detail::bincount_into_overloads> bincount_into{};

// histogram([policy,] x [, bins [, low, high]]) gives {counts, edges} of even bins, by default 10 over the
// range of x. histogram([policy,] x, edges) gives the counts between ascending edges. A bin holds its lower
// edge, and the last also its upper one; NaNs and elements outside are not counted. A range that is not
// finite, or edges that descend, throw std::invalid_argument.
inline constexpr detail::algorithm<detail::histogram_overloads> histogram{};

// histogram_into([policy,] x, counts, low, high) and histogram_into([policy,] x, edges, counts) write the
// counts.
inline constexpr detail::algorithm<detail::histogram_into_overloads> histogram_into{};

SURGE_NAMESPACE_END
