// The stable sort of segments. Two passes over the offsets check them, count the segments of each class of
// length, and list them.
//
// Segments that fit a tile are classed by the power of two that holds them, and a tile takes as many of one
// class as it has room for. Longer ones are classed by the levels of sample sort that they need, and go
// through those together. The host launches for as many of each class as there could be, and blocks read how
// many there are.
#pragma once

#include <surge/backend/ragged_tuning.h>
#include <surge/kernel/marks.h>
#include <surge/kernel/sort_lines.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A short segment's class is the logarithm of its slots; class 0 needs no sorting.
// Memory order: the atomics only count and hand out places. What they leave is read by later kernels.
struct segment_census {
  static constexpr int classes = 16;

  word64 refused;
  word64 counted[classes];
  word64 listed[classes];
  word64 tallies[classes];  // of each tier: its segments, above the sum of their lengths
};

// The one line of a view of rank 1, which takes fewer registers than strided_lines.
template <class T>
struct lone_line {
  T* first;
  index_t stride;

  SURGE_DEVICE detail::cursor<T*, 1> line(index_t /*number*/) const {
    return detail::cursor<T*, 1>(first, stride);
  }

  template <class U>
  static lone_line<U> over(U* memory, index_t /*pitch*/) {
    return {memory, 1};
  }
};

template <class T>
lone_line<T> line_of(const strided_lines<T>& lines) {
  return {lines.first, lines.stride};
}
inline no_values line_of(no_values none) { return none; }
template <class Keys, class Values>
auto line_of(const keyed<Keys, Values>& lines) {
  return make_keyed(line_of(lines.keys), line_of(lines.values), lines.numbered);
}

// A short segment in one word.
struct short_segment {
  static constexpr int length_bits = 13;
  word64 bits;

  SURGE_DEVICE static short_segment between(word64 start, word64 end) {
    return {start << length_bits | (end - start)};
  }
  SURGE_DEVICE index_t first() const { return static_cast<index_t>(bits >> length_bits); }
  SURGE_DEVICE int length() const { return static_cast<int>(bits & ((1U << length_bits) - 1)); }
};

// The long segments that need number + 1 levels: those of more than 2^low_bits keys and up to 2^high_bits.
struct length_tier {
  index_t keys;
  index_t segments;
  int size_bits;   // of a tally
  int level_bits;  // that one level sorts by
  int low_bits;
  int high_bits = low_bits - 1 + level_bits;
  int number = 0;
  index_t first = 0;  // in the list of all tiers

  SURGE_HOST_DEVICE index_t room() const { return least(segments, (keys - 1) >> low_bits); }
  SURGE_HOST_DEVICE void advance() {
    first += room();
    ++number;
    low_bits = high_bits;
    high_bits += level_bits;
  }
};

