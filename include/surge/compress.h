// Selection on views: the elements under a mask, and the indices of those that pass a test.
#pragma once

#include <surge/detail/select.h>
#include <surge/device_vector.h>
#include <surge/host_vector.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The store that fills an unwrapped sequence, and drops what does not fit.
template <class Out>
struct fills_room {
  Out out;
  index_t room;

  template <class Element>
  SURGE_HOST_DEVICE void operator()(index_t rank, Element& element) const {
    if (rank < room) assign(out[rank], element);
  }
};

// The output is apart from the input, so elements that are not chosen need not be read.
template <class T, class Policy, class In, class Flags, class Out>
void select_apart(Policy policy, const char* what, const In& in, const Flags& flags, index_t count,
                  const Out& out, index_t room, index_result result) {
  detail::select_n<T, false>(policy, what, in, count, by_flags<Flags>{flags}, fills_room<Out>{out, room},
                             dropped{}, result);
}

// Counts first, so that the vector is no larger than it has to be.
template <class T, class System, class Policy, class In, class Flags>
auto select_to_vector(Policy policy, const char* what, const In& in, const Flags& flags, index_t count) {
  const index_t kept = count == 0 ? 0 : detail::count_flags(policy, what, flags, count);
  std::conditional_t<std::is_same_v<System, host_system_tag>, host_vector<T>, device_vector<T>> chosen(
      for_result(policy, what));
  if constexpr (std::is_trivially_copyable_v<T>) {
    chosen.resize(static_cast<std::size_t>(kept), no_init);
  } else {
    chosen.resize(static_cast<std::size_t>(kept));
  }
  if (kept > 0)
    detail::select_apart<T>(policy, what, in, flags, count, raw_pointer_cast(chosen.data()), kept, {});
  return chosen;
}

struct compress_overloads {
  template <policy Policy, viewable X, viewable Mask>
  static auto run(Policy policy, X&& x, Mask&& mask) {
    check_shapes("compress", "the input has", as_view(x).shape(), "the mask", as_view(mask).shape());
    const auto select = [&](const auto& in, const auto& marks) {
      return detail::select_to_vector<view_value_t<X>, typename view_t<X>::system>(
          policy, "compress", in, detail::tested(is_true{}, marks), as_view(x).size());
    };
    return detail::in_row_major_order(select, as_view(x), as_view(mask));
  }
};

struct compress_into_overloads : takes<0, 3> {
  template <policy Policy, viewable X, viewable Mask, viewable Out, class Count>
  static void run(Policy policy, X&& x, Mask&& mask, Out&& out, Count&& count) {
    constexpr const char* what = "compress_into";
    check_writable<view_t<Out>>();
    const auto elements = as_view(x);
    const auto room = as_view(out);
    check_shapes(what, "the input has", elements.shape(), "the mask", as_view(mask).shape());
    check_views_overlap(what, elements, room, false);
    check_views_overlap(what, as_view(mask), room, false);
    const index_result result = detail::result_in(what, count, elements.size(), elements, room);
    const auto select = [&](const auto& in, const auto& marks, const auto& to) {
      detail::select_apart<view_value_t<X>>(policy, what, in, detail::tested(is_true{}, marks),
                                            elements.size(), to, room.size(), result);
    };
    detail::in_row_major_order(select, elements, as_view(mask), room);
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
    check_writable<view_t<Out>>();
    check_elements<Policy, view_value_t<X>>();
    const auto elements = as_view(x);
    const auto room = as_view(indices);
    check_fits<view_value_t<Out>>(what, elements.size() - 1);
    check_views_overlap(what, elements, room, false);
    const index_result result = detail::result_in(what, count, elements.size(), room);
    const auto select = [&](const auto& in, const auto& to) {
      detail::select_apart<index_t>(policy, what, counting_iterator<index_t>(0),
                                    detail::tested(predicate, in), elements.size(), to, room.size(), result);
    };
    detail::in_row_major_order(select, elements, room);
  }
};

}  // namespace detail

// compress([policy,] x, mask) gives a vector of the elements, in row-major order, where a mask of the same
// shape is true. find_all([policy,] x [, pred]) gives a vector of the row-major indices of those that are
// true, or pass.
inline constexpr detail::algorithm<detail::compress_overloads> compress{};
inline constexpr detail::algorithm<detail::find_all_overloads> find_all{};

// compress_into([policy,] x, mask, out, count) and find_all_into([policy,] x, indices, count [, pred]) write
// as many as fit the output, and to `count` how many there are in all. An output that overlaps an input
// throws std::invalid_argument.
inline constexpr detail::algorithm<detail::compress_into_overloads> compress_into{};
inline constexpr detail::algorithm<detail::find_all_into_overloads> find_all_into{};

SURGE_NAMESPACE_END
