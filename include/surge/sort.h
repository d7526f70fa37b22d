#pragma once

#include <surge/backend/rocprim_sort.h>
#include <surge/detail/is_sorted.h>
#include <surge/detail/sort_in_thread.h>
#include <surge/detail/sort_view.h>
#include <surge/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Key, class Value, class Keys, class Values, class Compare>
void sort_on_device(auto& call, Keys keys, Values values, index_t count, Compare compare) {
  constexpr bool by_radix = number<Key> && has_ranks<Compare, Key>;
  if constexpr (backend::may_sort_by_rocprim<Keys, Values, by_radix>) {
    if (backend::sorts_by_rocprim(count)) {
      if constexpr (by_radix) {
        backend::rocprim_radix_sort<is_a<Compare, greater>>(call, keys, values, count);
      } else {
        backend::rocprim_merge_sort(call, keys, values, count, comparator_for<Key>(compare));
      }
      return;
    }
  }
  const auto data = kernel::make_keyed(kernel::one_line(keys), kernel::one_line(values));
  kernel::scratch_stack::serve(call, [&](kernel::scratch_stack scratch) {
    kernel::sort_lines<Key, Value>(call, scratch, data, data, order_for<Key>(compare), 1, count);
  });
}

// `values` is unwrapped, or no_values.
template <class Value, class Policy, class Keys, class Values, class Compare>
void sort(Policy policy, const char* what, Keys first, Keys last, Values values, Compare compare) {
  using Key = iterator_value_t<Keys>;
  check_elements<Policy, Key>();
  const index_t count = length(what, first, last);
  check_apart(what, "keys and values", unwrap(first), values, count,
              [](footprint, footprint) { return false; });
  if (count < 2) return;
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what,
              [&](auto& call) { sort_on_device<Key, Value>(call, unwrap(first), values, count, compare); });
  } else {
    sequential::sort<Key, Value>(unwrap(first), values, count, compare);
  }
}

struct sort_overloads : takes<2, 1> {
  template <policy Policy, iterator Keys, class Compare = less<>>
  static void run(Policy policy, Keys first, Keys last, Compare compare = {}) {
    detail::sort<no_values>(policy, "sort", first, last, no_values{}, compare);
  }

  template <policy Policy, viewable X, class... Rest>
  static void run(Policy policy, X&& x, const Rest&... rest) {
    const auto keys = as_view(x);
    check_changeable("sort", keys);
    const auto sort = [&]<class Along, class Compare = less<>>(const Along& along, Compare compare = {}) {
      sort_views<false, false>(policy, "sort", along, keys, no_values{}, compare);
    };
    with_axis(sort, rest...);
  }
};

struct sort_by_key_overloads : takes<3, 2> {
  static constexpr const char* what = "sort_by_key";

  template <policy Policy, iterator Keys, iterator Values, class Compare = less<>>
  static void run(Policy policy, Keys first, Keys last, Values values, Compare compare = {}) {
    detail::sort<iterator_value_t<Values>>(policy, what, first, last, unwrap(values), compare);
  }

  template <policy Policy, viewable Keys, viewable Values, class... Rest>
  static void run(Policy policy, Keys&& keys, Values&& values, const Rest&... rest) {
    const auto x = as_view(keys);
    const auto y = as_view(values);
    check_changeable(what, x);
    check_writable<view_t<Values>>();
    check_shapes(what, "the keys have", x.shape(), "the values", y.shape());
    check_views_overlap(what, x, y, false, "keys and values");
    const auto sort = [&]<class Along, class Compare = less<>>(const Along& along, Compare compare = {}) {
      sort_views<false, false>(policy, what, along, x, y, compare);
    };
    with_axis(sort, rest...);
  }
};

struct sort_by_overloads : takes<2, 1> {
  static constexpr const char* what = "sort_by";

  template <policy Policy, viewable X, class... Rest>
  static void run(Policy policy, X&& x, const Rest&... rest) {
    const auto values = as_view(x);
    check_changeable(what, values);
    const auto sort = [&]<class Along, class Compare = less<>>(const Along& along, auto key,
                                                               Compare compare = {}) {
      sort_views<true, false>(policy, what, along, surge::map(key, values), values, compare);
    };
    with_axis(sort, rest...);
  }
};

