// What a view reads: a pointer, or a function mapped over further sources. The pointers, and any computed
// sequences, are its leaves; each leaf has strides of its own.
#pragma once

#include <surge/core/cell.h>
#include <surge/core/iterator_traits.h>
#include <surge/core/mapped.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class Source>
struct source_traits {
  static constexpr int leaves = 1;
  using value_type = typename content_type<iterator_value_t<Source>>::type;
};

template <class Result, class F, class... Bases>
struct source_traits<mapped<Result, F, Bases...>> {
  static constexpr int leaves = (source_traits<Bases>::leaves + ...);
  using value_type = Result;

  static constexpr int first_leaf(std::size_t base) {
    constexpr int counts[] = {source_traits<Bases>::leaves...};
    int first = 0;
    for (std::size_t b = 0; b < base; ++b) first += counts[b];
    return first;
  }
};

template <class Source>
inline constexpr int leaves_of = source_traits<Source>::leaves;

template <class Source>
using source_value_t = typename source_traits<Source>::value_type;

// The same source with each leaf replaced by change(leaf, its number).
template <class Source, class Change>
SURGE_HOST_DEVICE auto with_leaves(const Source& source, Change change, int first = 0);

SURGE_EITHER_SIDE
template <class Result, class F, class... Bases, class Change, std::size_t... B>
SURGE_HOST_DEVICE auto with_leaves_of_bases(const mapped<Result, F, Bases...>& source, Change change,
                                            int first, std::index_sequence<B...> /*bases*/) {
  using traits = source_traits<mapped<Result, F, Bases...>>;
  return detail::make_mapped<Result>(
      source.function.f,
      detail::with_leaves(get<B>(source.bases), change,
                          first + std::integral_constant<int, traits::first_leaf(B)>::value)...);
}

SURGE_EITHER_SIDE
template <class Source, class Change>
SURGE_HOST_DEVICE auto with_leaves(const Source& source, Change change, int first) {
  if constexpr (requires { source.bases; }) {
    return detail::with_leaves_of_bases(
        source, change, first, std::make_index_sequence<std::tuple_size_v<decltype(source.bases)>>{});
  } else {
    return change(source, first);
  }
}

struct shift_leaf {
  const index_t* offsets;

  SURGE_EITHER_SIDE
  template <class Leaf>
  SURGE_HOST_DEVICE Leaf operator()(const Leaf& leaf, int number) const {
    if constexpr (requires { leaf.moved(0); }) {
      return leaf.moved(offsets[number]);
    } else {
      return leaf + offsets[number];
    }
  }
};

// Moves each leaf by its offset, in elements.
template <class Source>
SURGE_HOST_DEVICE Source shifted(const Source& source, const index_t* offsets) {
  return detail::with_leaves(source, shift_leaf{offsets});
}

}  // namespace detail
SURGE_NAMESPACE_END
