#pragma once

#include <optional>

#include <surge/detail/find.h>
#include <surge/detail/reduce_view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <bool Wanted>
struct find_if_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Predicate>
  SURGE_HOST_DEVICE static In run(Policy policy, In first, In last, Predicate predicate) {
    return detail::find_in<Wanted>(policy, Wanted ? "find_if" : "find_if_not", first, last, predicate);
  }
};

struct find_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class T>
  SURGE_HOST_DEVICE static In run(Policy policy, In first, In last, const T& value) {
    return detail::find_in<true>(policy, "find", first, last, detail::equal_to_value(value));
  }
};

template <class Policy, class View, class Predicate>
index_t find_in_view(Policy policy, const char* what, const View& x, Predicate predicate,
                     index_result result) {
  return detail::with_flags<Policy>(x, predicate, [&](const auto& flags) {
    return detail::find_flag(policy, what, flags, x.size(), result);
  });
}

// Along an axis a search is a reduction: the least of the positions that match.
template <class Predicate>
struct position_if {
  using takes_position = void;
  gives<true, Predicate> matches;
  index_t none;

  template <class T>
  SURGE_HOST_DEVICE index_t operator()(const T& element, index_t position) const {
    return matches(element) ? position : none;
  }

  // Beyond `none` is as good as `none`.
  SURGE_HOST_DEVICE static void move_on(index_t& found, index_t places) { found += places; }
};

struct find_first_family {
  using along_one_axis = void;
  using takes_segments = void;
  static constexpr const char* names[] = {"find_first", "find_first_into"};

  template <class Policy, class Element, class Index, class Predicate = is_true>
  static auto with(const char* what, index_t length, auto run, Predicate predicate = {}) {
    check_elements<Policy, Element>();
    if constexpr (!std::is_void_v<Index>) check_fits<Index>(what, length);
    return run(make_reduction<index_t>(position_if<Predicate>{{predicate}, length}, minimum<index_t>{},
                                       with_init<index_t, index_t>{length}));
  }
};

struct find_first_overloads : takes<0, 1> {
  template <policy Policy, viewable X, class Predicate = is_true>
    requires(!axes_or_segments<Predicate>)
  static std::optional<index_t> run(Policy policy, X&& x, Predicate predicate = {}) {
    const index_t found = detail::find_in_view(policy, "find_first", as_view(x), predicate, {});
    return found < as_view(x).size() ? std::optional(found) : std::nullopt;
  }

  template <policy Policy, viewable X, axes_or_segments Along, class... Predicate>
  static auto run(Policy policy, X&& x, Along along, Predicate... predicate) {
    return view_reduction<find_first_family>::run(policy, x, along, predicate...);
  }
};

struct find_first_into_overloads : takes<0, 1> {
  template <policy Policy, viewable X, class Out, class Predicate = is_true>
    requires(!axes_or_segments<Predicate>)
  static void run(Policy policy, X&& x, Out&& index, Predicate predicate = {}) {
    constexpr const char* what = "find_first_into";
    detail::find_in_view(policy, what, as_view(x), predicate,
                         detail::result_in(what, index, as_view(x).size()));
  }

  template <policy Policy, viewable X, viewable Out, axes_or_segments Along, class... Predicate>
  static void run(Policy policy, X&& x, Out&& indices, Along along, Predicate... predicate) {
    static_assert(std::is_same_v<typename view_t<X>::system, typename view_t<Out>::system>,
                  "surge: this call mixes host and device memory. Copy the data to one side first.");
    view_reduction_into<find_first_family>::run(policy, x, indices, along, predicate...);
  }
};

}  // namespace detail

// find([policy,] first, last, value), find_if(..., pred) and find_if_not(..., pred) give the first element
// that matches, or `last`. All searches stop early, but may test elements after the match.
SURGE_CONSTANT detail::algorithm<detail::find_overloads> find{};
SURGE_CONSTANT detail::algorithm<detail::find_if_overloads<true>> find_if{};
SURGE_CONSTANT detail::algorithm<detail::find_if_overloads<false>> find_if_not{};

// find_first([policy,] x [, pred]) gives the row-major index of the first element that is true, or for which
// pred is, as a std::optional. find_first_into([policy,] x, index [, pred]) writes it, or x.size() if there
// is none.
//
// With axis(k) before pred, both give an array of positions without that axis, with the line's length where
// there is none. With segments(offsets) they give positions in x, or x.size(). These forms read every
// element.
inline constexpr detail::algorithm<detail::find_first_overloads> find_first{};
inline constexpr detail::algorithm<detail::find_first_into_overloads> find_first_into{};

SURGE_NAMESPACE_END
