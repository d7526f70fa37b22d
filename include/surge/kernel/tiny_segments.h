// The sort of segments of a few elements, for keys that have ranks. A wave takes neighbouring segments if all
// of them are that short, so they need no list and memory is reached in order. Each lane finds the places of
// one segment's keys by comparing each with each in registers.
#pragma once

#include <surge/kernel/segment_census.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Key, class Value, class Offset, class Order, class Data>
struct tiny_segments_blocks {
  static constexpr bool serves =
      Order::by_ranks && is_staged<Key> && (is_staged<Value> || !has_values<Value>);
  static constexpr int bytes = most(size_of<Key>, size_of<Value>);
  static constexpr tile_sort_tuning tuning = tune_tiny_segments(bytes + 2);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int items = serves ? tuning.items : 0;  // the longest such segment
  static constexpr bool only_reads_itself = true;

  marks<Offset> all;
  const segment_census* census;
  Data from;
  Data to;
  Order order;
  bool with_keys;

  // A thread has the segment that its mark ends.
  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED shared_array<unsigned char, shape.threads * items * bytes> rooms;
    SURGE_SHARED std::uint16_t all_sources[shape.threads * items];
    const index_t mark = block * shape.threads + thread_index();
    const cell<index_t> first{all[clamp<index_t>(mark - 1, 0, all.count - 1)]};
    const index_t last = all[least(mark, all.count - 1)];
    if (census->refused != 0 || lanes_where(last - first.value > items) != 0) return;
    const index_t start = shuffled(first, [](unsigned word) { return shuffle_word(word, 0); }).value;
    const auto offset = static_cast<int>(first.value - start);
    const auto size = static_cast<int>(last - first.value);
    const auto count = static_cast<int>(shuffle_word(static_cast<unsigned>(offset + size), wave_size - 1));
    const int wave_first = wave_index() * wave_size * items;
    std::uint16_t* const sources = all_sources + wave_first;

    const auto each_row = [&](auto sequence, auto visit) {
      sequence = sequence + lane_index();
      each_item<items>(count_strided(0, wave_size, count), [&](int k) {
        if (k * wave_size < anew(count - lane_index())) visit(k, lane_index() + k * wave_size, sequence);
        sequence = sequence + wave_size;
      });
    };
    const auto stage = [&]<class T>(cell<T> /*type*/, const auto& sequence, bool numbered) {
      auto* const staged = reinterpret_cast<cell<T>*>(rooms.bytes + wave_first * bytes);
      cell<T> mine[items];
      each_row(sequence,
               [&](int k, int i, const auto& place) { mine[k] = read_first<T>(place, numbered, start + i); });
      wave_barrier();
      each_row(staged, [&](int k, int /*i*/, cell<T>* place) { *place = mine[k]; });
      wave_barrier();
      return staged;
    };
    const auto write = [&](const auto* staged, const auto& sequence) {
      each_row(sequence,
               [&](int /*k*/, int i, const auto& place) { assign(*place, staged[sources[i]].value); });
    };

    const cell<Key>* const keys = stage(cell<Key>{}, from.at(0, start).keys, false);
    find_sources(keys, sources, offset, size);
    if (with_keys) write(keys, to.at(0, start).keys);
    if constexpr (has_values<Value>)
      write(stage(cell<Value>{}, from.at(0, start).values, from.numbered), to.at(0, start).values);
  }

 private:
  SURGE_DEVICE void find_sources(const cell<Key>* keys, std::uint16_t* sources, int offset, int size) const {
    using rank = typename Order::code;
    rank ranks[items] = {};
    int places[items] = {};
    int longest = 0;
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (lanes_where(k < anew(size)) == 0) continue;
      longest = k + 1;
      ranks[k] = k < size ? order(keys[offset + k].value) : ~rank{0};
      places[k] = k;
      SURGE_UNROLL
      for (int earlier = 0; earlier < k; ++earlier) {
        const int passes = ranks[k] < ranks[earlier];
        places[earlier] += passes;
        places[k] -= passes;
      }
    }
    each_item<items>(longest, [&](int k) {
      if (k < anew(size)) sources[offset + places[k]] = static_cast<std::uint16_t>(offset + k);
    });
    wave_barrier();
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
