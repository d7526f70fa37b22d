// Shapes, strides and lists of axes.
#pragma once

#include <concepts>
#include <iterator>
#include <limits>

#include <surge/core/require.h>

SURGE_NAMESPACE_BEGIN

// The most axes that a view or an array may have.
inline constexpr int max_rank = 8;

// The rank of a view, array or list whose rank is known only at run time.
inline constexpr int dynamic_rank = -1;

namespace detail {

// Any integer that fits index_t.
struct checked_index {
  index_t value;

  template <std::integral I>
  SURGE_HOST_DEVICE checked_index(I number) : value(static_cast<index_t>(number)) {
    if constexpr (std::is_unsigned_v<I> && sizeof(I) >= sizeof(index_t)) {
      require<std::length_error>(value >= 0,
                                 "surge: the size or index %llu does not fit a signed 64-bit integer", value);
    }
  }
};

template <class List>
concept integer_list = requires(const List& list) {
  std::size(list);
  checked_index(*std::begin(list));
};

template <int Rank>
struct rank_holder {
  SURGE_HOST_DEVICE static constexpr int size() { return Rank; }
  SURGE_HOST_DEVICE static void resize(index_t rank) {
    require(rank == Rank, "surge: %lld numbers were given where the rank is %lld", rank, Rank);
  }
};

template <>
struct rank_holder<dynamic_rank> {
  int count = 0;

  SURGE_HOST_DEVICE constexpr int size() const { return count; }
  SURGE_HOST_DEVICE void resize(index_t rank) {
    require(rank <= max_rank, "surge: a rank of %lld is over the limit of %lld", rank, max_rank);
    count = static_cast<int>(rank);
  }
};

// Places that a list of this rank keeps.
constexpr int places_of(int rank) { return rank == dynamic_rank ? max_rank : rank > 0 ? rank : 1; }

// The rank that is left when `removed` axes go.
constexpr int rank_without(int rank, int removed) {
  return rank == dynamic_rank || removed == dynamic_rank ? dynamic_rank : rank > removed ? rank - removed : 0;
}

}  // namespace detail

// One number for each axis. It is made from integers of any type, or from a container of them.
template <int Rank>
class dims : public detail::rank_holder<Rank> {
  static_assert(Rank >= dynamic_rank && Rank <= max_rank, "surge: a rank is 0 to 8, or dynamic_rank");

 public:
  dims() = default;

  template <std::integral... I>
    requires(sizeof...(I) > 0 && (sizeof...(I) == Rank || (Rank == dynamic_rank && sizeof...(I) <= max_rank)))
  SURGE_HOST_DEVICE dims(I... numbers) : values_{detail::checked_index(numbers).value...} {
    this->resize(sizeof...(I));
  }

  SURGE_EITHER_SIDE
  template <detail::integer_list List>
  SURGE_HOST_DEVICE dims(const List& list) {
    this->resize(static_cast<index_t>(std::size(list)));
    auto number = std::begin(list);
    for (int d = 0; d < this->size(); ++d, ++number) values_[d] = detail::checked_index(*number).value;
  }

  SURGE_HOST_DEVICE index_t& operator[](int d) { return values_[d]; }
  SURGE_HOST_DEVICE index_t operator[](int d) const { return values_[d]; }
  SURGE_HOST_DEVICE const index_t* begin() const { return values_; }
  SURGE_HOST_DEVICE const index_t* end() const { return values_ + this->size(); }

  template <int Other>
  SURGE_HOST_DEVICE bool operator==(const dims<Other>& other) const {
    bool same = this->size() == other.size();
    for (int d = 0; same && d < this->size(); ++d) same = values_[d] == other[d];
    return same;
  }

 private:
  index_t values_[detail::places_of(Rank)] = {};
};

// Like NumPy's tuples: "(2, 3)", "(4,)", "()".
template <int Rank>
[[gnu::cold]] std::string to_string(const dims<Rank>& list) {
  std::string text;
  for (const index_t number : list) backend::append(text, detail::text_of(text.empty() ? "" : ", ", number));
  return detail::text_of("(", text, list.size() == 1 ? ",)" : ")");
}

