// The order of keys in sorts. Under `less` and `greater`, numbers have every NaN above them and -0 equal to
// +0, and pairs and tuples of numbers go by their first member that differs in that sense.
#pragma once

#include <cstring>
#include <tuple>

#include <surge/backend/device.h>
#include <surge/core/operators.h>
#include <surge/core/tuple.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The bits in a key that is made of numbers alone, and otherwise 0.
template <class Key>
inline constexpr int number_bits = number<Key> ? 8 * static_cast<int>(sizeof(Key)) : 0;
template <>
inline constexpr int number_bits<long double> = 1024;  // too many for a rank
template <class... Members>
inline constexpr int number_bits<tuple<Members...>> =
    ((number_bits<Members> > 0) && ...) ? (number_bits<Members> + ... + 0) : 0;
template <class... Members>
inline constexpr int number_bits<std::tuple<Members...>> = number_bits<tuple<Members...>>;
template <class First, class Second>
inline constexpr int number_bits<pair<First, Second>> = number_bits<tuple<First, Second>>;
template <class First, class Second>
inline constexpr int number_bits<std::pair<First, Second>> = number_bits<tuple<First, Second>>;

template <class Compare, class Key>
concept natural_order = number_bits<Key> > 0 &&
                        (std::is_same_v<Compare, less<>> || std::is_same_v<Compare, less<Key>> ||
                         std::is_same_v<Compare, greater<>> || std::is_same_v<Compare, greater<Key>>);

template <class Compare, class Key>
concept has_ranks = natural_order<Compare, Key> && number_bits<Key> <= 128;

template <int Bits>
using word_of = std::conditional_t<Bits <= 32, unsigned,
                                   std::conditional_t<Bits <= 64, backend::word64, backend::word128>>;

// An order gives each key a code, and compares codes. Here the code is the key's rank: an unsigned integer
// that ascends in the order of the sort, and is equal for equal keys.
template <class Key>
class rank_order {
 public:
  static constexpr bool by_ranks = true;
  static constexpr int bits = number_bits<Key>;
  using code = word_of<bits>;

  SURGE_HOST_DEVICE explicit rank_order(bool descending) : flip_(descending ? all_ones : 0) {}

  SURGE_HOST_DEVICE bool descends() const { return flip_ != 0; }
  SURGE_HOST_DEVICE static bool before(code a, code b) { return a < b; }

  SURGE_HOST_DEVICE code operator()(const Key& key) const {
    if constexpr (floating<Key>) {
      const code image = canonical_bits(key);
      return image ^ (((0 - (image >> (bits - 1))) & all_ones) | sign) ^ flip_;
    } else if constexpr (number<Key>) {
      return bits_of(key) ^ (std::is_signed_v<Key> ? sign : 0) ^ flip_;
    } else {
      return of_members(key, std::make_index_sequence<std::tuple_size_v<Key>>{}) ^ flip_;
    }
  }

  // For numbers: a key of this rank, and whether it would have the bits of `key`.
  SURGE_HOST_DEVICE Key key_of(code rank) const {
    rank ^= flip_;
    if constexpr (floating<Key>) {
      rank ^= ((rank >> (bits - 1)) - 1) | sign;
    } else if constexpr (std::is_signed_v<Key>) {
      rank ^= sign;
    }
    Key key;
    memcpy(static_cast<void*>(&key), &rank, sizeof(Key));
    return key;
  }
  SURGE_HOST_DEVICE static bool rank_tells(const Key& key) {
    if constexpr (floating<Key>) return canonical_bits(key) == bits_of(key);
    return true;
  }

 private:
  static constexpr code sign = code{1} << (bits - 1);
  static constexpr code all_ones = sign - 1 + sign;
  static constexpr int fraction_bits = bits == 64 ? 52 : bits == 32 ? 23 : backend::is_half<Key> ? 10 : 7;
  static constexpr code infinity = (sign - 1) >> fraction_bits << fraction_bits;

  SURGE_HOST_DEVICE static code bits_of(const Key& key) {
    std::conditional_t<bits == 8, std::uint8_t, std::conditional_t<bits == 16, std::uint16_t, code>> image;
    memcpy(&image, static_cast<const void*>(&key), sizeof(image));
    return image;
  }

  // Both zeros become +0, and every NaN the largest.
  SURGE_HOST_DEVICE static code canonical_bits(const Key& key) {
#ifdef SURGE_CANONICAL_FLOAT
    if constexpr (std::is_same_v<Key, float>) return bits_of(backend::canonical_float(key));
#endif
    const code magnitude = bits_of(key) & ~sign;
    return magnitude > infinity ? sign - 1 : magnitude == 0 ? 0 : bits_of(key);
  }

  template <std::size_t... M>
  SURGE_HOST_DEVICE static code of_members(const Key& key, std::index_sequence<M...> /*members*/) {
    code rank = 0;
    ((rank = rank << (number_bits<std::tuple_element_t<M, Key>> - 1) << 1 |
             rank_order<std::tuple_element_t<M, Key>>(false)(get<M>(key))),
     ...);
    return rank;
  }

  code flip_;
};

// The order of any comparator, in which a key is its own code.
template <class Key, class Compare>
struct compared_order {
  static constexpr bool by_ranks = false;
  using code = Key;

  mutable Compare compare;

  SURGE_DEVICE const Key& operator()(const Key& key) const { return key; }
  SURGE_DEVICE bool before(const Key& a, const Key& b) const {
    // AMD's sorts read their arguments in place, where a comparator must not change itself.
    std::conditional_t<SURGE_BACKEND_AMD, Compare, Compare&> own = compare;
    return static_cast<bool>(own(a, b));
  }
};

// The natural order as a comparator.
template <class Key, bool Descending>
struct number_order {
  SURGE_HOST_DEVICE bool operator()(const Key& first, const Key& second) const {
    return Descending ? below(second, first) : below(first, second);
  }

 private:
  template <std::size_t Member = 0, class T>
  SURGE_HOST_DEVICE static bool below(const T& first, const T& second) {
    if constexpr (number<T>) {
      const auto a = convert<widened<T>>(first);
      const auto b = convert<widened<T>>(second);
      return a < b || (is_nan(b) && !is_nan(a));
    } else if constexpr (Member == std::tuple_size_v<T>) {
      return false;
    } else {
      return below(get<Member>(first), get<Member>(second)) ||
             (!below(get<Member>(second), get<Member>(first)) && below<Member + 1>(first, second));
    }
  }
};

template <class Key, class Compare>
SURGE_HOST_DEVICE auto comparator_for(Compare compare) {
  if constexpr (natural_order<Compare, Key>) {
    return number_order<Key, is_a<Compare, greater>>{};
  } else {
    return compare;
  }
}

template <class Key, class Compare>
auto order_for(Compare compare) {
  if constexpr (has_ranks<Compare, Key>) {
    return rank_order<Key>(is_a<Compare, greater>);
  } else {
    return compared_order<Key, decltype(comparator_for<Key>(compare))>{comparator_for<Key>(compare)};
  }
}

// Stands for the values of a sort that has none.
struct no_values {};

template <class Values>
inline constexpr bool has_values = !std::is_same_v<Values, no_values>;

}  // namespace detail
SURGE_NAMESPACE_END