template <class Offset>
struct census_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int items = 8;
  static constexpr int tile = shape.threads * items;
  static constexpr int classes = segment_census::classes;

  marks<Offset> all;
  length_tier first_tier;
  segment_census* census;
  short_segment* shorts;
  bucket* longs;
  bool lists;  // the second pass

  // A thread's item k is the segment that a mark ends.
  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED unsigned counts[classes];
    SURGE_SHARED index_t places[classes];
    if (lists && census->refused != 0) return;
    const int thread = thread_index();
    if (thread < classes) counts[thread] = 0;
    const Offset* const offsets = all.offsets + block * tile;
    const int lowest = block > 0 ? -1 : 0;
    const int highest = count_within(block * tile, all.count - 1, tile);
    Offset firsts[items];
    Offset lasts[items];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      const int mark = (wave_index() * items + k) * wave_size + lane_index();
      firsts[k] = offsets[clamp(mark - 1, lowest, highest)];
      lasts[k] = offsets[least(mark, highest)];
    }
    block_barrier();

    bool sound = true;
    unsigned ranks[items] = {};  // each above its class
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      const bool is_sound = all.are_sound(static_cast<index_t>(firsts[k]), static_cast<index_t>(lasts[k]));
      const auto length = static_cast<std::make_unsigned_t<Offset>>(is_sound ? lasts[k] - firsts[k] : 0);
      const bool is_long = length > 1U << first_tier.low_bits;
      const auto kind =
          static_cast<unsigned>(is_long || length < 2 ? 0 : bits_in(static_cast<unsigned>(length) - 1));
      if (lists) {
        if (is_long) list_long(static_cast<index_t>(firsts[k]), static_cast<index_t>(length));
        ranks[k] = rank_in_block(counts, kind) * classes + kind;
      } else {
        atomic_add(counts + kind, 1U);
      }
      sound &= is_sound;
    }
    if (block_any(!sound) && thread == 0) {
      atomic_or(&census->refused, word64{1});
      all.fault.post();
    }
    if (thread > 0 && thread < classes && counts[thread] > 0) {
      word64 place = atomic_add((lists ? census->listed : census->counted) + thread, word64{counts[thread]});
      SURGE_NO_UNROLL
      for (int kind = 1; lists && kind < thread; ++kind) place += census->counted[kind];
      places[thread] = static_cast<index_t>(place);
    }
    if (!lists) return;
    block_barrier();
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (ranks[k] % classes == 0) continue;
      shorts[places[ranks[k] % classes] + ranks[k] / classes] =
          short_segment::between(static_cast<word64>(firsts[k]), static_cast<word64>(lasts[k]));
    }
  }

 private:
  // Neighbours of one class stay neighbours in the list.
  SURGE_DEVICE static unsigned rank_in_block(unsigned* counts, unsigned kind) {
    const lane_mask peers = lanes_agreeing(kind);
    const int leader = bits_in(peers) - 1;
    const unsigned earlier =
        lane_index() == leader ? atomic_add(counts + kind, static_cast<unsigned>(count_lanes(peers))) : 0;
    return shuffle_word(earlier, leader) +
           static_cast<unsigned>(count_lanes(peers & ((lane_mask{1} << lane_index()) - 1)));
  }

  SURGE_DEVICE void list_long(index_t first, index_t length) const {
    length_tier tier = first_tier;
    SURGE_NO_UNROLL
    while ((length - 1) >> tier.high_bits != 0) tier.advance();
    const word64 unit = word64{1} << tier.size_bits;
    const word64 before = atomic_add(census->tallies + tier.number, unit + static_cast<word64>(length));
    longs[tier.first + static_cast<index_t>(before >> tier.size_bits)] = {
        0, first, length, static_cast<index_t>(before & (unit - 1)), false};
  }
};

// Segments of one class, 2^levels slots to each. Its operands are sequences that start with the first element
// of all.
template <int Threads, int Items>
struct segments_tile {
  static constexpr bool may_be_even = false;

  const short_segment* segments;
  int levels;
  int extent;
  int length;         // of the segment that holds the thread's own run of slots, if just one does
  unsigned held = 0;  // a bit for each row

  SURGE_DEVICE segments_tile(const short_segment* first, int count, int kind)
      : segments(first), levels(kind), extent(count << kind), length(1 << kind) {
    const int thread = fresh_thread_index();
    if (length > Items && thread * Items < extent) length = segments[thread * Items >> levels].length();
    SURGE_UNROLL
    for (int k = 0; k < Items; ++k) held |= unsigned{holds(thread + k * Threads)} << k;
  }

  SURGE_DEVICE static int slot(int thread, int row) { return thread + row; }
  SURGE_DEVICE bool holds(int slot) const {
    return (slot < extent) & (within(slot) < segments[least(slot, extent - 1) >> levels].length());
  }
  SURGE_DEVICE bool holds(int /*thread*/, int row) const { return (held >> row / Threads & 1) != 0; }
  SURGE_DEVICE index_t position(int slot) const { return segments[slot >> levels].first() + within(slot); }
  template <class Sequence>
  SURGE_DEVICE Sequence place(const Sequence& sequence, int slot) const {
    return sequence + position(slot);
  }

  template <int /*Items*/, bool Writing, class Sequence, class Visit>
  SURGE_DEVICE void each(const Sequence& sequence, int thread, Visit visit) const {
    SURGE_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (holds(thread, k * Threads)) visit(k, place(sequence, thread + k * Threads));
    }
  }

 private:
  SURGE_DEVICE int within(int slot) const { return slot & ((1 << levels) - 1); }
};

template <class Key, class Value, class Order, class Data>
struct short_segments_blocks {
  using sorting = tile_sort<Key, Value, Order>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr int slot_bits = log2_of(sorting::capacity);

  Data from;
  Data to;
  Order order;
  const segment_census* census;
  const short_segment* shorts;
  int grid;
  bool with_keys;

