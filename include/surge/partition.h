#pragma once

#include <vector>

#include <surge/detail/find.h>
#include <surge/detail/select.h>
#include <surge/host/in_place.h>
#include <surge/kernel/partition.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct partition_overloads {
  template <policy Policy, iterator Iterator, class... Test>
  static Iterator run(Policy policy, Iterator first, Iterator last, Test... test) {
    constexpr const char* what = "partition";
    using T = iterator_value_t<Iterator>;
    check_elements<Policy, T>();
    const index_t count = length(what, first, last);
    const auto keep = detail::rule_for<Policy>(test...);
    detail::check_selection(what, first, count, keep, first);
    index_t kept = 0;
    if constexpr (uses_kernels<Policy>) {
      if (count == 0) return first;
      kept = detail::index_on_device(policy, what, {}, false, [&](auto& call, index_result result) {
        kernel::partition<T>(call, unwrap(first), count, keep, result);
      });
    } else {
      std::vector<T> rest;
      rest.reserve(static_cast<std::size_t>(count));  // nothing is moved unless there is room for all
      kept = sequential::select(unwrap(first), count, keep, detail::store_to<Policy>(first),
                                [&](index_t /*rank*/, auto& element) { rest.push_back(element); });
      auto after = detail::store_to<Policy>(advanced(first, kept));
      for (const T& element : rest) after(0, element);
    }
    return advanced(first, kept);
  }
};

// Without memory to spare, neighbouring pieces that are each partitioned are joined by a rotation.
template <>
struct in_thread<partition_overloads> : anywhere<> {
  SURGE_EITHER_SIDE
  template <iterator Iterator, class Predicate>
  SURGE_HOST_DEVICE static Iterator run(seq_policy policy, Iterator first, Iterator last,
                                        Predicate predicate) {
    return run(policy, first, last, first, predicate);
  }

  SURGE_EITHER_SIDE
  template <iterator Iterator, iterator Stencil, class Predicate>
  SURGE_HOST_DEVICE static Iterator run(seq_policy policy, Iterator first, Iterator last, Stencil stencil,
                                        Predicate predicate) {
    constexpr const char* what = "partition";
    const index_t count = length(what, first, last);
    const auto flags = detail::flags_of<seq_policy>(predicate, stencil);
    if constexpr (is_at_least<Iterator, std::random_access_iterator_tag>) {
      for (index_t width = 1; width < count; width *= 2) {
        for (index_t left = 0, right = width; right < count; left += 2 * width, right += 2 * width) {
          sequential::rotate<iterator_value_t<Iterator>>(
              unwrap(first), left + count_flags(policy, what, flags + left, width), right,
              right + count_flags(policy, what, flags + right, backend::least(width, count - right)));
        }
      }
      return advanced(first, count_flags(policy, what, flags, count));
    } else {
      return partition_overloads::run(host_policy{}, first, last, stencil, predicate);
    }
  }
};

SURGE_EITHER_SIDE
template <class Policy, class In, class True, class False, class Keep>
SURGE_HOST_DEVICE pair<True, False> partition_range(Policy policy, const char* what, In first, In last,
                                                    True out_true, False out_false, Keep keep,
                                                    index_result result = {}) {
  const index_t count = length(what, first, last);
  detail::check_selection(what, first, count, keep, out_true);
  detail::check_selection(what, first, count, keep, out_false);
  const index_t kept = detail::select_n<iterator_value_t<In>>(policy, what, unwrap(first), count, keep,
                                                              detail::store_to<Policy>(out_true),
                                                              detail::store_to<Policy>(out_false), result);
  return {advanced(out_true, kept), advanced(out_false, count - kept)};
}

