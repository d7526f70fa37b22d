#pragma once

#include <surge/core/view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// One lazy view over views of one shape. Results are converted to `Result`, or left as they are if that is
// void.
template <class Result, class F, class First, class... Rest>
auto zip_views(F f, const First& first, const Rest&... rest) {
  auto source = detail::make_mapped<Result>(f, first.source(), rest.source()...);
  basic_view<decltype(source), First::static_rank, typename First::system> result(source, first.shape(),
                                                                                  first.leaf_strides(0));
  int leaf = 0;
  const auto take = [&](const auto& operand) {
    for (int k = 0; k < operand.leaves; ++k) result.leaf_strides(leaf++) = operand.leaf_strides(k);
  };
  take(first);
  (take(rest), ...);
  return result;
}

// NumPy's rule: shapes are aligned at their last axes, where extents must be equal or 1.
template <int... Ranks>
auto broadcast_shape(const dims<Ranks>&... shapes) {
  constexpr int rank = [] {
    int highest = 0;
    ((highest = Ranks > highest ? Ranks : highest), ...);
    return ((Ranks == dynamic_rank) || ...) ? dynamic_rank : highest;
  }();
  int size = 0;
  ((size = shapes.size() > size ? shapes.size() : size), ...);
  dims<rank> result;
  result.resize(size);
  for (int d = 0; d < size; ++d) result[d] = 1;
  bool agree = true;
  const auto include = [&](const auto& shape) {
    for (int d = 0; d < shape.size(); ++d) {
      index_t& extent = result[d + size - shape.size()];
      agree &= extent == 1 || shape[d] == 1 || extent == shape[d];
      if (shape[d] != 1) extent = shape[d];
    }
  };
  (include(shapes), ...);
  if (!agree) reject("map", "these shapes do not broadcast:", text_of(" ", to_string(shapes))...);
  return result;
}

struct map_function {
  template <class F, viewable First, viewable... Rest>
  auto operator()(F f, First&& first, Rest&&... rest) const {
    static_assert((std::is_same_v<typename view_t<First>::system, typename view_t<Rest>::system> && ...),
                  "surge: this call mixes host and device memory. Copy the data to one side first.");
    static_assert(std::is_same_v<typename view_t<First>::system, host_system_tag> ||
                      !(backend::is_miscompiled<view_value_t<First>> || ... ||
                        backend::is_miscompiled<view_value_t<Rest>>),
                  "surge: nvcc miscompiles std::complex arithmetic in kernels. Use a complex type made for "
                  "device code.");
    const auto shape = detail::broadcast_shape(as_view(first).shape(), as_view(rest).shape()...);
    return detail::zip_views<result_t<F, view_value_t<First>, view_value_t<Rest>...>>(
        f, as_view(first).broadcast_to(shape), as_view(rest).broadcast_to(shape)...);
  }
};

}  // namespace detail

// map(f, x, y...) is a lazy view of f(x, y...) with NumPy's broadcasting. It computes nothing until an
// algorithm reads it, and refers to its operands' memory, which must outlive it. Shapes that do not broadcast
// throw std::invalid_argument.
inline constexpr detail::map_function map{};

SURGE_NAMESPACE_END