// The axes along which an algorithm works.
template <int Count>
struct axes {
  dims<Count> list;
};

// axis(1), axis(0, 2), or axis(container) when the axes are known only at run time. -1 is the last axis.
template <std::integral... I>
axes<sizeof...(I)> axis(I... numbers) {
  return {dims<sizeof...(I)>(numbers...)};
}
template <detail::integer_list List>
axes<dynamic_rank> axis(const List& numbers) {
  return {numbers};
}

namespace detail {

template <class T>
inline constexpr bool is_axes = false;
template <int Count>
inline constexpr bool is_axes<axes<Count>> = true;

// Two shapes must be equal. The message reads: `first` shape (2, 3) and `second` (3, 2).
template <int A, int B>
void check_shapes(const char* what, const char* first, const dims<A>& a, const char* second,
                  const dims<B>& b) {
  if (a != b) reject(what, first, " shape ", to_string(a), " and ", second, " ", to_string(b));
}

// A set of axes, a bit each.
using axis_set = unsigned;

constexpr axis_set all_axes(int rank) { return (1U << rank) - 1; }

template <int Count>
[[gnu::cold]] axis_set checked_axes(const char* what, const axes<Count>& given, int rank) {
  axis_set set = 0;
  for (const index_t number : given.list) {
    if (number < -rank || number >= rank) {
      reject(what, "axis ", number, " is out of range for rank ", rank);
    }
    const axis_set bit = 1U << (number < 0 ? number + rank : number);
    if ((set & bit) != 0) reject(what, "the axes ", to_string(given.list), " name one axis twice");
    set |= bit;
  }
  return set;
}

// For algorithms that work along exactly one axis.
template <int Count>
axis_set checked_axis(const char* what, const axes<Count>& given, int rank) {
  static_assert(Count == 1 || Count == dynamic_rank, "surge: this algorithm works along one axis");
  if (given.list.size() != 1) reject(what, "needs one axis, not ", to_string(given.list));
  return checked_axes(what, given, rank);
}

// The product of a shape's extents. The extents that are not zero must not overflow together either.
template <int Rank>
SURGE_HOST_DEVICE index_t checked_size(const dims<Rank>& shape) {
  index_t product = 1;
  bool empty = false;
  for (int d = 0; d < shape.size(); ++d) {
    require(shape[d] >= 0, "surge: axis %lld of a shape has the negative extent %lld", d, shape[d]);
    empty |= shape[d] == 0;
    if (shape[d] == 0) continue;
    require<std::length_error>(
        (product | shape[d]) >> 31 == 0 || product <= std::numeric_limits<index_t>::max() / shape[d],
        "surge: the size of a shape overflows at axis %lld: %lld x %lld", d, product, shape[d]);
    product *= shape[d];
  }
  return empty ? 0 : product;
}

template <int Rank>
SURGE_HOST_DEVICE dims<Rank> row_major_strides(const dims<Rank>& shape) {
  checked_size(shape);
  dims<Rank> strides = shape;
  index_t stride = 1;
  for (int d = shape.size() - 1; d >= 0; --d) {
    strides[d] = stride;
    stride *= shape[d] > 0 ? shape[d] : 1;
  }
  return strides;
}

// The product of the chosen extents.
template <int Rank>
index_t line_length(const dims<Rank>& shape, axis_set chosen) {
  index_t length = 1;
  for (int d = 0; d < shape.size(); ++d) length *= (chosen >> d & 1) != 0 ? shape[d] : 1;
  return length;
}

// The entries of a list that are not in `removed`.
template <int Result, int Rank>
SURGE_HOST_DEVICE dims<Result> without(const dims<Rank>& list, axis_set removed) {
  dims<Result> rest;
  int kept = 0;
  for (int d = 0; d < list.size(); ++d) {
    if ((removed >> d & 1) == 0 && kept < places_of(Result)) rest[kept++] = list[d];
  }
  rest.resize(kept);
  return rest;
}

}  // namespace detail
SURGE_NAMESPACE_END
