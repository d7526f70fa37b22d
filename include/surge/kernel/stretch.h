// One thread's scan of its stretch of a staged tile, which restarts at each head. Bit k of `heads` is element
// k's.
#pragma once

#include <surge/kernel/flags.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

enum class by_key { inclusive, exclusive, reduce };

template <class T, class Heads>
struct open_run {
  T sum;
  Heads heads;
};

// A reduction counts the heads; a scan only asks whether there is one.
template <class Op, bool Counts>
struct across_heads {
  Op& op;

  template <class T, class Heads>
  SURGE_DEVICE open_run<T, Heads> operator()(const open_run<T, Heads>& a, const open_run<T, Heads>& b) const {
    return {b.heads != 0 ? b.sum : combine(op, a.sum, b.sum), Counts ? a.heads + b.heads : a.heads | b.heads};
  }

  template <class T>
  SURGE_DEVICE static bool hides(const open_run<T, int>& run)
    requires(!Counts)
  {
    return run.heads != 0;
  }
};

// Gives the total since the last head. A reduction leaves in each head's place the total before it. Only an
// exclusive scan has an init.
template <by_key Kind, class T, class Op, class Init = int>
SURGE_DEVICE T scan_stretch(cell<T>* stretch, int held, unsigned heads, Op& op,
                            [[maybe_unused]] const Init& init = {}) {
  cell<T> running = stretch[0];
  if constexpr (Kind == by_key::exclusive) {
    if ((heads & 1) != 0) running = combine(op, init, running.value);
    stretch[0] = init;
  }
  SURGE_UNROLL_4
  for (int k = 1; k < held; ++k) {
    const cell<T> element = stretch[k];
    const bool head = (heads >> k & 1) != 0;
    if constexpr (Kind == by_key::exclusive) {
      if (head) running = init;
      stretch[k] = running;
      running = combine(op, running.value, element.value);
    } else {
      if (Kind == by_key::reduce && head) stretch[k] = running;
      running = head ? element.value : combine(op, running.value, element.value);
      if (Kind == by_key::inclusive) stretch[k] = running;
    }
  }
  return running.value;
}

// For a reduction, whose heads hold the total of what lies between them and `stretch`.
template <class T, class Op>
SURGE_DEVICE void complete_head(cell<T>* stretch, int head, Op& op, const T& prefix) {
  stretch[head] = head == 0 ? prefix : combine(op, prefix, stretch[head].value);
}

// Brings in the total that is open where the stretch starts.
template <by_key Kind, class T, class Op>
SURGE_DEVICE void complete_stretch(cell<T>* stretch, int held, unsigned heads, Op& op, const T& prefix) {
  const int open = least(held, lowest_bit(heads));
  if constexpr (Kind == by_key::reduce) {
    if (heads != 0) complete_head(stretch, open, op, prefix);
  } else {
    constexpr int skipped = Kind == by_key::exclusive;
    if (skipped != 0 && open > 0) stretch[0] = prefix;
    SURGE_UNROLL_4
    for (int k = skipped; k < open; ++k) stretch[k] = combine(op, prefix, stretch[k].value);
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
