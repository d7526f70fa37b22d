// Stable sorting for one thread that cannot allocate: runs are sorted by insertion and merged by rotations.
#pragma once

#include <surge/backend/arithmetic.h>
#include <surge/core/partition_point.h>
#include <surge/host/map.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

// Swaps the neighbouring pieces [first, middle) and [middle, last) of an unwrapped sequence of T.
SURGE_EITHER_SIDE
template <class T, class Sequence>
SURGE_HOST_DEVICE void rotate(const Sequence& it, index_t first, index_t middle, index_t last) {
  if (first == middle || middle == last) return;
  const index_t pieces[3][2] = {{first, middle}, {middle, last}, {first, last}};
  for (const auto& piece : pieces)
    sequential::exchange<T>(it + piece[0], detail::reversed(it + piece[1]), (piece[1] - piece[0]) / 2);
}

// before(i, j) compares the elements of type T that are now at two places.
template <class T, class Sequence, class Before>
SURGE_HOST_DEVICE void merge_in_place(const Sequence& it, index_t first, index_t middle, index_t last,
                                      Before before) {
  // Each step leaves two merges of half the size.
  struct job {
    index_t first, middle, last;
  };
  job waiting[40];
  int depth = 0;
  for (job now{first, middle, last};;) {
    if (now.first == now.middle || now.middle == now.last || !before(now.middle, now.middle - 1)) {
      if (depth == 0) return;
      now = waiting[--depth];
      continue;
    }
    const index_t half = (now.last - now.first) / 2;
    const index_t fewest = backend::most<index_t>(0, half - (now.last - now.middle));
    const index_t left =
        now.first + fewest +
        detail::count_leading(backend::least(half, now.middle - now.first) - fewest, [&](index_t i) {
          return !before(now.middle + half - 1 - fewest - i, now.first + fewest + i);
        });
    const index_t cut = now.first + half;
    const index_t right = now.middle + (cut - left);
    sequential::rotate<T>(it, left, now.middle, right);
    waiting[depth++] = {cut, right, now.last};
    now = {now.first, left, cut};
  }
}

SURGE_EITHER_SIDE
template <class T, class Sequence, class Compare>
SURGE_HOST_DEVICE void insertion_sort(const Sequence& it, index_t first, index_t last, Compare& compare) {
  for (index_t i = first + 1; i < last; ++i) {
    const T held = it[i];
    index_t place = i;
    for (; place > first; --place) {
      const T previous = it[place - 1];
      if (!compare(held, previous)) break;
      it[place] = previous;
    }
    it[place] = held;
  }
}

template <class T, class Sequence, class Compare>
struct compare_places {
  const Sequence& it;
  Compare& compare;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE bool operator()(index_t i, index_t j) const {
    const T a = it[i];
    const T b = it[j];
    return compare(a, b);
  }
};

template <class T, class Sequence, class Compare>
SURGE_HOST_DEVICE void sort_in_place(const Sequence& it, index_t count, Compare& compare) {
  using backend::least;
  constexpr index_t run = 16;
  for (index_t first = 0; first < count; first += run)
    sequential::insertion_sort<T>(it, first, least(first + run, count), compare);
  for (index_t width = run; width < count; width *= 2) {
    for (index_t first = 0; first + width < count; first += 2 * width) {
      sequential::merge_in_place<T>(it, first, first + width, least(first + 2 * width, count),
                                    compare_places<T, Sequence, Compare>{it, compare});
    }
  }
}

}  // namespace sequential
SURGE_NAMESPACE_END
