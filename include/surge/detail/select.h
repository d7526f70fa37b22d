// The select primitive under any policy. A selection has an unwrapped sequence of elements, a rule that says
// which to keep, and functions store(rank, element) for those that are kept and those that are not.
//
// kernel/select.h says how kernels read a rule; the sequential loop calls its next().
#pragma once

#include <surge/detail/index_result.h>
#include <surge/detail/predicates.h>
#include <surge/host/select.h>
#include <surge/kernel/select.h>
#include <surge/kernel/select_flagged.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using kernel::dropped;

// Keeps the elements whose flag, in an unwrapped sequence of its own, is true.
template <class Flags>
struct by_flags {
  static constexpr bool has_flags = true;
  Flags flags;

  SURGE_EITHER_SIDE
  template <class In, class T>
  SURGE_HOST_DEVICE bool next(const In& /*at*/, T& /*element*/, index_t /*i*/) {
    const bool flag = convert<bool>(*flags);
    ++flags;
    return flag;
  }
};

// Keeps the elements for which the predicate gives `Wanted`.
template <class Predicate, bool Wanted = true>
struct by_element {
  static constexpr bool has_flags = false;
  gives<Wanted, Predicate> test;

  template <class In, class T>
  SURGE_HOST_DEVICE bool next(const In& /*at*/, T& element, index_t /*i*/) const {
    return test(element);
  }
};

// The rule for the last arguments of Thrust's calls: `predicate`, or `stencil, predicate`.
SURGE_EITHER_SIDE
template <class Policy, bool Wanted = true, class Predicate>
SURGE_HOST_DEVICE by_element<Predicate, Wanted> rule_for(Predicate predicate) {
  return {{predicate}};
}
SURGE_EITHER_SIDE
template <class Policy, bool Wanted = true, iterator Stencil, class Predicate>
SURGE_HOST_DEVICE auto rule_for(Stencil stencil, Predicate predicate) {
  auto flags = detail::flags_of<Policy, Wanted>(predicate, stencil);
  return by_flags<decltype(flags)>{flags};
}

// Without kernels ranks come in order, so any output iterator will do.
template <class Out>
struct stores_in_turn {
  Out out;

  SURGE_EITHER_SIDE
  template <class T>
  SURGE_HOST_DEVICE void operator()(index_t /*rank*/, T& element) {
    assign(*out, element);
    ++out;
  }
};

// The store that writes to an iterator.
SURGE_EITHER_SIDE
template <class Policy, class Out>
SURGE_HOST_DEVICE auto store_to(const Out& out) {
  using To = decltype(unwrap(out));
  return std::conditional_t<uses_kernels<Policy>, kernel::stores_at<To>, stores_in_turn<To>>{unwrap(out)};
}

template <class In>
inline constexpr bool is_counted = false;
template <class T, class System>
inline constexpr bool is_counted<counting_iterator<T, System>> = true;

// Elements that no store can reach need not be held while their flags are counted.
template <class T, bool InPlace, class In, class Keep, class Store, class StoreRest>
index_t select_on_device(device_policy policy, const char* what, In in, index_t count, Keep keep, Store store,
                         [[maybe_unused]] StoreRest store_rest, index_result result) {
  return detail::index_on_device(policy, what, result, false, [&](auto& call, index_result to) {
    if constexpr (Keep::has_flags && std::is_same_v<StoreRest, dropped> && (!InPlace || is_counted<In>)) {
      kernel::select_flagged<T>(call, in, count, keep.flags, store, to);
    } else {
      kernel::select<T>(call, in, count, keep, store, store_rest, to);
    }
  });
}

// Selects among elements of type T, and gives the number kept unless `result` has a place for it. The stores
// may overwrite the flags up to that of the element being stored, and if `InPlace` the elements too.
SURGE_EITHER_SIDE
template <class T, bool InPlace = true, class Policy, class In, class Keep, class Store,
          class StoreRest = dropped>
SURGE_HOST_DEVICE index_t select_n([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what, In in,
                                   index_t count, Keep keep, Store store, StoreRest store_rest = {},
                                   index_result result = {}) {
  check_elements<Policy, T>();
  if constexpr (uses_kernels<Policy>) {
    if (count == 0 && result.place == nullptr) return 0;
    return detail::select_on_device<T, InPlace>(policy, what, in, count, keep, store, store_rest, result);
  } else {
    const index_t kept = sequential::select(in, count, keep, store, store_rest);
    result.store(kept);
    return kept;
  }
}

SURGE_EITHER_SIDE
template <class In, class Keep, class Out>
SURGE_HOST_DEVICE void check_selection(const char* what, const In& in, index_t count, const Keep& keep,
                                       const Out& out) {
  detail::check_output_start(what, unwrap(in), count, unwrap(out));
  if constexpr (Keep::has_flags) detail::check_output_start(what, keep.flags, count, unwrap(out));
}

// Copies the elements that a rule keeps, and gives the end of the output.
SURGE_EITHER_SIDE
template <class Policy, class In, class Out, class Keep>
SURGE_HOST_DEVICE Out select_range(Policy policy, const char* what, In first, In last, Out out, Keep keep,
                                   index_result result = {}) {
  const index_t count = length(what, first, last);
  detail::check_selection(what, first, count, keep, out);
  return advanced(out,
                  detail::select_n<iterator_value_t<In>>(policy, what, unwrap(first), count, keep,
                                                         detail::store_to<Policy>(out), dropped{}, result));
}

}  // namespace detail
SURGE_NAMESPACE_END
