// The search primitive under any policy.
#pragma once

#include <surge/detail/index_result.h>
#include <surge/detail/predicates.h>
#include <surge/host/select.h>
#include <surge/kernel/find.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The place of the first true flag of an unwrapped sequence, or `count`. It goes to `result` if that has a
// place.
template <class Policy, class Flags>
index_t find_flag(Policy policy, const char* what, Flags flags, index_t count, index_result result = {}) {
  index_t found = 0;
  if constexpr (uses_kernels<Policy>) {
    if (count == 0 && result.place == nullptr) return 0;
    on_device(policy, what, [&](auto& call) {
      found = detail::with_result(call, result, only_reads<Flags>,
                                  [&](index_result to) { kernel::find(call, flags, count, to); });
    });
  } else {
    found = sequential::find(flags, count);
    result.store(found);
  }
  return found;
}

// The first element for which a predicate gives `Wanted`, or `last`.
template <bool Wanted, class Policy, class In, class Predicate>
In find_in(Policy policy, const char* what, In first, In last, Predicate predicate) {
  return advanced(first, detail::find_flag(policy, what, detail::flags_of<Policy, Wanted>(predicate, first),
                                           length(what, first, last)));
}

}  // namespace detail
SURGE_NAMESPACE_END