  // Blocks take the tiles of all classes in turn.
  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED typename sorting::shared_state shared;
    auto tile_number = static_cast<int>(block);
    const short_segment* list = shorts;
    SURGE_NO_UNROLL
    for (int kind = 1; kind <= slot_bits;) {
      const auto count = static_cast<index_t>(census->listed[kind]);
      const int bits = slot_bits - kind;
      if (const index_t first = index_t{tile_number} << bits; first < count) {
        const int in_tile = count_within(first, count, 1 << bits);
        if (!sort_in_waves(shared, list + first, in_tile, kind)) {
          const segments_tile<sorting::threads, sorting::items> tile(list + first, in_tile, kind);
          sorting sorter(shared, order);
          sorter.sort(tile, from.at(0, 0).keys);
          sorter.write(tile, from.at(0, 0), to.at(0, 0), with_keys);
        }
        block_barrier();
        tile_number += grid;
      } else {
        tile_number -= static_cast<int>((count + (1 << bits) - 1) >> bits);
        list += count;
        ++kind;
      }
    }
  }

 private:
  // Keys alone whose ranks are words may start in any order. So a few lanes load a segment straight into
  // their registers, and sort it there. Fewer than eight would reach memory in pieces too small. Gives false,
  // having written nothing, if this way does not serve.
  template <int Lanes = 8>
  SURGE_DEVICE bool sort_in_waves([[maybe_unused]] typename sorting::shared_state& shared,
                                  [[maybe_unused]] const short_segment* segments, [[maybe_unused]] int count,
                                  [[maybe_unused]] int kind) const {
    if constexpr (Order::by_ranks && !has_values<Value> && detail::number<Key> && sizeof(Key) <= 4 &&
                  Lanes <= min_wave_size) {
      constexpr int items = sorting::items;
      using network = word_sort<sorting::threads, items>;
      if (1 << kind != Lanes * items) return sort_in_waves<2 * Lanes>(shared, segments, count, kind);
      if (from.keys.stride != 1 || to.keys.stride != 1) return false;
      const int thread = fresh_thread_index();
      const int number = static_cast<int>(static_cast<unsigned>(thread) / Lanes);
      const int rank = thread & (Lanes - 1);
      const short_segment segment = segments[least(number, count - 1)];
      // A segment fills over half of its slots.
      const auto holds = [&](int k) { return k < items / 2 || k * Lanes < segment.length() - rank; };
      const auto* const source = settled(from.keys.first + (segment.first() + rank));
      cell<Key> keys[items];
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (holds(k)) keys[k] = read_first<Key>(source + k * Lanes);
      }
      unsigned ranks[items];
      bool untold = false;
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        ranks[k] = order(keys[k].value) | (holds(k) ? 0 : network::padding);
        untold |= !order.rank_tells(keys[k].value);
      }
      if (block_any(untold)) return false;
      auto* const words = reinterpret_cast<unsigned*>(shared.room.bytes);
      network(words).template sort_in_wave<Lanes>(ranks);
      const unsigned* const sorted = words + network::place(number * Lanes * items + rank);
      auto* const target = settled(to.keys.first + (segment.first() + rank));
      if (number >= count) return true;
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (holds(k)) assign(target[k * Lanes], order.key_of(sorted[network::place(k * Lanes)]));
      }
      return true;
    } else {
      return false;
    }
  }
};

// Runs a kernel of a level for the segments, or the chunks, that a tier turns out to have.
template <class Body>
struct tallied_blocks {
  static constexpr launch_shape shape = Body::shape;

  Body body;
  const word64* tally;
  int size_bits;
  int bits;
  int chunk_size;
  int grid;

  SURGE_DEVICE void operator()(index_t first_block) const {
    const auto keys = static_cast<index_t>(*tally & ((word64{1} << size_bits) - 1));
    if (keys == 0) return;
    const int blocks = (static_cast<int>(*tally >> size_bits) << bits) +
                       (chunk_size > 0 ? static_cast<int>(keys / chunk_size) : 0);
    SURGE_NO_UNROLL
    for (auto block = static_cast<int>(first_block); block < blocks; block += grid) {
      body(block);
      block_barrier();
    }
  }
};

// A tier, in the place of whole_lines. All its segments are in line 0.
struct listed_segments {
  const bucket* list;
  const word64* tally;
  int size_bits;
  index_t count;
  index_t longest;
  index_t keys;

  index_t line_length() const { return keys; }

