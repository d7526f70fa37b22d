#pragma once

#include <vector>

#include <surge/detail/find.h>
#include <surge/detail/select.h>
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
      on_device(policy, what, [&](auto& call) {
        kept = detail::with_result(call, {}, false, [&](index_result result) {
          kernel::partition<T>(call, unwrap(first), count, keep, result);
        });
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

template <class Policy, class In, class True, class False, class Keep>
std::pair<True, False> partition_range(Policy policy, const char* what, In first, In last, True out_true,
                                       False out_false, Keep keep, index_result result = {}) {
  const index_t count = length(what, first, last);
  detail::check_selection(what, first, count, keep, out_true);
  detail::check_selection(what, first, count, keep, out_false);
  const index_t kept = detail::select_n<iterator_value_t<In>>(policy, what, unwrap(first), count, keep,
                                                              detail::store_to<Policy>(out_true),
                                                              detail::store_to<Policy>(out_false), result);
  return {advanced(out_true, kept), advanced(out_false, count - kept)};
}

struct partition_copy_overloads {
  static constexpr const char* what = "partition_copy";

  template <policy Policy, iterator In, iterator True, iterator False, class Predicate>
  static std::pair<True, False> run(Policy policy, In first, In last, True out_true, False out_false,
                                    Predicate predicate) {
    return detail::partition_range(policy, what, first, last, out_true, out_false,
                                   detail::rule_for<Policy>(predicate));
  }

  template <policy Policy, iterator In, iterator Stencil, iterator True, iterator False, class Predicate>
  static std::pair<True, False> run(Policy policy, In first, In last, Stencil stencil, True out_true,
                                    False out_false, Predicate predicate) {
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

struct partition_point_overloads {
  template <policy Policy, iterator In, class Predicate>
  static In run(Policy policy, In first, In last, Predicate predicate) {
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

struct is_partitioned_overloads {
  template <policy Policy, iterator In, class Predicate>
  static bool run(Policy policy, In first, In last, Predicate predicate) {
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
inline constexpr detail::algorithm<detail::partition_overloads> partition{};
inline constexpr detail::algorithm<detail::partition_overloads> stable_partition{};

// partition_copy([policy,] first, last, [stencil,] out_true, out_false, pred) copies them to two outputs, in
// order, and gives their ends. partition_copy_into(..., out_false, count, pred) writes how many pass to
// `count`.
inline constexpr detail::algorithm<detail::partition_copy_overloads> partition_copy{};
inline constexpr detail::algorithm<detail::partition_copy_overloads> stable_partition_copy{};
inline constexpr detail::algorithm<detail::partition_copy_into_overloads> partition_copy_into{};

// partition_point([policy,] first, last, pred) gives the first element that fails, and is_partitioned(...)
// whether none passes after it.
inline constexpr detail::algorithm<detail::partition_point_overloads> partition_point{};
inline constexpr detail::algorithm<detail::is_partitioned_overloads> is_partitioned{};

SURGE_NAMESPACE_END
