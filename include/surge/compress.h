// Selection on views: the elements under a mask, and the indices of those that pass a test.
#pragma once

#include <surge/detail/select.h>
#include <surge/device_vector.h>
#include <surge/host_vector.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The store that fills a line of memory, and drops what does not fit.
template <class T>
struct fills_line {
  T* first;
  index_t stride;
  index_t room;

  template <class Element>
  SURGE_HOST_DEVICE void operator()(index_t rank, Element& element) const {
    if (rank < room) assign(first[rank * stride], element);
  }
};

template <class Out, class... Inputs>
auto line_store(const char* what, const Out& out, const Inputs&... inputs) {
  check_writable<Out>();
  if (out.rank() != 1) reject(what, "the output needs one axis, and has shape " + to_string(out.shape()));
  (check_views_overlap(what, inputs, out, false), ...);
  return fills_line<typename Out::value_type>{out.data(), out.strides()[0], out.size()};
}

// The output is apart from the input, so elements that are not chosen need not be read.
template <class T, class Policy, class In, class Flags, class Store>
void select_apart(Policy policy, const char* what, const In& in, const Flags& flags, index_t count,
                  Store store, index_result result) {
  detail::select_n<T, false>(policy, what, in, count, by_flags<Flags>{flags}, store, dropped{}, result);
}

// Counts first, so that the vector is no larger than it has to be.
template <class T, class System, class Policy, class In, class Flags>
auto select_to_vector(Policy policy, const char* what, const In& in, const Flags& flags, index_t count) {
  const index_t kept = count == 0 ? 0 : detail::count_flags(policy, what, flags, count);
  std::conditional_t<std::is_same_v<System, host_system_tag>, host_vector<T>, device_vector<T>> chosen;
  if constexpr (std::is_trivially_copyable_v<T>) {
    chosen.resize(static_cast<std::size_t>(kept), no_init);
  } else {
    chosen.resize(static_cast<std::size_t>(kept));
  }
  if (kept > 0)
    detail::select_apart<T>(policy, what, in, flags, count,
                            fills_line<T>{raw_pointer_cast(chosen.data()), 1, kept}, {});
  return chosen;
}

// Gives use(elements, flags).
template <class View, class Mask>
auto with_masked(const char* what, const View& x, const Mask& mask, auto use) {
  if (x.shape() != mask.shape())
    reject(what, "the input has shape " + to_string(x.shape()) + " and the mask " + to_string(mask.shape()));
  return detail::in_row_major_order(
      [&](const auto& in, const auto& marks) {
        return use(in, detail::make_mapped<bool>(gives<true, is_true>{}, marks));
      },
      x, mask);
}

struct compress_overloads {
  template <policy Policy, viewable X, viewable Mask>
  static auto run(Policy policy, X&& x, Mask&& mask) {
    return detail::with_masked("compress", as_view(x), as_view(mask), [&](const auto& in, const auto& flags) {
      return detail::select_to_vector<view_value_t<X>, typename view_t<X>::system>(policy, "compress", in,
                                                                                   flags, as_view(x).size());
    });
  }
};

struct compress_into_overloads : takes<0, 3> {
  template <policy Policy, viewable X, viewable Mask, viewable Out, class Count>
  static void run(Policy policy, X&& x, Mask&& mask, Out&& out, Count&& count) {
    constexpr const char* what = "compress_into";
    const auto elements = as_view(x);
    const auto store = detail::line_store(what, as_view(out), elements, as_view(mask));
    const index_result result = detail::result_in(what, count, elements.size(), elements, as_view(out));
    detail::with_masked(what, elements, as_view(mask), [&](const auto& in, const auto& flags) {
      detail::select_apart<view_value_t<X>>(policy, what, in, flags, elements.size(), store, result);
    });
  }
};

struct find_all_overloads : takes<0, 1> {
  template <policy Policy, viewable X, class Predicate = is_true>
  static auto run(Policy policy, X&& x, Predicate predicate = {}) {
    return detail::with_flags<Policy>(as_view(x), predicate, [&](const auto& flags) {
      return detail::select_to_vector<index_t, typename view_t<X>::system>(
          policy, "find_all", counting_iterator<index_t>(0), flags, as_view(x).size());
    });
  }
};

struct find_all_into_overloads : takes<0, 2> {
  template <policy Policy, viewable X, viewable Out, class Count, class Predicate = is_true>
  static void run(Policy policy, X&& x, Out&& indices, Count&& count, Predicate predicate = {}) {
    constexpr const char* what = "find_all_into";
    const auto elements = as_view(x);
    check_fits<view_value_t<Out>>(what, elements.size() - 1);
    const auto store = detail::line_store(what, as_view(indices), elements);
    const index_result result = detail::result_in(what, count, elements.size(), as_view(indices));
    detail::with_flags<Policy>(elements, predicate, [&](const auto& flags) {
      detail::select_apart<index_t>(policy, what, counting_iterator<index_t>(0), flags, elements.size(),
                                    store, result);
    });
  }
};

}  // namespace detail

// compress([policy,] x, mask) gives a vector of the elements, in row-major order, where a mask of the same
// shape is true. find_all([policy,] x [, pred]) gives a vector of the row-major indices of those that are
// true, or pass.
inline constexpr detail::algorithm<detail::compress_overloads> compress{};
inline constexpr detail::algorithm<detail::find_all_overloads> find_all{};

// compress_into([policy,] x, mask, out, count) and find_all_into([policy,] x, indices, count [, pred]) write
// as many as fit a one-dimensional output, and to `count` how many there are in all. An output that overlaps
// an input throws std::invalid_argument.
inline constexpr detail::algorithm<detail::compress_into_overloads> compress_into{};
inline constexpr detail::algorithm<detail::find_all_into_overloads> find_all_into{};

SURGE_NAMESPACE_END
