#pragma once

#include <optional>

#include <surge/detail/find.h>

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

struct find_first_overloads : takes<0, 1> {
  template <policy Policy, viewable X, class Predicate = is_true>
  static std::optional<index_t> run(Policy policy, X&& x, Predicate predicate = {}) {
    const index_t found = detail::find_in_view(policy, "find_first", as_view(x), predicate, {});
    return found < as_view(x).size() ? std::optional(found) : std::nullopt;
  }
};

struct find_first_into_overloads : takes<0, 1> {
  template <policy Policy, viewable X, class Out, class Predicate = is_true>
  static void run(Policy policy, X&& x, Out&& index, Predicate predicate = {}) {
    constexpr const char* what = "find_first_into";
    detail::find_in_view(policy, what, as_view(x), predicate,
                         detail::result_in(what, index, as_view(x).size()));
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
inline constexpr detail::algorithm<detail::find_first_overloads> find_first{};
inline constexpr detail::algorithm<detail::find_first_into_overloads> find_first_into{};

SURGE_NAMESPACE_END
