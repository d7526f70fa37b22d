// The select primitive under any policy. A selection has an unwrapped sequence of elements, a rule that says
// which to keep, and functions store(rank, element) for those that are kept and those that are not.
//
// A rule serves kernels through over(), which gives a tile's flags, and the sequential loop through next().
#pragma once

#include <surge/detail/index_result.h>
#include <surge/detail/predicates.h>
#include <surge/host/select.h>
#include <surge/kernel/select.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using kernel::dropped;

// Keeps the elements whose flag, in an unwrapped sequence of its own, is true.
template <class Flags>
struct by_flags {
  static constexpr bool has_flags = true;
  Flags flags;

  template <class In, class Elements>
  SURGE_DEVICE Flags over(const In& /*in*/, const Elements& /*elements*/, index_t first) const {
    return flags + first;
  }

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

  template <class In, class Elements>
  SURGE_DEVICE auto over(const In& /*in*/, const Elements& elements, index_t /*first*/) const {
    return detail::make_mapped<bool>(test, elements);
  }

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

// Selects among elements of type T as part of a device call. Unless `result` has a place for the number kept,
// it waits for that number and gives it.
template <class T, bool Held, class In, class Keep, class Store, class StoreRest>
index_t select_and_wait(auto& call, In in, index_t count, Keep keep, Store store, StoreRest store_rest,
                        index_result result = {}) {
  return detail::with_result(call, result, false, [&](index_result to) {
    kernel::select<T, Held>(call, in, count, keep, store, store_rest, to);
  });
}

template <class T, bool Held, class In, class... Rest>
index_t select_on_device(device_policy policy, const char* what, In in, index_t count, const Rest&... rest) {
  index_t kept = 0;
  on_device(policy, what,
            [&](auto& call) { kept = detail::select_and_wait<T, Held>(call, in, count, rest...); });
  return kept;
}

// The same as a call of its own. The stores may overwrite the flags up to that of the element being stored,
// and if `InPlace` the elements too.
SURGE_EITHER_SIDE
template <class T, bool InPlace = true, class Policy, class In, class Keep, class Store,
          class StoreRest = dropped>
SURGE_HOST_DEVICE index_t select_n([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what, In in,
                                   index_t count, Keep keep, Store store, StoreRest store_rest = {},
                                   index_result result = {}) {
  check_elements<Policy, T>();
  if constexpr (uses_kernels<Policy>) {
    if (count == 0 && result.place == nullptr) return 0;
    constexpr bool held = InPlace && !is_counted<In>;
    return detail::select_on_device<T, held>(policy, what, in, count, keep, store, store_rest, result);
  } else {
    const index_t kept = sequential::select(in, count, keep, store, store_rest);
    result.store(kept);
    return kept;
  }
}

// Calls store(rank, i) for each i below `count` for which keep(i) is true, and gives their number.
template <class Policy, class Keep, class Store>
index_t select_indices(Policy policy, const char* what, index_t count, Keep keep, Store store) {
  return detail::select_n<index_t>(policy, what, counting_iterator<index_t>(0), count,
                                   by_element<Keep>{{keep}}, store);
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
