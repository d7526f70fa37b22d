// The four forms of every reduction of views: to a value or an array, returned or written to given memory.
//
// A family describes one algorithm: its two `names`, and with<Policy, Element, Output>(what, length, run,
// rest...), which gives run(the reduction for lines of that length under the call's remaining arguments). If
// it `takes_segments`, the length may be a ragged_length.
#pragma once

#include <surge/core/lazy_map.h>
#include <surge/detail/array.h>
#include <surge/detail/ragged.h>
#include <surge/detail/reduce.h>
#include <surge/kernel/reduce_across.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Specialised for results that have two members and go to two arrays: it names their types, `first` and
// `second`, and the aggregate of the `arrays`.
template <class Result>
struct result_parts {};

// Writes such a result to two places.
struct split_result {
  template <class A, class B>
  struct reference {
    A& first;
    B& second;

    template <class Result>
    SURGE_HOST_DEVICE void operator=(
        const Result& result) const {  // NOLINT(misc-unconventional-assign-operator)
      const auto& [a, b] = result;
      assign(first, a);
      assign(second, b);
    }
  };

  template <class A, class B>
  SURGE_HOST_DEVICE reference<A, B> operator()(A& first, B& second) const {
    return {first, second};
  }
};

// Hides an operator's cheaper form for operands in order.
template <class Op>
struct in_any_order {
  using is_commutative = void;
  using writes_nothing = void;
  Op op;

  template <class T>
  SURGE_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return op(a, b);
  }
};

// Gives use(layout, source) for all elements of a view. If they may come in `any_order`, they follow the
// memory of its first `leaves`.
template <class View>
auto in_memory_order(const View& x, int leaves, bool any_order, auto use) {
  auto space = layout_of(~0U, x);
  index_t origins[View::leaves] = {};
  if (any_order) space.follow_memory(0, leaves, origins);
  return use(space, shifted(x.source(), origins));
}

// Gives run(reduction, sequence) for all elements of a view, in the order of memory if the operator allows.
template <class Policy, class Reduction, class View>
auto with_all_elements(const Reduction& reduction, const View& x, auto run) {
  using T = typename Reduction::accumulator;
  constexpr int rank = places_of(View::static_rank);
  return in_memory_order(
      x, View::leaves, commutes<decltype(reduction.op), T> && !Reduction::positional,
      [&](const auto& space, auto source) {
        if (space.is_contiguous()) return run(reduction, source);
        if constexpr (Reduction::positional) {
          // Positions travel with the elements, as one more leaf.
          const basic_view<counting_iterator<index_t>, View::static_rank, typename View::system> positions(
              counting_iterator<index_t>(0), x.shape());
          return in_memory_order(
              zip_views<T>(reduction.term, x, positions), View::leaves, true,
              [&](const auto& zipped_space, const auto& terms) {
                return run(make_reduction<T>(as_is{}, in_any_order<decltype(reduction.op)>{reduction.op},
                                             reduction.finish),
                           zipped_space.template sequence<rank>(terms));
              });
        } else {
          if constexpr (uses_kernels<Policy> && !commutes<decltype(reduction.op), T> && rank > 1 &&
                        sizeof(T) <= 64) {
            if (const int line_rank = kernel::axes_across(space, backend::processor_count()); line_rank > 0)
              return run(reduction,
                         kernel::across_lines<rank - 1, decltype(source)>{source, space, line_rank});
          }
          return run(reduction, space.template sequence<rank>(source));
        }
      });
}

// `out` has the shape of x without the chosen axes, of which there are at most Rank.
template <int Rank, class Policy, class Reduction, class View, class Out>
void reduce_along(Policy policy, const char* what, const Reduction& reduction, const View& x, axis_set chosen,
                  const Out& out) {
  if (out.empty()) return;
  // The output stands still along the chosen axes.
  basic_view<typename Out::source_type, View::static_rank, typename Out::system> spread(out.source(),
                                                                                        x.shape());
  for (int leaf = 0; leaf < Out::leaves; ++leaf) {
    for (int d = 0, kept = 0; d < x.rank(); ++d)
      spread.leaf_strides(leaf)[d] = (chosen >> d & 1) != 0 ? 0 : out.leaf_strides(leaf)[kept++];
  }
  const auto work =
      lines_of(x, spread, chosen,
               commutes<decltype(reduction.op), typename Reduction::accumulator> && !Reduction::positional);
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what, [&](auto& call) { kernel::reduce_lines<Rank>(call, work, reduction); });
  } else {
    const auto first_line = work.line.template sequence<Rank>(work.in);
    work.batch.each_position([&](const index_t* offsets) {
      reduction.into(policy, what, shifted(first_line, offsets), work.line.size(),
                     shifted(work.out, offsets + View::leaves));
    });
  }
}

// The chosen axes or segments of a view, with what follows from them.
template <class Family, class View, class Along>
struct reduced_lines;

template <class Family, class View, int Count>
struct reduced_lines<Family, View, axes<Count>> {
  static constexpr int line_rank = places_of(requires { typename Family::along_one_axis; } ? 1
                                             : Count == dynamic_rank                       ? View::static_rank
                                                                                           : Count);
  static constexpr int result_rank = rank_without(View::static_rank, Count);

  axis_set chosen;
  dims<result_rank> result_shape;
  index_t length;

  reduced_lines(const char* what, const View& x, const axes<Count>& along)
      : chosen(check(what, x, along)),
        result_shape(without<result_rank>(x.shape(), chosen)),
        length(line_length(x.shape(), chosen)) {}

  void reduce(auto policy, const char* what, const auto& reduction, const View& x, const auto& out) const {
    reduce_along<line_rank>(policy, what, reduction, x, chosen, out);
  }

