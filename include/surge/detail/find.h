// The search primitive under any policy.
#pragma once

#include <surge/detail/index_result.h>
#include <surge/detail/predicates.h>
#include <surge/host/select.h>
#include <surge/kernel/find.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Flags>
index_t find_on_device(device_policy policy, const char* what, Flags flags, index_t count,
                       index_result result) {
  if (count == 0 && result.place == nullptr) return 0;
  return detail::index_on_device(policy, what, result, only_reads<Flags>,
                                 [&](auto& call, index_result to) { kernel::find(call, flags, count, to); });
}

// The place of the first true flag of an unwrapped sequence, or `count`. It goes to `result` if that has a
// place.
SURGE_EITHER_SIDE
template <class Policy, class Flags>
SURGE_HOST_DEVICE index_t find_flag([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what,
                                    Flags flags, index_t count, index_result result = {}) {
  if constexpr (uses_kernels<Policy>) {
    return detail::find_on_device(policy, what, flags, count, result);
  } else {
    const index_t found = sequential::find(flags, count);
    result.store(found);
    return found;
  }
}

// The first element for which a predicate gives `Wanted`, or `last`.
SURGE_EITHER_SIDE
template <bool Wanted, class Policy, class In, class Predicate>
SURGE_HOST_DEVICE In find_in(Policy policy, const char* what, In first, In last, Predicate predicate) {
  return advanced(first, detail::find_flag(policy, what, detail::flags_of<Policy, Wanted>(predicate, first),
                                           length(what, first, last)));
}

}  // namespace detail
SURGE_NAMESPACE_END
