// Views as the lines that sorts work on.
#pragma once

#include <surge/detail/array.h>
#include <surge/detail/copy_view.h>
#include <surge/host/sort.h>
#include <surge/indexed_value.h>
#include <surge/kernel/sort_lines.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The axis of a call that was given none: all elements in row-major order make one line.
struct whole_view {};

template <class T>
concept line_choice = is_axes<T> || std::is_same_v<T, whole_view>;

template <line_choice Along>
axis_set line_axes(const char* what, const Along& along, int rank) {
  if constexpr (is_axes<Along>) {
    return checked_axis(what, along, rank);
  } else {
    return all_axes(rank);
  }
}

template <int Rank>
index_t line_length(const dims<Rank>& shape, axis_set chosen) {
  index_t length = 1;
  for (int d = 0; d < shape.size(); ++d) length *= (chosen >> d & 1) != 0 ? shape[d] : 1;
  return length;
}

// The shape of a result whose lines have `length` elements.
template <int Rank, line_choice Along>
auto shape_along(dims<Rank> shape, const Along& /*along*/, axis_set chosen, index_t length) {
  if constexpr (is_axes<Along>) {
    shape[std::countr_zero(chosen)] = length;
    return shape;
  } else {
    return dims<1>(length);
  }
}

// A new array for such a result; a negative length keeps that of the view's lines.
template <class T, class Policy, class View, line_choice Along>
auto result_along(Policy policy, const char* what, const View& x, const Along& along, index_t length) {
  const axis_set chosen = line_axes(what, along, x.rank());
  return basic_array<T, is_axes<Along> ? View::static_rank : 1, typename View::system>(
      shape_along(x.shape(), along, chosen, length < 0 ? line_length(x.shape(), chosen) : length),
      for_result(policy, what));
}

// Calls run(along, rest...) with the call's axis, which may be left out before the remaining arguments.
template <class Run, class... Rest>
auto with_axis(Run run, const Rest&... rest) {
  return run(whole_view{}, rest...);
}
template <class Run, int Count, class... Rest>
auto with_axis(Run run, const axes<Count>& along, const Rest&... rest) {
  return run(along, rest...);
}

// Calls visit(sequences...) for each line of views that differ at most in the length of their lines.
template <class... Views>
void each_line_of(axis_set chosen, auto visit, const Views&... views) {
  layout_of(~chosen, views...).each_position([&](const index_t* offsets) {
    const auto line_of = [&]<class View>(const View& x) {
      const auto source = shifted(x.source(), std::exchange(offsets, offsets + View::leaves));
      return layout_of(chosen, x).template sequence<places_of(View::static_rank)>(source);
    };
    std::apply(visit, std::tuple{line_of(views)...});
  });
}

// The same for kernels, of views in memory whose lines have one axis. Lines follow the first view's memory.
template <class... Views>
class strided_operands {
 public:
  explicit strided_operands(axis_set chosen, const Views&... views) : batch_(layout_of(~chosen, views...)) {
    int operand = 0;
    ((strides_[operand++] = layout_of(chosen, views).axes[0].strides[0]), ...);
    batch_.follow_memory(0, 1, origins_);
  }

  index_t lines() const { return batch_.size(); }

  // Kernels move elements by constructing them, whether or not they are the caller's.
  template <class View>
  auto of(int operand, const View& x) const {
    using T = typename View::value_type;
    const int digits = backend::most(0, batch_.rank - 1);
    kernel::strided_lines<raw<T>> result{
        reinterpret_cast<raw<T>*>(const_cast<std::remove_cvref_t<decltype(*x.data())>*>(x.data())) +
            origins_[operand],
        strides_[operand], batch_.axes[digits].strides[operand], digits};
    for (int d = 0; d < digits; ++d) {
      result.extents[d] = backend::divisor<index_t>(batch_.axes[d].extent);
      result.pitches[d] = batch_.axes[d].strides[operand];
    }
    return result;
  }

 private:
  layout<sizeof...(Views)> batch_;
  index_t strides_[sizeof...(Views)];
  index_t origins_[sizeof...(Views)] = {};
};

