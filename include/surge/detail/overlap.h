// Finds outputs that would overwrite input before it is read, or overwrite themselves.
#pragma once

#include <surge/detail/algorithm.h>
#include <surge/detail/footprint.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Calls visit(footprint) for each array that `count` elements of an unwrapped iterator are known to touch.
template <class Iterator>
struct footprints {
  static void each(const Iterator& /*it*/, index_t /*count*/, auto /*visit*/) {}
};

template <class T>
struct footprints<T*> {
  static void each(T* it, index_t count, auto visit) { visit(footprint(it).along(count, 1)); }
};

template <class T>
struct footprints<cursor<T*, 1>> {
  static void each(const cursor<T*, 1>& it, index_t count, auto visit) {
    visit(footprint(it.base).along(count, it.strides[0]));
  }
};

// The range is cut where its digits carry, which leaves a few boxes.
template <class T, int Rank>
struct footprints<cursor<T*, Rank>> {
  static void each(const cursor<T*, Rank>& it, index_t count, auto visit) {
    for (index_t done = 0; done < count;) {
      const index_t position = it.position + done;
      footprint box(it.base + it.locate(done).offset);
      index_t size = 1;
      for (int d = 0; d < Rank; ++d) {
        const index_t fit = (count - done) / size;
        const bool outermost = d + 1 >= it.rank || d + 1 == Rank;
        const index_t extent = outermost ? 0 : it.extents[d + 1 < Rank ? d : 0].value();
        const index_t taken = outermost ? fit : backend::least(fit, extent - position / size % extent);
        if (taken == 0) break;
        box.along(taken, it.strides[d]);
        size *= taken;
        if (taken != extent) break;
      }
      box.first_index = done;
      visit(box);
      done += size;
    }
  }
};

template <class Base>
struct footprints<reverse_iterator<Base>> {
  static void each(const reverse_iterator<Base>& it, index_t count, auto visit) {
    footprints<Base>::each(it.base() + -count, count,
                           [&](const footprint& box) { visit(box.reversed(count)); });
  }
};

template <class Result, class F, class... Bases>
struct footprints<mapped<Result, F, Bases...>> {
  static void each(const mapped<Result, F, Bases...>& it, index_t count, auto visit) {
    [&]<std::size_t... B>(std::index_sequence<B...>) {
      (footprints<Bases>::each(get<B>(it.bases), count, visit), ...);
    }(std::index_sequence_for<Bases...>{});
  }
};

[[noreturn, gnu::cold]] inline void reject_overlap(const char* what, const char* which, const footprint& a,
                                                   const footprint& b) {
  reject(what, which, " overlap: they start ", b.first - a.first, " bytes apart and have ", a.size(), " and ",
         b.size(), " elements");
}

inline void check_distinct(const char* what, const footprint& out) {
  if (out.overlaps_itself()) reject(what, "the output overlaps itself: " + out.describe());
}

// Throws if two sequences share memory, unless allowed(footprint of a, footprint of b).
template <class A, class B>
void check_apart(const char* what, const char* which, const A& a, const B& b, index_t count, auto allowed) {
  if (count == 0) return;
  footprints<B>::each(b, count, [&](const footprint& to) {
    check_distinct(what, to);
    footprints<A>::each(a, count, [&](const footprint& from) {
      if (!allowed(from, to) && from.meets(to)) reject_overlap(what, which, from, to);
    });
  });
}

template <class Policy, class In, class Out>
void check_overlap_on_host(const char* what, const In& in, const Out& out, index_t count) {
  check_apart(what, "input and output", in, out, count, [](const footprint& from, const footprint& to) {
    return from == to || (!std::is_same_v<Policy, device_policy> && to.trails(from));
  });
}

// An output may be exactly an input. On the host it may also trail one, as in std::copy. Calls inside a
// kernel are not checked.
SURGE_EITHER_SIDE
template <class Policy, class In, class Out>
SURGE_HOST_DEVICE void check_overlap([[maybe_unused]] const char* what, [[maybe_unused]] const In& in,
                                     [[maybe_unused]] const Out& out, [[maybe_unused]] index_t count) {
  check_output<Out>();
  SURGE_BY_SIDE(, check_overlap_on_host<Policy>(what, in, out, count));
}

