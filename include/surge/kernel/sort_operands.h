// What sorts read and write: keys with their values, in lines of one length, and the scratch between.
#pragma once

#include <surge/backend/scratch_stack.h>
#include <surge/core/ordering.h>
#include <surge/kernel/cursor_access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

using detail::has_values, detail::no_values, detail::raw;

// Lines that follow each other in a sequence.
template <class Iterator>
struct dense_lines {
  Iterator first;
  index_t length;

  SURGE_DEVICE Iterator line(index_t number) const { return first + number * length; }

  // Lines in scratch. They have this type if they can, so that one kernel serves both ways.
  template <class U>
  static dense_lines<U*> over(U* memory, index_t pitch) {
    return {memory, pitch};
  }
};

template <class Iterator>
dense_lines<Iterator> one_line(Iterator first) {
  return {first, 0};
}
inline no_values one_line(no_values none) { return none; }

// The lines of a view.
template <class T>
struct strided_lines {
  static constexpr int max_digits = 6;

  T* first;
  index_t stride;  // along a line
  index_t pitch;   // along the outermost of the other axes
  int digits = 0;  // the axes inside that one
  divisor<index_t> extents[max_digits] = {};
  index_t pitches[max_digits] = {};

  SURGE_DEVICE detail::cursor<T*, 1> line(index_t number) const {
    index_t offset = 0;
    SURGE_NO_UNROLL
    for (int d = 0; d < digits; ++d) offset += extents[d].take_digit(number) * pitches[d];
    return detail::cursor<T*, 1>(first + (offset + number * pitch), stride);
  }

  // Whether the next line is nearer than the next element.
  bool are_columns() const {
    const index_t next = digits > 0 ? pitches[0] : pitch;
    return next != 0 && most(next, -next) < most(stride, -stride);
  }

  template <class U>
  static strided_lines<U> over(U* memory, index_t distance) {
    return {memory, 1, distance};
  }
};

template <class Sequence>
SURGE_DEVICE Sequence settle(Sequence sequence) {
  if constexpr (std::is_pointer_v<Sequence>) {
    return settled(sequence);
  } else {
    if constexpr (requires { settled(sequence.base); }) sequence.base = settled(sequence.base);
    return sequence;
  }
}

// Lines of keys and values, or sequences of them.
template <class Keys, class Values>
struct keyed {
  Keys keys;
  Values values;
  bool numbered = false;  // for reading: each value is its key's position in the line, and is not in memory

  SURGE_DEVICE auto at(index_t line, index_t first) const {
    using Sequence = decltype(keys.line(line));
    if constexpr (has_values<Values>) {
      return keyed<Sequence, decltype(values.line(line))>{settle(keys.line(line) + first),
                                                          settle(values.line(line) + first), numbered};
    } else {
      return keyed<Sequence, Values>{settle(keys.line(line) + first), {}};
    }
  }
};

template <class Keys, class Values>
SURGE_HOST_DEVICE keyed<Keys, Values> make_keyed(const Keys& keys, const Values& values,
                                                 bool numbered = false) {
  return {keys, values, numbered};
}

// The first element of a sequence, or `position` in its place.
template <class T, class Sequence>
SURGE_DEVICE cell<T> read_first(const Sequence& sequence, [[maybe_unused]] bool numbered = false,
                                [[maybe_unused]] index_t position = 0) {
  if constexpr (std::is_integral_v<T>) {
    if (numbered) return {static_cast<T>(position)};
  }
  cell<T> element;
  element = load(sequence, 0);
  return element;
}

template <class T, int Threads, class Sequence>
SURGE_DEVICE void prefetch_stretch(const Sequence& sequence, int count) {
  constexpr int step = most(1, 128 / size_of<T>);
  SURGE_NO_UNROLL
  for (int i = thread_index() * step; i < count; i += Threads * step) access<Sequence>::prefetch(sequence, i);
}

// A block copies `count` keys and values, which start at `position` in their line.
template <class Key, class Value, int Threads, class From, class To>
SURGE_DEVICE void copy_stretch(const From& from, [[maybe_unused]] index_t position, const To& to, int count) {
  const auto copy = [&]<class T>(cell<T> held, const auto& in, bool numbered, const auto& out) {
    constexpr int in_flight = sizeof(T) <= 8 ? 4 : 1;
    SURGE_NO_UNROLL
    for (int first = thread_index(); first < count; first += in_flight * Threads) {
      cell<T> mine[in_flight] = {held};
      SURGE_UNROLL
      for (int k = 0, i = first; k < in_flight; ++k, i += Threads) {
        if (i < count) mine[k] = read_first<T>(in + i, numbered, position + i);
      }
      SURGE_UNROLL
      for (int k = 0, i = first; k < in_flight; ++k, i += Threads) {
        if (i < count) assign(out[i], mine[k].value);
      }
    }
  };
  prefetch_stretch<Key, Threads>(from.keys, count);
  if constexpr (has_values<Value>) {
    if (!from.numbered) prefetch_stretch<Value, Threads>(from.values, count);
  }
  copy(cell<Key>{}, from.keys, false, to.keys);
  if constexpr (has_values<Value>) copy(cell<Value>{}, from.values, from.numbered, to.values);
}

// Room for `lines` lines of keys and values, as lines of the kind of Keys.
template <class Key, class Value, class Keys>
auto take_lines(scratch_stack& scratch, index_t lines, index_t length) {
  const auto keys = Keys::over(scratch.take<raw<Key>>(lines * length), length);
  if constexpr (has_values<Value>) {
    return make_keyed(keys, Keys::over(scratch.take<raw<Value>>(lines * length), length));
  } else {
    return make_keyed(keys, no_values{});
  }
}

// Calls visit(k) for a thread's items, unrolled, leaving out most of those from `used` on. `used` is the same
// in the whole wave.
template <int Items, class Visit>
SURGE_DEVICE void each_item(int used, Visit visit) {
  SURGE_UNROLL
  for (int k = 0; k < Items; ++k) {
    if (k % 4 == 0 && k >= used) break;
    visit(k);
  }
}

// Writes a thread's neighbouring 16-bit numbers in few wide stores, which would conflict one by one.
template <int Items>
SURGE_DEVICE void store_sources(std::uint16_t* to, const int (&sources)[Items]) {
  using piece = chunk<least(16, 2 * Items)>;
  std::uint16_t narrow[Items];
  SURGE_UNROLL
  for (int k = 0; k < Items; ++k) narrow[k] = static_cast<std::uint16_t>(sources[k]);
  SURGE_UNROLL
  for (int k = 0; k < Items; k += size_of<piece> / 2) {
    piece bits;
    memcpy(&bits, narrow + k, sizeof(bits));
    *reinterpret_cast<piece*>(to + k) = bits;
  }
}

constexpr int log2_of(int power) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(power))) - 1;
}

}  // namespace kernel
SURGE_NAMESPACE_END
