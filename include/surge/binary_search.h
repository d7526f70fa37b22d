#pragma once

#include <surge/detail/map_if.h>
#include <surge/detail/ordering.h>
#include <surge/detail/partition_point.h>
#include <surge/detail/predicates.h>
#include <surge/kernel/wave_search.h>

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
    const sorted_search& search;
    const T& value;

    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE bool operator()(index_t i) const {
      const Element& element = *advanced(search.table, i);
      if constexpr (Upper) {
        return !search.compare(value, element);
      } else {
        return search.compare(element, value);
      }
    }
  };

  SURGE_EITHER_SIDE
  template <class T, class Count>
  SURGE_HOST_DEVICE result find(const T& value, Count leading) const {
    const index_t place = leading(size, precedes < Wanted == bound::upper, T > {*this, value});
    if constexpr (Wanted == bound::both) {
      return {place, leading(size, precedes<true, T>{*this, value})};
    } else if constexpr (Wanted == bound::present) {
      return place < size && precedes<true, T>{*this, value}(place);
    } else {
      return place;
    }
  }

  struct alone {
    template <class Test>
    SURGE_HOST_DEVICE index_t operator()(index_t count, Test test) const {
      return count_leading(count, test);
    }
  };

  template <class T>
  SURGE_HOST_DEVICE result operator()(const T& value) const {
    return find(value, alone{});
  }
};

template <class Search, class T>
struct search_block {
  static constexpr backend::launch_shape shape = backend::shape_of(64);

  Search search;
  T value;
  backend::board result;

  struct by_wave {
    template <class Test>
    SURGE_DEVICE index_t operator()(index_t count, Test test) const {
      return kernel::wave_count_leading(count, test);
    }
  };

  SURGE_DEVICE void operator()(index_t /*block*/) const {
    if (backend::wave_index() > 0) return;
    const auto found = search.find(value, by_wave{});
    if (backend::thread_index() == 0) result.post_to_host(found);
  }
};

template <class Search>
struct store_search {
  Search search;

  SURGE_EITHER_SIDE
  template <class T, class Out>
  SURGE_HOST_DEVICE int operator()(const T& value, Out& out) const {
    assign(*out, search(value));
    return 0;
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
      if (search.size > 0)
        found =
            by_one_wave < only_reads<unwrapped_t<In>> && writes_nothing < Compare >> (policy, search, wanted);
    } else {
      found = search(wanted);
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
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Values values, Values values_last,
                                   Out out, Compare compare = {})
    requires(Wanted != bound::both)
  {
    const index_t count = length(what, values, values_last);
    auto search = search_in<Policy, iterator_value_t<Values>>(first, last, compare);
    check_overlap<Policy>(what, unwrap(values), unwrap(out), count);
    check_ranges_apart(what, search.table, search.size, unwrap(out), count);
    // A search is slow, so each has a thread of its own.
    visit_n(policy, what,
            make_mapped<int>(store_search<decltype(search)>{search}, unwrap(values),
                             places<unwrapped_t<Out>>{unwrap(out)}),
            count, identity<>{});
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

  template <bool MayWatch, class Search, class T>
  static auto by_one_wave(device_policy policy, const Search& search, const T& value) {
    typename Search::result found{};
    on_device(policy, what, [&](auto& call) {
      const backend::board slot = call.template result_board<typename Search::result>();
      call.launch(1, search_block<Search, T>{search, value, slot});
      call.receive(slot, found, MayWatch);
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