  template <class Body>
  void launch(auto& call, index_t blocks, const Body& body, int bits, int chunk_size) const {
    const auto grid = static_cast<int>(least<index_t>(blocks, call.processors() * looping_blocks));
    call.launch(grid, tallied_blocks<Body>{body, tally, size_bits, bits, chunk_size, grid});
  }
};

// A segment has a block for each of its chunks, so that work follows length.
template <class Finish>
struct finish_by_chunk : Finish {
  SURGE_DEVICE void operator()(index_t chunk) const {
    const int owner = this->level.owners[chunk];
    const auto& whole = this->level.segments[owner];
    const int number = static_cast<int>(chunk) - whole.first_chunk;
    if (whole.size > 0 && number < whole.rule.fan) this->take_slots(owner, number, whole.chunks);
  }
};

template <class Key, class Value, class Order, class Data>
void sort_tier(auto& call, scratch_stack scratch, const Data& source, const Data& data, const Order& order,
               const listed_segments& tier, bool with_keys) {
  const sort_levels<Key, Value, Order, listed_segments> levels(call, scratch, tier);
  auto spare = take_lines<Key, Value, decltype(data.keys)>(scratch, 1, tier.keys);
  if (scratch.measures()) return;
  // The counts of chunks that do not exist are scanned too.
  if (levels.table_size() > 0)
    zero_bytes(levels.last().offsets, static_cast<std::size_t>(levels.table_size()) * sizeof(index_t),
               call.call.stream());
  levels.run(call, source, data, spare, order);
  using finish = finish_blocks<Key, Value, Order, decltype(spare), Data>;
  levels.launch_chunks(call, levels.count - 1,
                       finish_by_chunk<finish>{{spare, data, order, levels.last(), with_keys, 0}});
}

// Sorts the segments of line 0 of `source` into `data`, as sort_lines does its lines. It writes only those of
// two elements or more, and none if an offset is bad. There are elements.
template <class Key, class Value, class Offset, class Order, class Data>
void sort_segments(auto& whole_call, scratch_stack scratch, const marks<Offset>& all, const Data& source,
                   const Data& data, const Order& order, bool with_keys) {
  if constexpr (sorts_directly<Key>) {
    using shorts_type = short_segments_blocks<Key, Value, Order, Data>;
    const index_t segments = all.count - 1;
    const length_tier first_tier{all.elements, segments,
                                 static_cast<int>(std::bit_width(static_cast<word64>(all.elements))),
                                 log2_of(distribution<Key, Value, Order>::max_slots), shorts_type::slot_bits};
    if (static_cast<word64>(first_tier.room()) > ~word64{0} >> first_tier.size_bits)
      throw std::length_error(std::string("surge::") + whole_call.what() + ": the sequence is too long");
    length_tier end = first_tier;
    while (end.room() > 0) end.advance();

    auto call = chain_for(whole_call, all.elements);
    auto* const census = scratch.take<segment_census>(1);
    auto* const longs = scratch.take<bucket>(end.first);
    auto* const shorts = scratch_stack(scratch).take<short_segment>(least(segments, all.elements / 2));
    if (!scratch.measures()) {
      using counting = census_blocks<Offset>;
      zero_bytes(census, sizeof(*census), whole_call.stream());
      for (const bool lists : {false, true})
        call.launch(divide_up<index_t>(all.count, counting::tile),
                    counting{all, first_tier, census, shorts, longs, lists});
      const index_t tiles =
          least(segments, (2 * all.elements >> shorts_type::slot_bits) + shorts_type::slot_bits);
      const auto grid = static_cast<int>(
          least<index_t>(checked_block_count(call, tiles), call.processors() * looping_blocks));
      call.launch(grid, shorts_type{source, data, order, census, shorts, grid, with_keys});
    }
    for (length_tier tier = first_tier; tier.number < end.number; tier.advance()) {
      auto* const tally = scratch.measures() ? nullptr : census->tallies + tier.number;
      sort_tier<Key, Value>(call, scratch, source, data, order,
                            {longs + tier.first, tally, tier.size_bits, tier.room(),
                             least(all.elements, index_t{1} << tier.high_bits), all.elements},
                            with_keys);
    }
  } else {
    sort_large_keys<Key, Value>(whole_call, scratch, source, data, order, 1, all.elements, with_keys,
                                [&](scratch_stack rest, const auto& numbers, const auto& by_keys) {
                                  sort_segments<index_t, no_values>(whole_call, rest, all, numbers, numbers,
                                                                    by_keys, true);
                                });
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
