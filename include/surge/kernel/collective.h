// Reductions and scans across lanes. They keep the order of operands, and since the lanes that hold a value
// always come first, they need no identity. Every lane of the wave must call them.
#pragma once

#include <surge/backend/arithmetic.h>
#include <surge/backend/board.h>
#include <surge/backend/rocprim_wave.h>
#include <surge/core/assign.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

using namespace backend;  // NOLINT(google-build-using-namespace): kernels are written in the backend's terms
using detail::assign, detail::cell, detail::convert, detail::is_array_of;

SURGE_DEVICE lane_mask lanes_before() { return (lane_mask{1} << lane_index()) - 1; }

// The place of the lowest set bit.
template <class Word>
SURGE_DEVICE int lowest_bit(Word bits) {
  return count_lanes(~bits & (bits - 1));
}

// A block's shared array of cells. Declare it SURGE_SHARED.
template <class T, int Count>
struct alignas(most<std::size_t>(alignof(T), 16)) shared_array {
  unsigned char bytes[Count * sizeof(T)];

  template <class As = T>
  SURGE_DEVICE cell<As>* cells() {
    return reinterpret_cast<cell<As>*>(bytes);
  }
  SURGE_DEVICE cell<T>& operator[](int i) { return cells()[i]; }
};

// A choice between values. ?: chooses between addresses, for which AMD's compiler keeps both in scratch
// memory.
template <class T>
SURGE_DEVICE T either(bool first, T a, T b) {
  if (first) b = a;
  return b;
}

template <class T, class Op>
SURGE_DEVICE T combine(Op& op, const T& left, const T& right) {
  return convert<T>(op(left, right));
}

// For operands that a thread has met in this order. A commutative operator may have a cheaper form for that
// case.
template <class T, class Op>
SURGE_DEVICE T combine_in_order(Op& op, const T& left, const T& right) {
  if constexpr (requires { typename Op::has_in_order; }) {
    return op.in_order(left, right);
  } else {
    return combine(op, left, right);
  }
}

// The same as an operator.
template <class Op>
struct in_order {
  Op& op;

  template <class T>
  SURGE_DEVICE T operator()(const T& left, const T& right) const {
    return combine_in_order(op, left, right);
  }
};

// Reduces v[0, valid) into v[0] as a balanced tree.
template <int Count, class T, class Op>
SURGE_DEVICE void reduce_pairwise(cell<T> (&v)[Count], Op& op, int valid) {
  SURGE_UNROLL
  for (int distance = 1; distance < Count; distance *= 2) {
    SURGE_UNROLL
    for (int i = 0; i + distance < Count; i += 2 * distance) {
      if (i + distance < valid) v[i] = combine_in_order(op, v[i].value, v[i + distance].value);
    }
  }
}

// A running total that may still be empty.
template <class T>
struct total {
  cell<T> sum;
  bool exists = false;

  template <class Op>
  SURGE_DEVICE void append(Op& op, const T& right) {
    if (exists) {
      sum = combine_in_order(op, sum.value, right);
    } else {
      sum = right;
    }
    exists = true;
  }
};

template <class T, class Move>
SURGE_DEVICE cell<T> shuffled(const cell<T>& mine, Move move) {
  auto image = word_image<cell<T>>::of(mine);
  for (unsigned& word : image.words) word = move(word);
  cell<T> theirs;
  image.copy_to(theirs);
  return theirs;
}

template <class T>
SURGE_DEVICE cell<T> from_lane(const cell<T>& mine, int lane) {
  return shuffled(mine, [&](unsigned word) { return shuffle_word(word, lane); });
}

template <class T>
SURGE_DEVICE cell<T> from_lane_before(const cell<T>& mine, int lanes) {
  return shuffled(mine, [&](unsigned word) { return shuffle_word_up(word, lanes); });
}

template <class T>
SURGE_DEVICE cell<T> from_lane_after(const cell<T>& mine, int lanes) {
  return shuffled(mine, [&](unsigned word) { return shuffle_word_down(word, lanes); });
}

