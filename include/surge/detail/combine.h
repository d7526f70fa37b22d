// Merges and set operations under any policy.
#pragma once

#include <surge/core/ordering.h>
#include <surge/detail/index_result.h>
#include <surge/kernel/combine.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using kernel::merge_rule, kernel::set_rule;

SURGE_EITHER_SIDE
template <class Keys, class Values = no_values>
SURGE_HOST_DEVICE auto side_of(Keys keys, index_t size, Values values = {}) {
  return kernel::side<unwrapped_t<Keys>, unwrapped_t<Values>>{unwrap(keys), unwrap(values), size};
}

SURGE_EITHER_SIDE
template <class Side>
SURGE_HOST_DEVICE void step_over(Side& side) {
  ++side.keys;
  if constexpr (has_values<decltype(side.values)>) ++side.values;
  --side.size;
}

// Gives how many elements were written.
SURGE_EITHER_SIDE
template <class Key, class A, class B, class Out, class Rule, class Compare>
SURGE_HOST_DEVICE index_t combine_in_turn(A a, B b, Out out, [[maybe_unused]] Rule rule, Compare compare) {
  index_t kept = 0;
  while (a.size > 0 || b.size > 0) {
    bool takes_a = a.size > 0;
    bool takes_b = b.size > 0;
    if (takes_a && takes_b) {
      const Key& from_a = *a.keys;
      const Key& from_b = *b.keys;
      takes_a = !compare(from_b, from_a);
      takes_b = !takes_a || (std::is_same_v<Rule, set_rule> && !compare(from_a, from_b));
    }
    bool keeps = true;
    if constexpr (std::is_same_v<Rule, set_rule>)
      keeps = !takes_b ? rule.only_in_a : !takes_a ? rule.only_in_b : rule.in_both;
    if (keeps) {
      takes_a ? assign(*out.keys, *a.keys) : assign(*out.keys, *b.keys);
      if constexpr (has_values<decltype(out.values)>)
        takes_a ? assign(*out.values, *a.values) : assign(*out.values, *b.values);
      step_over(out);
      ++kept;
    }
    if (takes_a) step_over(a);
    if (takes_b) step_over(b);
  }
  return kept;
}

template <class Key, class Value, class A, class B, class Out, class Rule, class Compare>
index_t combine_on_device(device_policy policy, const char* what, A a, B b, Out out, Rule rule,
                          Compare compare) {
  index_t kept = a.size + b.size;
  if (kept == 0) return 0;
  const auto work = [&](auto& call, index_result result = {}) {
    kernel::combine_sorted<Key, Value>(call, a, b, out, rule, compare, result);
  };
  if constexpr (std::is_same_v<Rule, set_rule>) {
    return detail::index_on_device(policy, what, {}, false, work);
  } else {
    on_device(policy, what, work);
    return kept;
  }
}

// `out.size` is how many elements are sure to be written. Gives how many were.
SURGE_EITHER_SIDE
template <class KeyA, class KeyB, class Value, class Policy, class A, class B, class Out, class Rule,
          class Compare>
SURGE_HOST_DEVICE index_t combine_sides([[maybe_unused]] Policy policy, const char* what, A a, B b, Out out,
                                        Rule rule, Compare compare) {
  using Key = std::common_type_t<KeyA, KeyB>;
  check_elements<Policy, Key>();
  check_functor<Compare, Key, Key>();
  // As in the standard library, one thread can write over what it has read.
  const index_t apart = std::is_same_v<Policy, device_policy> ? out.size : 0;
  check_ranges_apart(what, a.keys, a.size, out.keys, apart);
  check_ranges_apart(what, b.keys, b.size, out.keys, apart);
  check_ranges_apart(what, a.values, a.size, out.values, apart);
  check_ranges_apart(what, b.values, b.size, out.values, apart);
  if constexpr (uses_kernels<Policy>) {
    return combine_on_device<Key, Value>(policy, what, a, b, out, rule, comparator_for<Key>(compare));
  } else {
    return combine_in_turn<Key>(a, b, out, rule, comparator_for<Key>(compare));
  }
}

// Kind has the call's name and its rule.
template <class Kind>
struct combine_overloads : anywhere<5> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, iterator Out, class Compare = less<>>
  SURGE_HOST_DEVICE static Out run(Policy policy, A a, A a_last, B b, B b_last, Out out,
                                   Compare compare = {}) {
    constexpr const char* what = Kind::name;
    const index_t a_size = length(what, a, a_last);
    const index_t b_size = length(what, b, b_last);
    return advanced(out, combine_sides<iterator_value_t<A>, iterator_value_t<B>, no_values>(
                             policy, what, side_of(a, a_size), side_of(b, b_size),
                             side_of(out, Kind::fewest(a_size, b_size)), Kind::rule(), compare));
  }
};

template <class Kind>
struct combine_by_key_overloads : anywhere<8> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator A, iterator B, iterator ValuesA, iterator ValuesB, iterator KeysOut,
            iterator ValuesOut, class Compare = less<>>
  SURGE_HOST_DEVICE static pair<KeysOut, ValuesOut> run(Policy policy, A a, A a_last, B b, B b_last,
                                                        ValuesA a_values, ValuesB b_values, KeysOut keys_out,
                                                        ValuesOut values_out, Compare compare = {}) {
    constexpr const char* what = Kind::name;
    using Value = std::common_type_t<iterator_value_t<ValuesA>, iterator_value_t<ValuesB>>;
    const index_t a_size = length(what, a, a_last);
    const index_t b_size = length(what, b, b_last);
    const index_t kept = combine_sides<iterator_value_t<A>, iterator_value_t<B>, Value>(
        policy, what, side_of(a, a_size, a_values), side_of(b, b_size, b_values),
        side_of(keys_out, Kind::fewest(a_size, b_size), values_out), Kind::rule(), compare);
    return {advanced(keys_out, kept), advanced(values_out, kept)};
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