 private:
  static axis_set check(const char* what, const View& x, const axes<Count>& along) {
    if constexpr (requires { typename Family::along_one_axis; }) {
      return checked_axis(what, along, x.rank());
    } else {
      return checked_axes(what, along, x.rank());
    }
  }
};

template <class Family, class View, class Offset, class System>
struct reduced_lines<Family, View, segment_list<Offset, System>> : segment_list<Offset, System> {
  static_assert(requires { typename Family::takes_segments; }, "surge: this reduction takes no segments");
  static constexpr int result_rank = 1;

  dims<1> result_shape;
  ragged_length length;

  reduced_lines(const char* what, const View& x, const segment_list<Offset, System>& along)
      : segment_list<Offset, System>(along), result_shape(along.size()), length{along.line(what, x).size()} {}
};

template <class Family>
struct view_reduction : takes<2, 1> {
  static constexpr const char* what = Family::names[0];

  template <policy Policy, viewable X, class... Rest>
  static auto run(Policy policy, X&& x, const Rest&... rest) {
    return to_result(policy, as_view(x), rest...);
  }

 private:
  template <class Policy, class View, class... Rest>
  static auto to_result(Policy policy, const View& x, const Rest&... rest) {
    const auto to_value = [&](const auto& reduction, const auto& in) {
      return reduction.of(policy, what, in, x.size());
    };
    return Family::template with<Policy, typename View::value_type, void>(
        what, x.size(),
        [&](const auto& reduction) { return with_all_elements<Policy>(reduction, x, to_value); }, rest...);
  }

  template <class Policy, class View, axes_or_segments Along, class... Rest>
  static auto to_result(Policy policy, const View& x, const Along& along, const Rest&... rest) {
    using reduced = reduced_lines<Family, View, Along>;
    const reduced plan(what, x, along);
    const for_overwrite as_result = for_result(policy, what);
    const auto to_arrays = [&]<class Reduction>(const Reduction& reduction) {
      using parts = result_parts<typename Reduction::result>;
      const auto write = [&](const auto& out) { plan.reduce(policy, what, reduction, x, out); };
      if constexpr (requires { typename parts::first; }) {
        using First = basic_array<typename parts::first, reduced::result_rank, typename View::system>;
        using Second = basic_array<typename parts::second, reduced::result_rank, typename View::system>;
        First first(plan.result_shape, as_result);
        Second second(plan.result_shape, as_result);
        write(zip_views<void>(split_result{}, first.raw_view(), second.raw_view()));
        return typename parts::template arrays<First, Second>{std::move(first), std::move(second)};
      } else {
        basic_array<typename Reduction::result, reduced::result_rank, typename View::system> result(
            plan.result_shape, as_result);
        write(result.raw_view());
        return result;
      }
    };
    return Family::template with<Policy, typename View::value_type, void>(what, plan.length, to_arrays,
                                                                          rest...);
  }
};

// An output is a view, or an iterator if it takes one value.
template <class Out>
concept result_place = viewable<Out> || iterator<std::decay_t<Out>>;

template <class Family, int Outputs = 1>
struct view_reduction_into : takes<3, 1 + Outputs> {
  static constexpr const char* what = Family::names[1];

  template <policy Policy, viewable X, result_place Out, class... Rest>
    requires(Outputs == 1)
  static void run(Policy policy, X&& x, Out&& out, const Rest&... rest) {
    write<typename decltype(output<X>(out))::value_type>(policy, as_view(x), output<X>(out), rest...);
  }

  template <policy Policy, viewable X, result_place A, result_place B, class... Rest>
    requires(Outputs == 2)
  static void run(Policy policy, X&& x, A&& first, B&& second, const Rest&... rest) {
    const auto a = output<X>(first);
    const auto b = output<X>(second);
    if (a.shape() != b.shape())
      reject(what, "the outputs have shapes ", to_string(a.shape()), " and ", to_string(b.shape()));
    check_views_overlap(what, a, b, false, "the two outputs");
    write<typename decltype(b)::value_type>(
        policy, as_view(x), zip_views<void>(split_result{}, a, b.reshape(a.shape())), rest...);
  }

 private:
  template <class X, class Out>
  static auto output(Out& out) {
    if constexpr (viewable<Out>) {
      check_writable<view_t<Out>>();
      return as_view(out);
    } else {
      return basic_view<decltype(unwrap(std::decay_t<Out>(out))), 0, typename view_t<X>::system>(
          unwrap(std::decay_t<Out>(out)), {});
    }
  }

  template <class Output, class Policy, class View, class Out, class... Rest>
  static void write(Policy policy, const View& x, const Out& out, const Rest&... rest) {
    if (out.size() != 1)
      reject(what, "without an axis the output needs one element, and has shape ", to_string(out.shape()));
    const auto to_place = [&](const auto& reduction, const auto& in) {
      reduction.into(policy, what, in, x.size(), out.source());
    };
    Family::template with<Policy, typename View::value_type, Output>(
        what, x.size(), [&](const auto& reduction) { with_all_elements<Policy>(reduction, x, to_place); },
        rest...);
  }

  template <class Output, class Policy, class View, class Out, axes_or_segments Along, class... Rest>
  static void write(Policy policy, const View& x, const Out& out, const Along& along, const Rest&... rest) {
    const reduced_lines<Family, View, Along> plan(what, x, along);
    check_shapes(what, "the result has", plan.result_shape, "the output", out.shape());
    check_views_overlap(what, x, out, false);
    Family::template with<Policy, typename View::value_type, Output>(
        what, plan.length, [&](const auto& reduction) { plan.reduce(policy, what, reduction, x, out); },
        rest...);
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
