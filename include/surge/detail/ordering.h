// The order of numbers in sorts: every NaN above all numbers, and -0 equal to +0.
#pragma once

#include <cstring>

#include <surge/detail/operators.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Key>
concept radix_key = number<Key> && sizeof(Key) <= 8 && !std::is_same_v<Key, long double>;

template <std::size_t Bytes>
using unsigned_of =
    std::conditional_t<Bytes == 1, std::uint8_t,
                       std::conditional_t<Bytes == 2, std::uint16_t,
                                          std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

// Maps a key to an unsigned integer that ascends in the order of the sort. Equal keys get equal ranks.
template <radix_key Key>
struct radix_order {
  using rank_type = unsigned_of<sizeof(Key)>;
  static constexpr int bits = 8 * sizeof(Key);

  explicit radix_order(bool descending) : flip_(descending ? all_ones : 0) {}

  SURGE_HOST_DEVICE rank_type operator()(const Key& key) const {
    rank_type rank;
    memcpy(&rank, &key, sizeof(Key));
    if constexpr (floating<Key>) {
      const auto magnitude = static_cast<rank_type>(rank & ~sign);
      rank = static_cast<rank_type>((rank & sign) != 0 ? sign - magnitude : sign + magnitude);
      if (magnitude > infinity) rank = all_ones;
    } else if constexpr (std::is_signed_v<Key>) {
      rank ^= sign;
    }
    return static_cast<rank_type>(rank ^ flip_);
  }

 private:
  static constexpr auto all_ones = static_cast<rank_type>(~std::uint64_t{0});
  static constexpr auto sign = static_cast<rank_type>(std::uint64_t{1} << (bits - 1));
  static constexpr int fraction_bits = bits == 64 ? 52 : bits == 32 ? 23 : backend::is_half<Key> ? 10 : 7;
  static constexpr auto infinity = static_cast<rank_type>((sign - 1) >> fraction_bits << fraction_bits);

  rank_type flip_;
};

// The same order as a comparator.
template <bool Descending>
struct number_order {
  template <class Key>
  SURGE_HOST_DEVICE bool operator()(const Key& first, const Key& second) const {
    const auto a = convert<widened<Key>>(Descending ? second : first);
    const auto b = convert<widened<Key>>(Descending ? first : second);
    return a < b || (is_nan(b) && !is_nan(a));
  }
};

template <class Key, class Compare>
auto comparator_for(Compare compare) {
  if constexpr (natural_order<Compare, Key>) {
    return number_order<is_a<Compare, greater>>{};
  } else {
    return compare;
  }
}

// Stands for the values of a sort that has none.
struct no_values {};

template <class Values>
inline constexpr bool has_values = !std::is_same_v<Values, no_values>;

}  // namespace detail
SURGE_NAMESPACE_END
