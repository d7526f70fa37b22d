#pragma once

#include <surge/detail/sort_view.h>
#include <surge/kernel/top_k.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class View, class Along>
axis_set checked_top_k_axes(const char* what, const View& x, index_t count, const Along& along) {
  static_assert(!is_segments<Along>, "surge: top_k takes no segments");
  const axis_set chosen = line_axes(what, along, x.rank());
  const index_t length = line_length(x.shape(), chosen);
  if (count < 0 || count > length) reject(what, "cannot take ", count, " of ", length, " elements");
  return chosen;
}

struct top_k_into_overloads : takes<3, 3> {
  template <policy Policy, viewable X, viewable Values, viewable Indices, class... Rest>
  static void run(Policy policy, X&& x, Values&& values, Indices&& indices, checked_index count,
                  const Rest&... rest) {
    const auto write_along = [&](const auto&... all) {
      write(policy, "top_k_into", as_view(x), as_view(values), as_view(indices), count.value, all...);
    };
    with_axis(write_along, rest...);
  }

  template <class Policy, class View, class Values, class Indices, class Along, class Compare = greater<>>
  static void write(Policy policy, const char* what, const View& x, const Values& values,
                    const Indices& indices, index_t count, const Along& along, Compare compare = {}) {
    using Key = typename View::value_type;
    using Index = typename Indices::value_type;
    static_assert(std::is_same_v<typename Values::value_type, Key>,
                  "surge: the values of top_k need an output of the input's element type");
    check_elements<Policy, Key>();
    check_writable<Values>();
    check_writable<Indices>();
    const axis_set chosen = checked_top_k_axes(what, x, count, along);
    const index_t length = line_length(x.shape(), chosen);
    check_fits<Index>(what, length - 1);
    const auto shape = shape_along(x.shape(), along, chosen, count);
    check_shapes(what, "the result has", shape, "the values", values.shape());
    check_shapes(what, "the result has", shape, "the indices", indices.shape());
    check_views_overlap(what, x, values, false);
    check_views_overlap(what, x, indices, false);
    check_views_overlap(what, values, indices, false, "the two outputs");
    if (values.empty()) return;

    // Without an axis the outputs have one, whatever the rank of the input.
    const axis_set line = is_axes<Along> ? chosen : ~0U;
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, what, [&](auto& call) {
        kernel::scratch_stack::serve(call, [&](kernel::scratch_stack scratch) {
          const auto keys = lined_view<View, Along>(call, scratch, x, chosen).elements;
          const strided_operands operands(line, keys, values, indices);
          kernel::top_k<Key, Index>(call, scratch, operands.of(0, keys),
                                    kernel::make_keyed(operands.of(1, values), operands.of(2, indices)),
                                    order_for<Key>(compare), operands.lines(), length, count);
        });
      });
    } else {
      const auto choose = [&](const auto&... sequences) {
        sequential::top_k<Key>(sequences..., length, count, compare);
      };
      each_line_of(line, choose, x, values, indices);
    }
  }
};

struct top_k_overloads : takes<1, 1> {
  template <policy Policy, viewable X, class... Rest>
  static auto run(Policy policy, X&& x, checked_index count, const Rest&... rest) {
    const auto keys = as_view(x);
    const auto choose = [&]<class Along>(const Along& along, auto... compare) {
      checked_top_k_axes("top_k", keys, count.value, along);
      auto values = result_along<view_value_t<X>>(policy, "top_k", keys, along, count.value);
      auto indices = result_along<index_t>(policy, "top_k", keys, along, count.value);
      top_k_into_overloads::write(policy, "top_k", keys, values.raw_view(), indices.view(), count.value,
                                  along, compare...);
      return indexed_values<decltype(values), decltype(indices)>{std::move(values), std::move(indices)};
    };
    return with_axis(choose, rest...);
  }
};

}  // namespace detail

// top_k([policy,] x, count [, axis(k)] [, compare]) gives {values, indices} of the `count` largest elements
// of each line, largest first: the start of a stable sort by `compare`, which is `greater` unless given. A
// count beyond the line's length throws std::invalid_argument.
inline constexpr detail::algorithm<detail::top_k_overloads> top_k{};

// top_k_into([policy,] x, values, indices, count [, axis(k)] [, compare]) writes them; the indices' type must
// be able to hold them.
inline constexpr detail::algorithm<detail::top_k_into_overloads> top_k_into{};

SURGE_NAMESPACE_END
