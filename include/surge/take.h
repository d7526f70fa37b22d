// Picking elements by index along an axis.
#pragma once

#include <surge/detail/array.h>
#include <surge/detail/faults.h>
#include <surge/detail/overlap.h>
#include <surge/host/map.h>
#include <surge/kernel/map.h>
#include <surge/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Reads one leaf of a view, from the start of a line and a position in it. A bad position reads the first
// element.
template <class Leaf>
struct pick {
  Leaf leaf;
  index_t stride;
  index_t extent;
  fault_report fault;

  SURGE_EITHER_SIDE
  template <class Index>
  SURGE_HOST_DEVICE source_value_t<Leaf> operator()(index_t line, Index index) const {
    const auto given = static_cast<index_t>(index);
    const index_t position = std::is_signed_v<Index> && given < 0 ? given + extent : given;
    const bool inside = position >= 0 && position < extent;
    if (!inside) fault.post(given);
    return content(leaf[line + (inside ? position : 0) * stride]);
  }
};

// out = x with the position along one axis taken from `indices`. `lines` has the start of each of those lines
// in x. It and `indices` have the output's shape.
template <class Policy, class View, class Lines, class Indices, class Out>
void pick_along(Policy policy, const char* what, const View& x, int d, const Lines& lines,
                const Indices& indices, const Out& out) {
  static_assert(std::is_integral_v<typename Indices::value_type>, "surge: indices must be integers");
  check_writable<Out>();
  check_shapes(what, "the result has", lines.shape(), "the output", out.shape());
  check_views_overlap(what, x, out, false);
  check_views_overlap(what, indices, out, false, "indices and output");
  if (out.empty()) return;
  if (x.extent(d) == 0) reject<std::out_of_range>(what, "the axis has no elements to take");

  const auto picked = [&](fault_report report) {
    const auto source = with_leaves(x.source(), [&]<class Leaf>(const Leaf& leaf, int number) {
      return make_mapped<source_value_t<Leaf>>(
          pick<Leaf>{leaf, x.leaf_strides(number)[d], x.extent(d), report}, counting_iterator<index_t>(0),
          indices.source());
    });
    basic_view<std::remove_const_t<decltype(source)>, Lines::static_rank, typename View::system> result(
        source, lines.shape());
    for (int number = 0, leaf = 0; number < View::leaves; ++number) {
      result.leaf_strides(leaf++) = lines.leaf_strides(number);
      for (int k = 0; k < Indices::leaves; ++k) result.leaf_strides(leaf++) = indices.leaf_strides(k);
    }
    return unwrap(result.begin());
  };
  std::optional<index_t> bad;
  if constexpr (uses_kernels<Policy>) {
    bad = fault_on_device(policy, what, [&](auto& call, fault_report report) {
      kernel::map(call, picked(report), unwrap(out.begin()), out.size());
    });
  } else {
    bad = fault_on_host(
        [&](fault_report report) { sequential::map(picked(report), unwrap(out.begin()), out.size()); });
  }
  if (!bad) return;
  reject<std::out_of_range>(what, "index ", static_cast<typename Indices::value_type>(*bad),
                            " is outside axis ", d, " of ", x.extent(d), " elements");
}

// A list whose entry d is replaced by all of another.
template <int Rank, int Inner>
auto spliced(const dims<Rank>& list, int d, const dims<Inner>& inner) {
  dims<Rank == dynamic_rank || Inner == dynamic_rank ? dynamic_rank : Rank - 1 + Inner> result;
  result.resize(list.size() - 1 + inner.size());
  for (int e = 0; e < result.size(); ++e)
    result[e] = e < d ? list[e] : e < d + inner.size() ? inner[e - d] : list[e + 1 - inner.size()];
  return result;
}

// A view under another shape, with change(strides) for each leaf.
template <class View, int Rank>
auto restrided(const View& x, const dims<Rank>& shape, auto change) {
  basic_view<typename View::source_type, Rank, typename View::system> result(x.source(), shape);
  for (int leaf = 0; leaf < View::leaves; ++leaf) result.leaf_strides(leaf) = change(x.leaf_strides(leaf));
  return result;
}

// Each form gives use(lines, indices), as pick_along takes them.
struct take_form {
  static constexpr const char* names[] = {"take", "take_into"};

