// Element-wise writes that depend on a stencil.
#pragma once

#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// A sequence whose elements are the places of another, so that nothing is read or written until it is wanted.
template <class Sequence>
struct places {
  Sequence at;

  SURGE_HOST_DEVICE Sequence& operator*() const { return const_cast<Sequence&>(at); }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE places operator+(index_t n) const { return {at + n}; }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE places& operator++() {
    ++at;
    return *this;
  }
};

template <class Predicate>
struct assign_if {
  Predicate predicate;

  SURGE_EITHER_SIDE
  template <class Flag, class In, class Out>
  SURGE_HOST_DEVICE int operator()(Flag&& flag, In& in, Out& out) {
    if (predicate(flag)) assign(*out, *in);
    return 0;
  }
};

// out[i] = in[i] where predicate(stencil[i]); `in` is unwrapped. Gives the end of the output.
SURGE_EITHER_SIDE
template <class Policy, class In, class Stencil, class Out, class Predicate>
SURGE_HOST_DEVICE Out map_if_n(Policy policy, const char* what, In in, index_t count, Stencil stencil,
                               Out out, Predicate predicate) {
  check_elements<Policy, iterator_value_t<Stencil>>();
  check_functor<Predicate, iterator_value_t<Stencil>>();
  check_overlap<Policy>(what, in, unwrap(out), count);
  check_overlap<Policy>(what, unwrap(stencil), unwrap(out), count);
  visit_n(policy, what,
          make_mapped<int>(assign_if<Predicate>{predicate}, unwrap(stencil), places<In>{in},
                           places<unwrapped_t<Out>>{unwrap(out)}),
          count, identity<>{});
  return advanced(out, count);
}

}  // namespace detail
SURGE_NAMESPACE_END
