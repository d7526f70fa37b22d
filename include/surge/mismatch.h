#pragma once

#include <surge/detail/find.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

SURGE_EITHER_SIDE
template <class Policy, class A, class B, class Equal>
SURGE_HOST_DEVICE index_t first_difference(Policy policy, const char* what, A a, B b, index_t count,
                                           Equal equal) {
  return detail::find_flag(policy, what, detail::flags_of<Policy, false>(equal, a, b), count);
}

struct mismatch_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, class Equal = are_equal>
    requires(!iterator<Equal>)
  SURGE_HOST_DEVICE static pair<A, B> run(Policy policy, A first, A last, B other, Equal equal = {}) {
    const index_t same =
        detail::first_difference(policy, "mismatch", first, other, length("mismatch", first, last), equal);
    return {advanced(first, same), advanced(other, same)};
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, class Equal = are_equal>
  SURGE_HOST_DEVICE static pair<A, B> run(Policy policy, A first, A last, B other, B other_last,
                                          Equal equal = {}) {
    const index_t count =
        backend::least(length("mismatch", first, last), length("mismatch", other, other_last));
    return run(policy, first, advanced(first, count), other, equal);
  }
};

}  // namespace detail

// mismatch([policy,] first, last, other [, other_last] [, equal]) gives the first pair of elements that
// differ, or the places where the shorter range ends.
SURGE_CONSTANT detail::algorithm<detail::mismatch_overloads> mismatch{};

SURGE_NAMESPACE_END
