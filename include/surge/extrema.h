#pragma once

#include <surge/detail/reduce_view.h>
#include <surge/indexed_value.h>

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
};

template <class T, bool Largest>
struct first_extreme {
  using is_commutative = void;
  using has_in_order = void;
  using item = indexed_value<T>;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item operator()(const item& a, const item& b) const {
    return beats<Largest>(b.value, a.value) || (b.index < a.index && !beats<Largest>(a.value, b.value)) ? b
                                                                                                        : a;
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE item in_order(const item& a, const item& b) const {
    return beats<Largest>(b.value, a.value) ? b : a;
  }
};

template <class T>
struct as_found {
  using result = indexed_value<T>;

  // Empty lines are refused before any kernel starts.
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE result operator()() const { return cell<result>().value; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE result operator()(auto& /*op*/, const result& found) const { return found; }
};

template <bool Largest>
struct extreme_family {
  using along_one_axis = void;
  static constexpr const char* names[2] = {Largest ? "find_max" : "find_min",
                                           Largest ? "find_max_into" : "find_min_into"};

  template <class Policy, class Element, class Index>
  static auto with(const char* what, index_t length, auto run) {
    if (length == 0) reject(what, "there are no elements to choose from");
    if constexpr (!std::is_void_v<Index>) check_indices_fit<Index>(what, length);
    return run(make_reduction<indexed_value<Element>>(
        with_index<Element>{}, first_extreme<Element, Largest>{}, as_found<Element>{}));
  }
};

}  // namespace detail

// find_min([policy,] x) gives {value, index} of the first smallest element, or the first NaN, counting in
// row-major order. With axis(k) it gives {values, indices} without that axis. No elements to choose from
// throws std::invalid_argument.
inline constexpr detail::algorithm<detail::view_reduction<detail::extreme_family<false>>> find_min{};
inline constexpr detail::algorithm<detail::view_reduction<detail::extreme_family<true>>> find_max{};

// find_min_into([policy,] x, values, indices [, axis(k)]) writes them; the indices' type must be able to hold
// them.
inline constexpr detail::algorithm<detail::view_reduction_into<detail::extreme_family<false>, 2>>
    find_min_into{};
inline constexpr detail::algorithm<detail::view_reduction_into<detail::extreme_family<true>, 2>>
    find_max_into{};

SURGE_NAMESPACE_END
