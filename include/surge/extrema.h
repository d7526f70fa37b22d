#pragma once

#include <surge/core/indexed_value.h>
#include <surge/core/ordering.h>
#include <surge/detail/reduce_view.h>

SURGE_NAMESPACE_BEGIN

namespace detail {

template <class T>
struct result_parts<indexed_value<T>> {
  using first = T;
  using second = index_t;
  template <class A, class B>
  using arrays = indexed_values<A, B>;
};

template <class T>
struct with_index {
  using takes_position = void;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE indexed_value<T> operator()(const T& element, index_t position) const {
    return {element, position};
  }

  SURGE_HOST_DEVICE static void move_on(indexed_value<T>& found, index_t places) { found.index += places; }
};

template <class T, bool Largest>
struct first_extreme {
  using is_commutative = void;
  using has_in_order = void;
  using item = indexed_value<T>;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item operator()(const item& a, const item& b) const {
    item best = a;
    if (beats<Largest>(b.value, a.value) || (b.index < a.index && !beats<Largest>(a.value, b.value)))
      best = b;
    return best;
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item in_order(const item& a, const item& b) const {
    return beats<Largest>(b.value, a.value) ? b : a;
  }
};

template <class T>
struct as_found {
  using result = indexed_value<T>;

  index_t none = 0;  // the index for an empty segment; other empty lines are refused before any kernel starts

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE result operator()() const { return {cell<T>().value, none}; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE result operator()(auto& /*op*/, const result& found) const { return found; }
};

template <bool Largest>
struct extreme_family {
  using along_one_axis = void;
  using takes_segments = void;
  static constexpr const char* names[2] = {Largest ? "find_max" : "find_min",
                                           Largest ? "find_max_into" : "find_min_into"};

  template <class Policy, class Element, class Index, class Length>
  static auto with(const char* what, Length length, auto run) {
    constexpr bool ragged = std::is_same_v<Length, ragged_length>;
    if (!ragged && length == 0) reject(what, "there are no elements to choose from");
    if constexpr (!std::is_void_v<Index>) check_fits<Index>(what, length - (ragged ? 0 : 1));
    return run(make_reduction<indexed_value<Element>>(
        with_index<Element>{}, first_extreme<Element, Largest>{}, as_found<Element>{length}));
  }
};

// The first of the elements that no other comes before, or no other after, in a user's order.
template <class T, bool Largest, class Compare>
struct first_extreme_by {
  using is_commutative = void;
  using has_in_order = void;
  using item = indexed_value<T>;

  mutable Compare compare;

  SURGE_HOST_DEVICE item operator()(const item& a, const item& b) const {
    return b.index < a.index ? in_order(b, a) : in_order(a, b);
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item in_order(const item& a, const item& b) const {
    return (Largest ? compare(a.value, b.value) : compare(b.value, a.value)) ? b : a;
  }
};

template <class T, bool Largest, class Compare>
inline constexpr bool writes_nothing<first_extreme_by<T, Largest, Compare>> = writes_nothing<Compare>;

SURGE_EITHER_SIDE
template <class T, bool Largest, class Compare>
SURGE_HOST_DEVICE auto extreme_under([[maybe_unused]] Compare compare) {
  check_functor<Compare, T, T>();
  if constexpr (number<T> && natural_order<Compare, T>) {
    return first_extreme<T, Largest != is_a<Compare, greater>>{};
  } else {
    return first_extreme_by<T, Largest, Compare>{compare};
  }
}

template <bool Largest>
struct extreme_element_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Compare = less<>>
  SURGE_HOST_DEVICE static In run(Policy policy, In first, In last, Compare compare = {}) {
    using T = iterator_value_t<In>;
    constexpr const char* what = Largest ? "max_element" : "min_element";
    check_elements<Policy, T>();
    const index_t count = length(what, first, last);
    if (count == 0) return last;
    const auto search =
        make_reduction<indexed_value<T>>(with_index<T>{}, extreme_under<T, Largest>(compare), as_found<T>{});
    return advanced(first, search.of(policy, what, unwrap(first), count).index);
  }
};

// Both searches in one pass.
template <class T, class Low, class High>
struct both_extremes {
  using is_commutative = void;
  using has_in_order = void;
  struct item {
    indexed_value<T> low;
    indexed_value<T> high;
  };

  struct term {
    using takes_position = void;

    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE item operator()(const T& element, index_t position) const {
      return {{element, position}, {element, position}};
    }
  };

  struct places {
    using result = pair<index_t, index_t>;

    SURGE_HOST_DEVICE result operator()() const { return {}; }
    SURGE_HOST_DEVICE result operator()(auto& /*op*/, const item& found) const {
      return {found.low.index, found.high.index};
    }
  };

  Low low;
  High high;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item operator()(const item& a, const item& b) const {
    return {low(a.low, b.low), high(a.high, b.high)};
  }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item in_order(const item& a, const item& b) const {
    return {low.in_order(a.low, b.low), high.in_order(a.high, b.high)};
  }
};

template <class T, class Low, class High>
inline constexpr bool writes_nothing<both_extremes<T, Low, High>> = writes_nothing<Low>;

struct minmax_element_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Compare = less<>>
  SURGE_HOST_DEVICE static pair<In, In> run(Policy policy, In first, In last, Compare compare = {}) {
    using T = iterator_value_t<In>;
    check_elements<Policy, T>();
    using Op = both_extremes<T, decltype(extreme_under<T, false>(compare)),
                             decltype(extreme_under<T, true>(compare))>;
    const Op op{extreme_under<T, false>(compare), extreme_under<T, true>(compare)};
    const auto found =
        make_reduction<typename Op::item>(typename Op::term{}, op, typename Op::places{})
            .of(policy, "minmax_element", unwrap(first), length("minmax_element", first, last));
    return {advanced(first, found.first), advanced(first, found.second)};
  }
};

}  // namespace detail

// min_element([policy,] first, last [, compare]) and max_element give the first smallest or largest element,
// or `last` if there is none; minmax_element gives both. With `less` or `greater` they give the first NaN if
// there is one.
SURGE_CONSTANT detail::algorithm<detail::extreme_element_overloads<false>> min_element{};
SURGE_CONSTANT detail::algorithm<detail::extreme_element_overloads<true>> max_element{};
SURGE_CONSTANT detail::algorithm<detail::minmax_element_overloads> minmax_element{};

// find_min([policy,] x) gives {value, index} of the first smallest element, or the first NaN, counting in
// row-major order. With axis(k) it gives {values, indices} without that axis. No elements to choose from
// throws std::invalid_argument. With segments(offsets) the indices are positions in x, and an empty segment
// gives zero and x.size().
inline constexpr detail::algorithm<detail::view_reduction<detail::extreme_family<false>>> find_min{};
inline constexpr detail::algorithm<detail::view_reduction<detail::extreme_family<true>>> find_max{};

// find_min_into([policy,] x, values, indices [, axis(k)]) writes them; the indices' type must be able to hold
// them.
inline constexpr detail::algorithm<detail::view_reduction_into<detail::extreme_family<false>, 2>>
    find_min_into{};
inline constexpr detail::algorithm<detail::view_reduction_into<detail::extreme_family<true>, 2>>
    find_max_into{};

SURGE_NAMESPACE_END
