// Views as the lines that sorts work on.
#pragma once

#include <surge/core/indexed_value.h>
#include <surge/detail/array.h>
#include <surge/detail/copy_view.h>
#include <surge/detail/ragged.h>
#include <surge/host/sort.h>
#include <surge/kernel/sort_segments.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The axis of a call that was given none: all elements in row-major order make one line.
struct whole_view {};

template <class T>
concept line_choice = axes_or_segments<T> || std::is_same_v<T, whole_view>;

template <line_choice Along>
axis_set line_axes(const char* what, const Along& along, int rank) {
  if constexpr (is_axes<Along>) {
    return checked_axis(what, along, rank);
  } else {
    return all_axes(rank);
  }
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
template <class Run, axes_or_segments Along, class... Rest>
auto with_axis(Run run, const Along& along, const Rest&... rest) {
  return run(along, rest...);
}

// Calls visit(sequences...) for each line of views that differ at most in the length of their lines.
template <class Visit, class... Views>
void each_line_of(axis_set chosen, Visit visit, const Views&... views) {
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

// The element type of a view of values, or no_values.
template <class Values>
using carried_t =
    typename std::conditional_t<has_values<Values>, Values, host_view<no_values, 1>>::value_type;

// Calls sort(scratch, source, data, lines) with the views as the operands of the sort kernels.
template <bool KeysStay, bool Numbers, class Along, class Order, class Keys, class Values>
void with_sort_operands(auto& call, axis_set chosen, const Keys& keys, const Values& values, auto sort) {
  using Key = typename Keys::value_type;
  kernel::scratch_stack::serve(call, [&](kernel::scratch_stack scratch) {
    const lined_view<Keys, Along> lined_keys(call, scratch, keys, chosen);
    if constexpr (has_values<Values>) {
      const index_t length = line_length(keys.shape(), chosen);
      const lined_view<Values, Along> lined_values(call, scratch, values, chosen);
      const strided_operands operands(chosen, lined_values.elements, lined_keys.elements);
      const auto source = kernel::make_keyed(operands.of(1, lined_keys.elements),
                                             operands.of(0, lined_values.elements), Numbers);
      auto data = kernel::make_keyed(source.keys, source.values);
      if (KeysStay && !lined_keys.is_copy() &&
          length > kernel::short_line_limit<Key, carried_t<Values>, Order>())
        data.keys = data.keys.over(scratch.take<raw<Key>>(keys.size()), length);
      sort(scratch, source, data, operands.lines());
      lined_values.write_back(call, scratch);
    } else {
      const strided_operands operands(chosen, lined_keys.elements);
      const auto data = kernel::make_keyed(operands.of(0, lined_keys.elements), no_values{});
      sort(scratch, data, data, operands.lines());
    }
    if constexpr (!KeysStay) lined_keys.write_back(call, scratch);
  });
}

// Calls sort(keys, values) with the sequences of each line.
template <bool Numbers, class Keys, class Values>
void each_line_to_sort(axis_set chosen, const Keys& keys, const Values& values, auto sort) {
  if constexpr (has_values<Values>) {
    const auto sort_line = [&](const auto& line_keys, const auto& line_values) {
      if constexpr (Numbers)
        sequential::map(counting_iterator<index_t>(0), line_values, line_length(keys.shape(), chosen));
      sort(line_keys, line_values);
    };
    each_line_of(chosen, sort_line, keys, values);
  } else {
    each_line_of(chosen, [&](const auto& line) { sort(line, values); }, keys);
  }
}

// Sorts `values`, a view or no_values, by `keys`. Those are sorted too unless `KeysStay`. If `Numbers`, the
// values are first set to the positions in their lines.
template <bool KeysStay, bool Numbers, class Policy, class Along, class Keys, class Values, class Compare>
void sort_views(Policy policy, const char* what, const Along& along, const Keys& keys, const Values& values,
                Compare compare) {
  using Key = typename Keys::value_type;
  using Value = carried_t<Values>;
  check_elements<Policy, Key>();
  const axis_set chosen = line_axes(what, along, keys.rank());
  if (keys.empty()) return;
  const index_t length = line_length(keys.shape(), chosen);
  if constexpr (uses_kernels<Policy>) {
    auto order = order_for<Key>(compare);
    on_device(policy, what, [&](auto& call) {
      with_sort_operands<KeysStay, Numbers, Along, decltype(order)>(
          call, chosen, keys, values,
          [&](kernel::scratch_stack scratch, const auto& source, const auto& data, index_t lines) {
            kernel::sort_lines<Key, Value>(call, scratch, source, data, order, lines, length, !KeysStay);
          });
    });
  } else {
    each_line_to_sort<Numbers>(chosen, keys, values, [&](const auto& line_keys, const auto& line_values) {
      sequential::sort<Key, Value, KeysStay>(line_keys, line_values, length, compare);
    });
  }
}

// The same for segments, which are parts of one line.
template <bool KeysStay, bool Numbers, class Policy, class Offset, class System, class Keys, class Values,
          class Compare>
void sort_views(Policy policy, const char* what, const segment_list<Offset, System>& along,
                const Keys& all_keys, const Values& all_values, Compare compare) {
  using Key = typename Keys::value_type;
  using Value = carried_t<Values>;
  check_elements<Policy, Key>();
  const auto keys = along.line(what, all_keys);
  if constexpr (!KeysStay) along.check_apart(what, keys);
  const auto values = [&] {
    if constexpr (has_values<Values>) {
      along.check_apart(what, all_values);
      return along.line(what, all_values);
    } else {
      return all_values;
    }
  }();
  if (keys.empty()) return along.check(policy, what, 0);
  if constexpr (uses_kernels<Policy>) {
    auto order = order_for<Key>(compare);
    along.on_device(policy, what, keys.size(), [&](auto& call, const auto& marks) {
      if constexpr (Numbers)
        kernel::map(call, counting_iterator<index_t>(0), unwrap(values.begin()), keys.size());
      with_sort_operands<KeysStay, Numbers, whole_view, decltype(order)>(
          call, 1, keys, values,
          [&](kernel::scratch_stack scratch, const auto& source, const auto& data, index_t /*lines*/) {
            kernel::sort_segments<Key, Value>(call, scratch, marks, kernel::line_of(source),
                                              kernel::line_of(data), order, !KeysStay);
          });
    });
  } else {
    each_line_to_sort<Numbers>(1, keys, values, [&](const auto& line_keys, auto line_values) {
      along.on_host(what, keys.size(), [&](index_t /*segment*/, index_t first, index_t length) {
        auto carried = line_values;
        if constexpr (has_values<Values>) carried += first;
        if (length > 1) sequential::sort<Key, Value, KeysStay>(line_keys + first, carried, length, compare);
      });
    });
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