// How much a selection writes is not known beforehand, so only where its output starts can be checked: at the
// start of a sequence that it reads, or outside it.
template <class In, class Out>
void check_output_start_on_host(const char* what, const In& in, index_t count, const Out& out) {
  if (count == 0) return;
  footprints<Out>::each(out, 1, [&](const footprint& to) {
    footprints<In>::each(in, count, [&](const footprint& from) {
      const bool in_place =
          from.first_index == 0 && from.first == to.first && from.element_bytes == to.element_bytes;
      if (!in_place && from.meets(to))
        reject(what, "the output starts inside the input, and is not the input");
    });
  });
}

SURGE_EITHER_SIDE
template <class In, class Out>
SURGE_HOST_DEVICE void check_output_start([[maybe_unused]] const char* what, [[maybe_unused]] const In& in,
                                          [[maybe_unused]] index_t count, [[maybe_unused]] const Out& out) {
  check_output<Out>();
  SURGE_BY_SIDE(, detail::check_output_start_on_host(what, in, count, out));
}

template <class In, class Out>
bool ranges_meet(const In& in, index_t in_count, const Out& out, index_t out_count) {
  bool meet = false;
  if (in_count == 0 || out_count == 0) return false;
  footprints<Out>::each(out, out_count, [&](const footprint& to) {
    footprints<In>::each(in, in_count, [&](const footprint& from) { meet |= from.meets(to); });
  });
  return meet;
}

[[noreturn, gnu::cold]] inline void reject_meeting(const char* what) {
  reject(what, "input and output overlap");
}

// For calls that cannot work in place.
SURGE_EITHER_SIDE
template <class In, class Out>
SURGE_HOST_DEVICE void check_ranges_apart([[maybe_unused]] const char* what, [[maybe_unused]] const In& in,
                                          [[maybe_unused]] index_t in_count, [[maybe_unused]] const Out& out,
                                          [[maybe_unused]] index_t out_count) {
  check_output<Out>();
  SURGE_BY_SIDE(, if (detail::ranges_meet(in, in_count, out, out_count)) reject_meeting(what));
}

// Whether writing `out` may change `in`. Two iterators of one type that hides its memory may be the same.
template <class In, class Out>
bool may_alias(const In& in, const Out& out, index_t count) {
  return (std::is_same_v<In, Out> && !std::is_pointer_v<In>) || detail::ranges_meet(in, count, out, count);
}

// Calls visit(footprint) for each array that a view touches.
template <class View, class Visit>
void each_footprint(const View& x, Visit visit) {
  if (x.empty()) return;
  detail::with_leaves(x.source(), [&]<class Leaf>(const Leaf& leaf, int number) {
    if constexpr (std::is_pointer_v<Leaf>) {
      footprint box(leaf);
      for (int d = x.rank() - 1; d >= 0; --d) box.along(x.shape()[d], x.leaf_strides(number)[d]);
      visit(box);
    }
    return leaf;
  });
}

// A view that a call changes in place must be memory in which no two elements share an address.
template <class View>
void check_changeable(const char* what, const View& x) {
  check_writable<View>();
  each_footprint(x, [&](const footprint& elements) { check_distinct(what, elements); });
}

// Throws if an output view meets itself or an input. If `in_place`, it may be exactly an input.
template <class In, class Out>
void check_views_overlap(const char* what, const In& in, const Out& out, bool in_place = true,
                         const char* which = "input and output") {
  each_footprint(out, [&](const footprint& to) {
    check_distinct(what, to);
    each_footprint(in, [&](const footprint& from) {
      if (!(in_place && from == to) && from.meets(to)) reject_overlap(what, which, from, to);
    });
  });
}

}  // namespace detail
SURGE_NAMESPACE_END