struct partition_copy_overloads : anywhere<> {
  static constexpr const char* what = "partition_copy";

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator True, iterator False, class Predicate>
  SURGE_HOST_DEVICE static pair<True, False> run(Policy policy, In first, In last, True out_true,
                                                 False out_false, Predicate predicate) {
    return detail::partition_range(policy, what, first, last, out_true, out_false,
                                   detail::rule_for<Policy>(predicate));
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Stencil, iterator True, iterator False, class Predicate>
  SURGE_HOST_DEVICE static pair<True, False> run(Policy policy, In first, In last, Stencil stencil,
                                                 True out_true, False out_false, Predicate predicate) {
    return detail::partition_range(policy, what, first, last, out_true, out_false,
                                   detail::rule_for<Policy>(stencil, predicate));
  }
};

struct partition_copy_into_overloads : takes<4> {
  static constexpr const char* what = "partition_copy_into";

  template <policy Policy, iterator In, iterator True, iterator False, class Count, class Predicate>
  static void run(Policy policy, In first, In last, True out_true, False out_false, Count&& count,
                  Predicate predicate) {
    detail::partition_range(policy, what, first, last, out_true, out_false,
                            detail::rule_for<Policy>(predicate),
                            detail::result_in(what, count, length(what, first, last)));
  }

  template <policy Policy, iterator In, iterator Stencil, iterator True, iterator False, class Count,
            class Predicate>
  static void run(Policy policy, In first, In last, Stencil stencil, True out_true, False out_false,
                  Count&& count, Predicate predicate) {
    detail::partition_range(policy, what, first, last, out_true, out_false,
                            detail::rule_for<Policy>(stencil, predicate),
                            detail::result_in(what, count, length(what, first, last)));
  }
};

struct partition_point_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Predicate>
  SURGE_HOST_DEVICE static In run(Policy policy, In first, In last, Predicate predicate) {
    return detail::find_in<false>(policy, "partition_point", first, last, predicate);
  }
};

// Whether an element that passes follows one that fails.
template <class Predicate>
struct out_of_place {
  gives<true, Predicate> passes;

  template <class A, class B>
  SURGE_HOST_DEVICE bool operator()(A& element, B& next) const {
    return !passes(element) && passes(next);
  }
};

template <class Predicate>
inline constexpr bool writes_nothing<out_of_place<Predicate>> = writes_nothing<Predicate>;

struct is_partitioned_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Predicate>
  SURGE_HOST_DEVICE static bool run(Policy policy, In first, In last, Predicate predicate) {
    const index_t pairs = length("is_partitioned", first, last) - 1;
    if (pairs < 1) return true;
    const auto flags =
        detail::flags_of<Policy>(out_of_place<Predicate>{{predicate}}, first, advanced(first, 1));
    return detail::find_flag(policy, "is_partitioned", flags, pairs) == pairs;
  }
};

}  // namespace detail

// partition([policy,] first, last, [stencil,] pred) moves the elements that pass before those that fail,
// keeps the order of both, and gives the first that fails. Its scratch is as large as the range.
SURGE_CONSTANT detail::algorithm<detail::partition_overloads> partition{};
SURGE_CONSTANT detail::algorithm<detail::partition_overloads> stable_partition{};

// partition_copy([policy,] first, last, [stencil,] out_true, out_false, pred) copies them to two outputs, in
// order, and gives their ends. partition_copy_into(..., out_false, count, pred) writes how many pass to
// `count`.
SURGE_CONSTANT detail::algorithm<detail::partition_copy_overloads> partition_copy{};
SURGE_CONSTANT detail::algorithm<detail::partition_copy_overloads> stable_partition_copy{};
inline constexpr detail::algorithm<detail::partition_copy_into_overloads> partition_copy_into{};

// partition_point([policy,] first, last, pred) gives the first element that fails, and is_partitioned(...)
// whether none passes after it.
SURGE_CONSTANT detail::algorithm<detail::partition_point_overloads> partition_point{};
SURGE_CONSTANT detail::algorithm<detail::is_partitioned_overloads> is_partitioned{};

SURGE_NAMESPACE_END
