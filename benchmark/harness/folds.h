// References for reductions and scans along any axis.
//
// A fold has a `state`, whose default is the identity; term(x, index in the line) makes one of an element,
// and combine(earlier, later) joins two.

#pragma once

#include <algorithm>
#include <vector>

#include "harness/reference.h"

namespace bench {

// Adds up Term()(x).
template <class T, class Term = std::identity>
struct sum_fold {
  using state = wide<T>;

  static state term(T x, std::size_t) { return Term()(state{x}); }
  static state combine(state earlier, state later) { return earlier + later; }
};

// Folds every line on all cores. Neighbouring lines advance together, so that positions come in the order of
// memory, and if there are few such bands each is cut into pieces. For a scan it calls
// emit(position, state so far) for every element, else emit(line, state) for every line.
template <class Fold, bool Scan, class T, class Emit>
void fold_all_lines(const lines& all, generated<T> input, Emit emit) {
  using state = typename Fold::state;
  constexpr std::size_t band_width = 1024;
  const std::size_t bands_across = (all.stride + band_width - 1) / band_width;
  const std::size_t bands = all.count / all.stride * bands_across;
  const std::size_t pieces = bands < 4 * core_count() ? std::min(all.length, core_count()) : 1;

  // Entry piece * all.count + line is the line's state at the end of that piece.
  std::vector<state> carries((pieces - 1) * all.count);
  const auto walk = [&](std::size_t first_piece, std::size_t last_piece, bool carries_known) {
    in_parallel((last_piece - first_piece) * bands, [&](std::size_t begin, std::size_t end) {
      state states[band_width];
      for (std::size_t task = begin; task < end; ++task) {
        const std::size_t piece = first_piece + task / bands;
        const std::size_t outer = task % bands / bands_across;
        const std::size_t column = task % bands % bands_across * band_width;
        const std::size_t width = std::min(band_width, all.stride - column);
        const std::size_t line = outer * all.stride + column;
        for (std::size_t k = 0; k < width; ++k) {
          states[k] = carries_known && piece > 0 ? carries[(piece - 1) * all.count + line + k] : state();
        }
        const std::size_t last = all.length * (piece + 1) / pieces;
        for (std::size_t i = all.length * piece / pieces; i < last; ++i) {
          const std::size_t at = (outer * all.length + i) * all.stride + column;
          for (std::size_t k = 0; k < width; ++k) {
            states[k] = Fold::combine(states[k], Fold::term(input[at + k], i));
            if (Scan && carries_known) emit(at + k, states[k]);
          }
        }
        for (std::size_t k = 0; k < width; ++k) {
          if (!carries_known) carries[piece * all.count + line + k] = states[k];
          if (!Scan && carries_known) emit(line + k, states[k]);
        }
      }
    });
  };
  walk(0, pieces - 1, false);
  for (std::size_t i = all.count; i < carries.size(); ++i) {
    carries[i] = Fold::combine(carries[i - all.count], carries[i]);
  }
  walk(Scan ? 0 : pieces - 1, pieces, true);
}

// Calls emit(k, the state that output positions[k] stands for).
template <class Fold, bool Scan, class T, class Emit>
void fold_some_lines(const case_spec& spec, const std::vector<std::size_t>& positions, generated<T> input,
                     Emit emit) {
  using state = typename Fold::state;
  const lines all = spec.along_axis();
  const layout starts = spec.line_starts();
  const std::size_t pieces = core_count();
  std::vector<state> partial(positions.size() * pieces);
  in_parallel(partial.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t task = begin; task < end; ++task) {
      const std::size_t position = positions[task % positions.size()];
      const std::size_t piece = task / positions.size();
      const std::size_t length = Scan ? position / all.stride % all.length + 1 : all.length;
      const std::size_t start = Scan ? position - (length - 1) * all.stride : starts.offset(position);
      const std::size_t last = length * (piece + 1) / pieces;
      state total = state();
      for (std::size_t i = length * piece / pieces; i < last; ++i) {
        total = Fold::combine(total, Fold::term(input[start + i * all.stride], i));
      }
      partial[task] = total;
    }
  });
  for (std::size_t k = 0; k < positions.size(); ++k) {
    state total = state();
    for (std::size_t task = k; task < partial.size(); task += positions.size()) {
      total = Fold::combine(total, partial[task]);
    }
    emit(k, total);
  }
}

// make_room(output size) sizes the expectation, and returns the function that stores a state at an index.
template <class Fold, bool Scan, class T, class MakeRoom>
void expect_folds(const case_spec& spec, generated<T> input, expectation& expected, MakeRoom make_room) {
  const lines all = spec.along_axis();
  const std::size_t size = Scan ? spec.size : all.count;
  if (!spec.sampled) return fold_all_lines<Fold, Scan>(all, input, make_room(size));
  const std::vector<std::size_t>& positions = expected.sample(size, all.length);
  fold_some_lines<Fold, Scan>(spec, positions, input, make_room(size));
}

// Expects finish(the sum of Term()(x)) for each line, or for a scan at each element.
template <class Term = std::identity, bool Scan = false, class T, class Finish = std::identity>
void expect_sums(const case_spec& spec, generated<T> input, expectation& expected, Finish finish = {}) {
  expect_folds<sum_fold<T, Term>, Scan>(spec, input, expected, [&](std::size_t size) {
    T* const output = expected.resize<T>(size, sum_tolerance<T>);
    return [=](std::size_t at, wide<T> sum) { output[at] = static_cast<T>(finish(sum)); };
  });
}

}  // namespace bench
