#pragma once

#include <surge/core/ordering.h>
#include <surge/core/partition_point.h>
#include <surge/detail/overlap.h>
#include <surge/detail/predicates.h>
#include <surge/kernel/search.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

enum class bound { lower, upper, present, both };

// One search among `size` elements of an unwrapped sequence.
template <bound Wanted, class Element, class Table, class Compare>
struct sorted_search {
  using result = std::conditional_t<Wanted == bound::both, pair<index_t, index_t>,
                                    std::conditional_t<Wanted == bound::present, bool, index_t>>;

  Table table;
  index_t size;
  gives<true, Compare> compare;

  // The test that elements before the lower or the upper bound pass.
  template <bool Upper, class T>
  struct precedes {
    const gives<true, Compare>& compare;
    const T& value;

    SURGE_HOST_DEVICE bool operator()(const Element& element) const {
      if constexpr (Upper) {
        return !compare(value, element);
      } else {
        return compare(element, value);
      }
    }
  };

  SURGE_EITHER_SIDE
  template <class T, class Leading>
  SURGE_HOST_DEVICE result find(const T& value, Leading leading) const {
    constexpr bool upper = Wanted == bound::upper;
    const index_t place = leading(precedes<upper, T>{compare, value});
    if constexpr (Wanted == bound::both) {
      return {place, leading(precedes<true, T>{compare, value})};
    } else if constexpr (Wanted == bound::present) {
      return place < size && precedes<true, T>{compare, value}(*advanced(table, place));
    } else {
      return place;
    }
  }

  template <class Test>
  struct at_place {
    const Table& table;
    Test test;

    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE bool operator()(index_t i) const { return test(*advanced(table, i)); }
  };

  // `leading` for one thread.
  template <class Test>
  SURGE_HOST_DEVICE index_t operator()(Test test) const {
    return count_leading(size, at_place<Test>{table, test});
  }
};

template <bound Wanted>
struct binary_search_overloads : anywhere<2>, with_long_form<5, 5> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class T, class Compare = less<>>
  SURGE_HOST_DEVICE static auto run([[maybe_unused]] Policy policy, In first, In last, const T& value,
                                    Compare compare = {}) {
    const auto wanted = value_of(value);
    const auto search = search_in<Policy, std::remove_const_t<decltype(wanted)>>(first, last, compare);
    typename decltype(search)::result found{};
    if constexpr (uses_kernels<Policy>) {
      constexpr bool may_watch = only_reads<unwrapped_t<In>> && writes_nothing<Compare>;
      if (search.size > 0) found = by_one_wave(policy, search, wanted, may_watch);
    } else {
      found = search.find(wanted, search);
    }
    if constexpr (Wanted == bound::both) {
      return pair<In, In>(advanced(first, found.first), advanced(first, found.second));
    } else if constexpr (Wanted == bound::present) {
      return found;
    } else {
      return advanced(first, found);
    }
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Values, iterator Out, class Compare = less<>>
  SURGE_HOST_DEVICE static Out run([[maybe_unused]] Policy policy, In first, In last, Values values,
                                   Values values_last, Out out, Compare compare = {})
    requires(Wanted != bound::both)
  {
    const index_t count = length(what, values, values_last);
    auto search = search_in<Policy, iterator_value_t<Values>>(first, last, compare);
    check_overlap<Policy>(what, unwrap(values), unwrap(out), count);
    check_ranges_apart(what, search.table, search.size, unwrap(out), count);
    if constexpr (uses_kernels<Policy>) {
      if (count > 0) by_threads<iterator_value_t<In>>(policy, search, unwrap(values), unwrap(out), count);
    } else {
      auto from = unwrap(values);
      auto to = unwrap(out);
      for (index_t i = 0; i < count; ++i, ++from, ++to)
        assign(*to, search.find(convert<iterator_value_t<Values>>(*from), search));
    }
    return advanced(out, count);
  }

 private:
  static constexpr const char* what = Wanted == bound::lower   ? "lower_bound"
                                      : Wanted == bound::upper ? "upper_bound"
                                      : Wanted == bound::both  ? "equal_range"
                                                               : "binary_search";

  SURGE_EITHER_SIDE
  template <class Policy, class T, class In, class Compare>
  SURGE_HOST_DEVICE static auto search_in(In first, In last, Compare compare) {
    using Element = iterator_value_t<In>;
    check_elements<Policy, Element, T>();
    auto order = comparator_for<std::conditional_t<std::is_same_v<Element, T>, T, anything>>(compare);
    return sorted_search<Wanted, Element, unwrapped_t<In>, decltype(order)>{
        unwrap(first), length(what, first, last), {order}};
  }

  template <class Element, class Search, class Values, class Out>
  static void by_threads(device_policy policy, const Search& search, Values values, Out out, index_t count) {
    on_device(policy, what,
              [&](auto& call) { kernel::search_each<Element>(call, search, values, out, count); });
  }

  template <class Search, class T>
  static auto by_one_wave(device_policy policy, const Search& search, const T& value, bool may_watch) {
    typename Search::result found{};
    on_device(policy, what, [&](auto& call) {
      const backend::board slot = call.template result_board<typename Search::result>();
      call.launch(1, kernel::search_block<Search, T>{search, value, slot});
      call.receive(slot, found, may_watch);
    });
    return found;
  }
};

}  // namespace detail

// In a sorted range, lower_bound([policy,] first, last, value [, compare]) gives the first element that is
// not before the value, upper_bound the first that is after it, equal_range both, and binary_search whether
// they differ.
//
// With (first, last, values_first, values_last, out [, compare]), all but equal_range search for each of many
// values, write indices or bools, and give the end of the output.
SURGE_CONSTANT detail::algorithm<detail::binary_search_overloads<detail::bound::lower>> lower_bound{};
SURGE_CONSTANT detail::algorithm<detail::binary_search_overloads<detail::bound::upper>> upper_bound{};
SURGE_CONSTANT detail::algorithm<detail::binary_search_overloads<detail::bound::both>> equal_range{};
SURGE_CONSTANT detail::algorithm<detail::binary_search_overloads<detail::bound::present>> binary_search{};

SURGE_NAMESPACE_END
