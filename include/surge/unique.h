#pragma once

#include <surge/detail/select.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Keeps each element that does not equal the one before it.
template <class In, class Equal>
struct by_change {
  static constexpr bool has_flags = false;
  static constexpr bool has_previous = true;
  gives<false, Equal> differ;
  In previous;  // of the sequential loop

  SURGE_EITHER_SIDE
  template <class Element>
  SURGE_HOST_DEVICE bool next(const In& at, Element& element, index_t i) {
    const bool changes = i == 0 || differ(*previous, element);
    previous = at;
    return changes;
  }
};

SURGE_EITHER_SIDE
template <class In, class Equal>
SURGE_HOST_DEVICE by_change<In, Equal> changes_in(const In& in, Equal equal) {
  return {{equal}, in};
}

SURGE_EITHER_SIDE
template <class Policy, class In, class Out, class Equal>
SURGE_HOST_DEVICE Out unique_range(Policy policy, const char* what, In first, In last, Out out, Equal equal,
                                   index_result result = {}) {
  return detail::select_range(policy, what, first, last, out, detail::changes_in(unwrap(first), equal),
                              result);
}

template <class Key, class Value>
struct keyed {
  Key key;
  Value value;

  struct make {
    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE keyed operator()(const Key& k, const Value& v) const { return {k, v}; }
  };

  template <class Equal>
  struct equal_keys {
    gives<true, Equal> equal;
    SURGE_HOST_DEVICE bool operator()(const keyed& a, const keyed& b) const { return equal(a.key, b.key); }
  };

  template <class Keys, class Values>
  struct store {
    Keys keys;
    Values values;

    SURGE_HOST_DEVICE void operator()(index_t rank, keyed& element) {
      keys(rank, element.key);
      values(rank, element.value);
    }
  };
};

SURGE_EITHER_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
SURGE_HOST_DEVICE pair<KeysOut, ValuesOut> unique_keyed(Policy policy, const char* what, Keys first,
                                                        Keys last, Values values, KeysOut keys_out,
                                                        ValuesOut values_out, Equal equal,
                                                        index_result result = {}) {
  using T = keyed<iterator_value_t<Keys>, iterator_value_t<Values>>;
  check_elements<Policy, iterator_value_t<Keys>, iterator_value_t<Values>>();
  const index_t count = length(what, first, last);
  const auto in = detail::make_mapped<T>(typename T::make{}, unwrap(first), unwrap(values));
  detail::check_output_start(what, in, count, unwrap(keys_out));
  detail::check_output_start(what, in, count, unwrap(values_out));
  auto to_keys = detail::store_to<Policy>(keys_out);
  auto to_values = detail::store_to<Policy>(values_out);
  const index_t kept = detail::select_n<T>(
      policy, what, in, count, detail::changes_in(in, typename T::template equal_keys<Equal>{{equal}}),
      typename T::template store<decltype(to_keys), decltype(to_values)>{to_keys, to_values}, dropped{},
      result);
  return {advanced(keys_out, kept), advanced(values_out, kept)};
}

struct unique_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Iterator, class Equal = are_equal>
  SURGE_HOST_DEVICE static Iterator run(Policy policy, Iterator first, Iterator last, Equal equal = {}) {
    return detail::unique_range(policy, "unique", first, last, first, equal);
  }
};

struct unique_copy_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Equal = are_equal>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, Equal equal = {}) {
    return detail::unique_range(policy, "unique_copy", first, last, out, equal);
  }
};

struct unique_copy_into_overloads : takes<3> {
  template <policy Policy, iterator In, iterator Out, class Count, class Equal = are_equal>
  static void run(Policy policy, In first, In last, Out out, Count&& count, Equal equal = {}) {
    constexpr const char* what = "unique_copy_into";
    detail::unique_range(policy, what, first, last, out, equal,
                         detail::result_in(what, count, length(what, first, last)));
  }
};

