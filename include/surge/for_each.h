#pragma once

#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Iterators that surge cannot unwrap may still give device_references, where `f` expects plain ones.
template <class F>
struct on_raw_reference {
  F f;

  SURGE_EITHER_SIDE
  template <class Element>
  SURGE_HOST_DEVICE void operator()(Element&& element) {
    f(raw_reference_cast(static_cast<Element&&>(element)));
  }
};

struct for_each_n_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Iterator, class Size, class F>
  SURGE_HOST_DEVICE static Iterator run(Policy policy, Iterator first, Size count, F f) {
    check_elements<Policy, iterator_value_t<Iterator>>();
    using Element = decltype(raw_reference_cast(*unwrap(first)));
    check_functor<F, std::remove_reference_t<Element>>();
    visit_n(policy, "for_each", unwrap(first), count_of(count), on_raw_reference<F>{f});
    return advanced(first, count_of(count));
  }
};

struct for_each_overloads : anywhere<2> {
  using returns_last = void;

  SURGE_EITHER_SIDE
  template <policy Policy, iterator Iterator, class F>
  SURGE_HOST_DEVICE static Iterator run(Policy policy, Iterator first, Iterator last, F f) {
    return for_each_n_overloads::run(policy, first, length("for_each", first, last), f);
  }
};

}  // namespace detail

// for_each([policy,] first, last, f) and for_each_n([policy,] first, count, f) call f once on each element,
// in no set order, and give the end of the range.
SURGE_CONSTANT detail::algorithm<detail::for_each_overloads> for_each{};
SURGE_CONSTANT detail::algorithm<detail::for_each_n_overloads> for_each_n{};

SURGE_NAMESPACE_END
