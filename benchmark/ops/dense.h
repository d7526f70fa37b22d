// The two kinds of array on which a user's kernel runs: surge's views, and raw pointers indexed by hand.

#pragma once

#include <surge/view.h>

#include "harness/registry.h"

namespace bench {

template <class T, int Rank>
struct raw_array {
  T* first;
  surge::index_t extents[Rank];

  template <class... I>
  SURGE_HOST_DEVICE T& operator()(I... indices) const {
    surge::index_t offset = 0;
    int d = 0;
    ((offset = offset * extents[d++] + indices), ...);
    return first[offset];
  }

  template <class... I>
  SURGE_HOST_DEVICE T& at(I... indices) const {
    int d = 0;
    for (const surge::index_t i : {surge::index_t{indices}...}) {
      surge::detail::require(0 <= i && i < extents[d], "index %lld is outside axis %lld of %lld", i, d,
                             extents[d]);
      ++d;
    }
    return (*this)(indices...);
  }
};

struct raw_arrays {
  template <class T, class... Extents>
  static raw_array<T, sizeof...(Extents)> of(T* first, Extents... extents) {
    return {first, {static_cast<surge::index_t>(extents)...}};
  }
};

struct view_arrays {
  template <class T, class... Extents>
  static surge::view<T, sizeof...(Extents)> of(T* first, Extents... extents) {
    return {first, {extents...}};
  }
};

// Enters prepare(kind of array, operands) with each kind.
struct enter_views_and_raw {
  template <class Prepare>
  enter_views_and_raw(const char* op, const case_filter& shapes, Prepare prepare) {
    [[maybe_unused]] const enter entries[] = {
        {surge_nosync, op, f32, shapes, [=](auto x) { return prepare(view_arrays(), x); }},
        {"raw", op, f32, shapes, [=](auto x) { return prepare(raw_arrays(), x); }},
    };
  }
};

}  // namespace bench
