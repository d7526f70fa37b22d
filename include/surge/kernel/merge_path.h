// Merge path: any stretch of the merge of two sorted runs can be found, and then made, on its own.
#pragma once

#include <surge/kernel/collective.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// How many of the first `diagonal` elements of the merge come from run a, which wins ties. a(i) and b(i) read
// the runs.
template <class Index, class A, class B, class Compare>
SURGE_DEVICE Index merge_path(A a, Index a_size, B b, Index b_size, Index diagonal, Compare& compare) {
  Index low = most<Index>(0, diagonal - b_size);
  Index high = least(diagonal, a_size);
  while (low < high) {
    const Index middle = low + (high - low) / 2;
    if (compare(b(diagonal - 1 - middle), a(middle))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

// Makes the stretch from `diagonal` on of the merge of staged[first, middle) and staged[middle, last), with
// the place that each key came from. Keys past the end of the merge are left unspecified.
template <int Items, class Staged, class Key, class Compare>
SURGE_DEVICE void merge_stretch(const Staged& staged, int first, int middle, int last, int diagonal,
                                Compare& compare, cell<Key> (&keys)[Items], int (&sources)[Items]) {
  const int from_a = merge_path([&](int i) -> const Key& { return staged[first + i].value; }, middle - first,
                                [&](int i) -> const Key& { return staged[middle + i].value; }, last - middle,
                                diagonal, compare);
  int a = first + from_a;
  int b = middle + diagonal - from_a;
  cell<Key> next_a;
  cell<Key> next_b;
  if (a < middle) next_a = staged[a];
  if (b < last) next_b = staged[b];
  SURGE_UNROLL
  for (int k = 0; k < Items; ++k) {
    const bool takes_b = b < last && (a >= middle || compare(next_b.value, next_a.value));
    sources[k] = takes_b ? b++ : a++;
    if constexpr (sizeof(Key) <= 8) {
      // One load for both runs, and no branch.
      const cell<Key> next = staged[least(sources[k] + 1, most(last - 1, 0))];
      keys[k] = either(takes_b, next_b, next_a);
      next_a = either(takes_b, next_a, next);
      next_b = either(takes_b, next, next_b);
    } else if (takes_b) {
      keys[k] = next_b;
      if (b < last) next_b = staged[b];
    } else {
      keys[k] = next_a;
      if (a < middle) next_a = staged[a];
    }
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