struct unique_into_overloads : takes<2> {
  template <policy Policy, iterator Iterator, class Count, class Equal = are_equal>
  static void run(Policy policy, Iterator first, Iterator last, Count&& count, Equal equal = {}) {
    constexpr const char* what = "unique_into";
    detail::unique_range(policy, what, first, last, first, equal,
                         detail::result_in(what, count, length(what, first, last)));
  }
};

struct unique_by_key_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Keys, iterator Values, class Equal = are_equal>
  SURGE_HOST_DEVICE static pair<Keys, Values> run(Policy policy, Keys first, Keys last, Values values,
                                                  Equal equal = {}) {
    return detail::unique_keyed(policy, "unique_by_key", first, last, values, first, values, equal);
  }
};

struct unique_by_key_copy_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Keys, iterator Values, iterator KeysOut, iterator ValuesOut,
            class Equal = are_equal>
  SURGE_HOST_DEVICE static pair<KeysOut, ValuesOut> run(Policy policy, Keys first, Keys last, Values values,
                                                        KeysOut keys_out, ValuesOut values_out,
                                                        Equal equal = {}) {
    return detail::unique_keyed(policy, "unique_by_key_copy", first, last, values, keys_out, values_out,
                                equal);
  }
};

struct unique_by_key_copy_into_overloads : takes<5> {
  template <policy Policy, iterator Keys, iterator Values, iterator KeysOut, iterator ValuesOut, class Count,
            class Equal = are_equal>
  static void run(Policy policy, Keys first, Keys last, Values values, KeysOut keys_out, ValuesOut values_out,
                  Count&& count, Equal equal = {}) {
    constexpr const char* what = "unique_by_key_copy_into";
    detail::unique_keyed(policy, what, first, last, values, keys_out, values_out, equal,
                         detail::result_in(what, count, length(what, first, last)));
  }
};

struct unique_by_key_into_overloads : takes<3> {
  template <policy Policy, iterator Keys, iterator Values, class Count, class Equal = are_equal>
  static void run(Policy policy, Keys first, Keys last, Values values, Count&& count, Equal equal = {}) {
    constexpr const char* what = "unique_by_key_into";
    detail::unique_keyed(policy, what, first, last, values, first, values, equal,
                         detail::result_in(what, count, length(what, first, last)));
  }
};

struct unique_count_overloads : anywhere<> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Equal = are_equal>
  SURGE_HOST_DEVICE static std::ptrdiff_t run(Policy policy, In first, In last, Equal equal = {}) {
    const index_t count = length("unique_count", first, last);
    if (count < 2) return count;
    return 1 + detail::count_flags(policy, "unique_count",
                                   detail::flags_of<Policy, false>(equal, first, advanced(first, 1)),
                                   count - 1);
  }
};

}  // namespace detail

// unique([policy,] first, last [, equal]) keeps the first of each run of equal neighbours, and gives the new
// end. unique_copy([policy,] first, last, out [, equal]) copies them, and unique_count([policy,] first, last
// [, equal]) counts them.
SURGE_CONSTANT detail::algorithm<detail::unique_overloads> unique{};
SURGE_CONSTANT detail::algorithm<detail::unique_copy_overloads> unique_copy{};
SURGE_CONSTANT detail::algorithm<detail::unique_count_overloads> unique_count{};

// unique_by_key([policy,] first, last, values [, equal]) and unique_by_key_copy(..., values, keys_out,
// values_out [, equal]) carry each key's value along, and give the ends of both.
SURGE_CONSTANT detail::algorithm<detail::unique_by_key_overloads> unique_by_key{};
SURGE_CONSTANT detail::algorithm<detail::unique_by_key_copy_overloads> unique_by_key_copy{};

// The _into forms take `count` after the sequences, and write the number kept there.
inline constexpr detail::algorithm<detail::unique_into_overloads> unique_into{};
inline constexpr detail::algorithm<detail::unique_by_key_into_overloads> unique_by_key_into{};
inline constexpr detail::algorithm<detail::unique_copy_into_overloads> unique_copy_into{};
inline constexpr detail::algorithm<detail::unique_by_key_copy_into_overloads> unique_by_key_copy_into{};

SURGE_NAMESPACE_END