struct argsort_into_overloads : takes<2, 2> {
  template <policy Policy, viewable X, viewable Out, class... Rest>
  static void run(Policy policy, X&& x, Out&& out, const Rest&... rest) {
    with_axis([&](const auto&... all) { write(policy, "argsort_into", as_view(x), as_view(out), all...); },
              rest...);
  }

  template <class Policy, class View, class Out, class Along, class Compare = less<>>
  static void write(Policy policy, const char* what, const View& x, const Out& out, const Along& along,
                    Compare compare = {}) {
    check_writable<Out>();
    const axis_set chosen = line_axes(what, along, x.rank());
    if (is_axes<Along> || out.rank() != 1 || out.size() != x.size()) check_same_shape(what, x, out);
    check_fits<typename Out::value_type>(what, line_length(x.shape(), chosen) - 1);
    check_views_overlap(what, x, out, false);
    sort_views<true, true>(policy, what, along, x, out.reshape(x.shape()), compare);
  }
};

struct argsort_overloads : takes<1, 1> {
  template <policy Policy, viewable X, class... Rest>
  static auto run(Policy policy, X&& x, const Rest&... rest) {
    const auto keys = as_view(x);
    const auto sort = [&]<class Along>(const Along& along, auto... compare) {
      auto indices = result_along<index_t>(policy, "argsort", keys, along, -1);
      argsort_into_overloads::write(policy, "argsort", keys, indices.view(), along, compare...);
      return indices;
    };
    return with_axis(sort, rest...);
  }
};

// Sorting the whole range does all that these promise.
template <bool Nth>
struct partial_sort_overloads {
  template <policy Policy, iterator Keys, class Compare = less<>>
  static void run(Policy policy, Keys first, Keys middle, Keys last, Compare compare = {}) {
    const char* const what = Nth ? "nth_element" : "partial_sort";
    const index_t before = length(what, first, middle);
    const index_t after = length(what, middle, last);
    if ((Nth ? after : before) > 0) detail::sort<no_values>(policy, what, first, last, no_values{}, compare);
  }
};

}  // namespace detail

// sort([policy,] first, last [, compare]) sorts by a strict weak order, and is always stable. With `less` or
// `greater`, every NaN ranks above all numbers and -0 equals +0, in pairs and tuples of numbers too.
//
// sort([policy,] x [, axis(k)] [, compare]) sorts each line along an axis, or all elements of a view. Here
// and below, segments(offsets) may stand for the axis.
SURGE_CONSTANT detail::algorithm<detail::sort_overloads> sort{};
SURGE_CONSTANT detail::algorithm<detail::sort_overloads> stable_sort{};

// sort_by_key([policy,] first, last, values [, compare]) and sort_by_key([policy,] keys, values [, axis(k)]
// [, compare]) move each value with its key. Keys and values that overlap throw std::invalid_argument.
SURGE_CONSTANT detail::algorithm<detail::sort_by_key_overloads> sort_by_key{};
SURGE_CONSTANT detail::algorithm<detail::sort_by_key_overloads> stable_sort_by_key{};

// sort_by([policy,] x [, axis(k)], key [, compare]) sorts by key(element), which it calls once for each.
inline constexpr detail::algorithm<detail::sort_by_overloads> sort_by{};

// argsort([policy,] x [, axis(k)] [, compare]) gives the positions that the elements of each sorted line come
// from; for segments they are positions in x. argsort_into([policy,] x, out ...) writes them to integers,
// whose type must be able to hold them.
inline constexpr detail::algorithm<detail::argsort_overloads> argsort{};
inline constexpr detail::algorithm<detail::argsort_into_overloads> argsort_into{};

// nth_element([policy,] first, nth, last [, compare]) puts at `nth` what a sort would, with nothing greater
// before it and nothing less after it. partial_sort([policy,] first, middle, last [, compare]) puts before
// `middle` what a sort would.
inline constexpr detail::algorithm<detail::partial_sort_overloads<true>> nth_element{};
inline constexpr detail::algorithm<detail::partial_sort_overloads<false>> partial_sort{};

SURGE_NAMESPACE_END