// A view's elements in memory, on lines that have one axis: where they are, or else in scratch.
template <class View, line_choice Along>
class lined_view {
  using T = typename View::value_type;
  static constexpr bool in_memory = std::is_pointer_v<typename View::source_type>;
  static constexpr bool always_lined = in_memory && (is_axes<Along> || places_of(View::static_rank) == 1);

 public:
  view<raw<T>, View::static_rank> elements;

  lined_view(auto& call, kernel::scratch_stack& scratch, const View& x, axis_set chosen) : original_(x) {
    if constexpr (in_memory) {
      elements = {as_raw(const_cast<T*>(x.data())), x.shape(), x.strides()};
      if (always_lined || layout_of(chosen, x).rank <= 1) return;
    }
    if constexpr (!always_lined) {
      elements = {scratch.take<raw<T>>(x.size()), x.shape(), dense_strides_like(x, chosen)};
      copied_ = true;
      if (!scratch.measures()) copy_on_device(call, x, elements);
    }
  }

  bool is_copy() const { return copied_; }

  void write_back(auto& call, const kernel::scratch_stack& scratch) const {
    if constexpr (!always_lined) {
      if (copied_ && !scratch.measures()) copy_on_device(call, elements, original_);
    }
  }

 private:
  View original_;
  bool copied_ = false;
};

// Sorts `values`, a view or no_values, by `keys`. Those are sorted too unless `KeysStay`. If `Numbers`, the
// values are first set to the positions in their lines.
template <bool KeysStay, bool Numbers, class Along, class Policy, class Keys, class Values, class Compare>
void sort_views(Policy policy, const char* what, axis_set chosen, const Keys& keys, const Values& values,
                Compare compare) {
  using Key = typename Keys::value_type;
  using Value = typename std::conditional_t<has_values<Values>, Values, host_view<no_values, 1>>::value_type;
  check_elements<Policy, Key>();
  if (keys.empty()) return;
  const index_t length = line_length(keys.shape(), chosen);
  if constexpr (uses_kernels<Policy>) {
    const auto order = order_for<Key>(compare);
    using Order = std::remove_const_t<decltype(order)>;
    const auto work = [&](auto& call, kernel::scratch_stack scratch) {
      const lined_view<Keys, Along> lined_keys(call, scratch, keys, chosen);
      if constexpr (has_values<Values>) {
        const lined_view<Values, Along> lined_values(call, scratch, values, chosen);
        const strided_operands operands(chosen, lined_values.elements, lined_keys.elements);
        const auto source = kernel::make_keyed(operands.of(1, lined_keys.elements),
                                               operands.of(0, lined_values.elements), Numbers);
        auto data = kernel::make_keyed(source.keys, source.values);
        if (KeysStay && !lined_keys.is_copy() && length > kernel::short_line_limit<Key, Value, Order>())
          data.keys = data.keys.over(scratch.take<raw<Key>>(keys.size()), length);
        kernel::sort_lines<Key, Value>(call, scratch, source, data, order, operands.lines(), length,
                                       !KeysStay);
        lined_values.write_back(call, scratch);
      } else {
        const strided_operands operands(chosen, lined_keys.elements);
        const auto data = kernel::make_keyed(operands.of(0, lined_keys.elements), no_values{});
        kernel::sort_lines<Key, Value>(call, scratch, data, data, order, operands.lines(), length);
      }
      if constexpr (!KeysStay) lined_keys.write_back(call, scratch);
    };
    on_device(policy, what, [&](auto& call) {
      kernel::scratch_stack::serve(call, [&](kernel::scratch_stack scratch) { work(call, scratch); });
    });
  } else if constexpr (has_values<Values>) {
    const auto sort_line = [&](const auto& line_keys, const auto& line_values) {
      if constexpr (Numbers) sequential::map(counting_iterator<index_t>(0), line_values, length);
      sequential::sort<Key, Value, KeysStay>(line_keys, line_values, length, compare);
    };
    each_line_of(chosen, sort_line, keys, values);
  } else {
    each_line_of(
        chosen, [&](const auto& line) { sequential::sort<Key, Value>(line, values, length, compare); }, keys);
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