  template <class View, class Indices>
  static auto spread(const char* /*what*/, const View& x, const Indices& indices, int d, auto use) {
    const auto zeros = [](auto list) {
      for (int e = 0; e < list.size(); ++e) list[e] = 0;
      return list;
    };
    const auto shape = spliced(x.shape(), d, indices.shape());
    return use(
        restrided(x, shape, [&](const auto& strides) { return spliced(strides, d, zeros(indices.shape())); }),
        restrided(indices, shape,
                  [&](const auto& strides) { return spliced(zeros(x.shape()), d, strides); }));
  }
};

struct take_along_axis_form {
  static constexpr const char* names[] = {"take_along_axis", "take_along_axis_into"};

  template <class View, class Indices>
  static auto spread(const char* what, const View& x, const Indices& indices, int d, auto use) {
    const auto starts =
        restrided(x, spliced(x.shape(), d, dims<1>(1)), [](const auto& strides) { return strides; });
    auto shape = starts.shape();
    bool agree = indices.rank() == x.rank();
    for (int e = 0; agree && e < x.rank(); ++e) {
      if (shape[e] == 1) shape[e] = indices.shape()[e];
      agree = indices.shape()[e] == 1 || indices.shape()[e] == shape[e];
    }
    if (!agree)
      reject(what, "indices of shape ", to_string(indices.shape()), " do not match the shape ",
             to_string(x.shape()));
    return use(starts.broadcast_to(shape), indices.broadcast_to(shape));
  }
};

template <class Form, bool Into>
struct take_overloads : takes<0, Into ? 3 : 2> {
  static constexpr const char* what = Form::names[Into];

  template <policy Policy, viewable X, viewable Indices, int Count>
    requires(!Into)
  static auto run(Policy policy, X&& x, Indices&& indices, const axes<Count>& along) {
    const int d = number_of(along, as_view(x));
    return Form::spread(
        what, as_view(x), as_view(indices), d, [&]<class Lines>(const Lines& lines, const auto& positions) {
          auto result = basic_array<view_value_t<X>, Lines::static_rank, typename Lines::system>(
              lines.shape(), for_result(policy, what));
          pick_along(policy, what, as_view(x), d, lines, positions, result.raw_view());
          return result;
        });
  }

  template <policy Policy, viewable X, viewable Indices, viewable Out, int Count>
    requires Into
  static void run(Policy policy, X&& x, Indices&& indices, Out&& out, const axes<Count>& along) {
    const int d = number_of(along, as_view(x));
    Form::spread(what, as_view(x), as_view(indices), d, [&](const auto& lines, const auto& positions) {
      pick_along(policy, what, as_view(x), d, lines, positions, as_view(out));
    });
  }

  // A view of rank 1 needs no axis.
  template <policy Policy, viewable X, viewable... Rest>
  static auto run(Policy policy, X&& x, Rest&&... rest) {
    if (as_view(x).rank() != 1) reject(what, "name an axis of the shape ", to_string(as_view(x).shape()));
    return run(policy, x, rest..., axis(0));
  }

 private:
  static int number_of(const auto& along, const auto& x) {
    return std::countr_zero(checked_axis(what, along, x.rank()));
  }
};

}  // namespace detail

// take([policy,] x, indices [, axis(k)]) gives x at the given positions of an axis, in whose place the result
// has the axes of `indices`. A negative index counts from the end. One outside the axis causes no access
// outside x, and a call that waits throws std::out_of_range. take_into([policy,] x, indices, out ...) writes
// to a view, which must not overlap x.
inline constexpr detail::algorithm<detail::take_overloads<detail::take_form, false>> take{};
inline constexpr detail::algorithm<detail::take_overloads<detail::take_form, true>> take_into{};

// take_along_axis([policy,] x, indices [, axis(k)]) takes each line of x at the positions in the same line of
// `indices`, as argsort and top_k give them. The two have one rank, and broadcast along the other axes.
inline constexpr detail::algorithm<detail::take_overloads<detail::take_along_axis_form, false>>
    take_along_axis{};
inline constexpr detail::algorithm<detail::take_overloads<detail::take_along_axis_form, true>>
    take_along_axis_into{};

SURGE_NAMESPACE_END
