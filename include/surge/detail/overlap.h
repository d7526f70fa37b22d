// Finds outputs that would overwrite input before it is read.
#pragma once

#include <surge/detail/algorithm.h>
#include <surge/detail/mapped.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The memory under a sequence: the address of its first element and the signed bytes to each next one.
struct footprint {
  std::intptr_t first;
  std::intptr_t step;
  index_t count;

  std::intptr_t low() const { return step < 0 ? first + (count - 1) * step : first; }
  std::intptr_t high() const { return step < 0 ? first - step : first + count * step; }
  bool meets(const footprint& other) const { return low() < other.high() && other.low() < high(); }
  bool coincides(const footprint& other) const { return first == other.first && step == other.step; }
};

// Calls visit(footprint) for each array that an unwrapped iterator is known to touch.
template <class Iterator>
struct footprints {
  static void each(const Iterator& /*it*/, index_t /*count*/, auto /*visit*/) {}
};

template <class T>
struct footprints<T*> {
  static void each(T* it, index_t count, auto visit) {
    visit(footprint{reinterpret_cast<std::intptr_t>(it), sizeof(T), count});
  }
};

template <class Base>
struct footprints<reverse_iterator<Base>> {
  static void each(const reverse_iterator<Base>& it, index_t count, auto visit) {
    footprints<Base>::each(it.base(), count,
                           [&](footprint f) { visit(footprint{f.first - f.step, -f.step, count}); });
  }
};

template <class Result, class F, class... Bases>
struct footprints<mapped<Result, F, Bases...>> {
  static void each(const mapped<Result, F, Bases...>& it, index_t count, auto visit) {
    std::apply([&](const Bases&... base) { (footprints<Bases>::each(base, count, visit), ...); }, it.bases);
  }
};

// Throws if two sequences share memory, unless allowed(footprint of a, footprint of b).
template <class A, class B>
void check_apart(const char* what, const char* which, const A& a, const B& b, index_t count, auto allowed) {
  if (count == 0) return;
  footprints<A>::each(a, count, [&](footprint from) {
    footprints<B>::each(b, count, [&](footprint to) {
      if (!from.meets(to) || allowed(from, to)) return;
      reject(what, std::string(which) + " overlap: they start " + std::to_string(to.first - from.first) +
                       " bytes apart and have " + std::to_string(count) + " elements");
    });
  });
}

// An output may be exactly an input. On the host it may also trail one, as in std::copy.
template <class Policy, class In, class Out>
void check_overlap(const char* what, const In& in, const Out& out, index_t count) {
  check_apart(what, "input and output", in, out, count, [](footprint from, footprint to) {
    const bool trails = from.step == to.step && (from.step > 0) == (to.first < from.first);
    return from.coincides(to) || (std::is_same_v<Policy, host_policy> && trails);
  });
}

}  // namespace detail
SURGE_NAMESPACE_END