// Reduces each group of `width` neighbouring lanes, of which the first `valid` hold a value, into its first
// lane. `width` is a power of two, the same in the whole wave.
template <class T, class Op>
SURGE_DEVICE void group_reduce(cell<T>& mine, Op& op, int width, int valid) {
  const int rank = anew(lane_index()) & (width - 1);
  if constexpr (sums_by_rocprim<T, Op>) {
    if (width == wave_size) {
      mine = wave_sum(rank < valid ? mine.value : -T{});  // -0 changes no sum
      return;
    }
  }
  for (int distance = 1; distance < width; distance *= 2) {
    const cell<T> next = from_lane_after(mine, distance);
    if ((rank & (2 * distance - 1)) == 0 && rank + distance < valid)
      mine = combine(op, mine.value, next.value);
  }
}

// Gives each lane the total of its own value and those of the `reach` lanes before, which are under `width`.
template <class T, class Op>
SURGE_DEVICE void scan_lanes(cell<T>& mine, Op& op, int width, int reach) {
  for (int distance = 1; distance < width; distance *= 2) {
    const cell<T> before = from_lane_before(mine, distance);
    if (distance <= reach) mine = combine(op, before.value, mine.value);
  }
}

// The inclusive scan of each group, as in group_reduce.
template <class T, class Op>
SURGE_DEVICE void group_scan(cell<T>& mine, Op& op, int width, int valid) {
  if constexpr (sums_by_rocprim<T, Op>) {
    if (width == wave_size) {
      mine = wave_running_sum(mine.value);
      return;
    }
  }
  const int rank = anew(lane_index()) & (width - 1);
  scan_lanes(mine, op, width, rank < valid ? rank : 0);
}

// Scans runs of `width` neighbouring threads, of which the first `valid` hold a value. Gives the total of the
// threads before this one in its run. `width` is a power of two, or the block; all threads must call it.
template <int Threads, class T, class Op>
SURGE_DEVICE total<T> block_prefix(cell<T> mine, Op& op, int width, int valid) {
  SURGE_SHARED shared_array<T, Threads / min_wave_size> wave_totals;
  const int rank = anew(width == Threads ? thread_index() : thread_index() & (width - 1));
  const int lanes = least(width, wave_size);
  const int lane = rank & (lanes - 1);
  group_scan(mine, op, lanes, valid - (rank - lane));
  const cell<T> lane_before = from_lane_before(mine, 1);
  total<T> before;
  if (width > wave_size) {
    if (lane == wave_size - 1) wave_totals[wave_index()] = mine;
    block_barrier();
    if (rank < valid) {
      SURGE_NO_UNROLL
      for (int wave = wave_index() - rank / wave_size; wave < wave_index(); ++wave) {
        before.append(op, wave_totals[wave].value);
      }
    }
  }
  if (lane > 0 && rank < valid) before.append(op, lane_before.value);
  return before;
}

// What block_ticket gave last.
SURGE_DEVICE unsigned& held_ticket() {
  SURGE_SHARED unsigned ticket;
  return ticket;
}

// Gives every thread the block's place in the order in which the blocks reached this call.
// Memory order: the ticket publishes nothing, so a relaxed atomic is enough.
SURGE_DEVICE unsigned block_ticket(unsigned* counter, unsigned blocks) {
  if (thread_index() == 0) held_ticket() = take_ticket(counter, blocks - 1);
  block_barrier();
  return held_ticket();
}

// True in the last of `blocks` blocks to get here, which may then read what all of them wrote before.
// arrive() atomically counts a block, and gives the number before it.
// Memory order: the barrier puts the block's writes before thread 0's fence, which releases them to the
// count. The counts form one release sequence; the last block's second fence acquires it, and the barrier
// passes that on.
template <class Arrive>
SURGE_DEVICE bool is_last_to_arrive(Arrive arrive, unsigned blocks) {
  SURGE_SHARED bool last;
  block_barrier();
  if (thread_index() == 0) {
    device_fence();
    const bool is_last = arrive() == blocks - 1;
    if (is_last) device_fence();
    last = is_last;
  }
  block_barrier();
  return last;
}

SURGE_DEVICE bool is_last_to_arrive(unsigned* counter, unsigned blocks) {
  return is_last_to_arrive([=] { return take_ticket(counter, blocks - 1); }, blocks);
}

}  // namespace kernel
SURGE_NAMESPACE_END
