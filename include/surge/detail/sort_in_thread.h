// The part of sort.h that sorts under `seq`.
#pragma once

#include <surge/core/ordering.h>
#include <surge/detail/predicates.h>
#include <surge/host/in_place.h>
#include <surge/iterator/zip_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Compare>
struct by_first {
  gives<true, Compare> compare;

  template <class Pair>
  SURGE_HOST_DEVICE bool operator()(const Pair& a, const Pair& b) const {
    return compare(get<0>(a), get<0>(b));
  }
};

// On the host, `seq` takes the host policy's faster sort, which allocates. A comparator that is made for
// kernels alone is wrapped, so that the host may name it.
template <class OnHost>
struct sorts_in_thread : anywhere<> {
  SURGE_EITHER_SIDE
  template <iterator Keys, class Compare = less<>>
    requires(!iterator<Compare>)
  SURGE_HOST_DEVICE static void run(seq_policy /*policy*/, Keys first, Keys last, Compare compare = {}) {
    SURGE_BY_SIDE(
        in_place(first, length("sort", first, last), comparator_for<iterator_value_t<Keys>>(compare)),
        OnHost::run(host_policy{}, first, last, for_host<Keys>(compare)));
  }

  SURGE_EITHER_SIDE
  template <iterator Keys, iterator Values, class Compare = less<>>
  SURGE_HOST_DEVICE static void run(seq_policy /*policy*/, Keys first, Keys last, Values values,
                                    Compare compare = {}) {
    [[maybe_unused]] const auto order = comparator_for<iterator_value_t<Keys>>(compare);
    SURGE_BY_SIDE(in_place(surge::make_zip_iterator(first, values), length("sort_by_key", first, last),
                           by_first<std::remove_const_t<decltype(order)>>{{order}}),
                  OnHost::run(host_policy{}, first, last, values, for_host<Keys>(compare)));
  }

 private:
  SURGE_EITHER_SIDE
  template <class Iterator, class Compare>
  SURGE_HOST_DEVICE static void in_place(Iterator first, index_t count, Compare compare) {
    sequential::sort_in_place<iterator_value_t<Iterator>>(unwrap(first), count, compare);
  }

  template <class Keys, class Compare>
  static auto for_host(Compare compare) {
    if constexpr (natural_order<Compare, iterator_value_t<Keys>>) {
      return compare;
    } else {
      return gives<true, Compare>{compare};
    }
  }
};

struct sort_overloads;
struct sort_by_key_overloads;

template <class Overloads>
  requires(std::is_same_v<Overloads, sort_overloads> || std::is_same_v<Overloads, sort_by_key_overloads>)
struct in_thread<Overloads> : sorts_in_thread<Overloads> {};

}  // namespace detail
SURGE_NAMESPACE_END
