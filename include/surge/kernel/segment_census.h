// The first step of a sort of segments. Two passes over the offsets check them, count the segments of each
// class of length, and list them. Runs of tiny ones are left out.
#pragma once

#include <surge/kernel/marks.h>
#include <surge/kernel/splitting.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A short segment's class is the logarithm of its slots; class 0 needs no sorting.
// Memory order: the atomics only count and hand out places. What they leave is read by later kernels.
struct segment_census {
  static constexpr int classes = 16;

  word64 refused;
  unsigned tiers;  // the bits of those that have segments
  word64 counted[classes];
  word64 listed[classes];
  word64 tallies[classes];  // of each tier: its segments, above the sum of their lengths
};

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
  SURGE_HOST_DEVICE unsigned bit() const { return 1U << number; }
  SURGE_HOST_DEVICE void advance() {
    first += room();
    ++number;
    low_bits = high_bits;
    high_bits += level_bits;
  }
};

// The long segments, tier after tier.
struct long_list {
  length_tier first_tier;
  segment_census* census;
  bucket* entries;

  SURGE_DEVICE length_tier tier_of(index_t length) const {
    length_tier tier = first_tier;
    SURGE_NO_UNROLL
    while ((length - 1) >> tier.high_bits != 0) tier.advance();
    return tier;
  }

  SURGE_DEVICE void add(index_t first, index_t length) const {
    const length_tier tier = tier_of(length);
    const word64 unit = word64{1} << tier.size_bits;
    const word64 before = atomic_add(census->tallies + tier.number, unit + static_cast<word64>(length));
    entries[tier.first + static_cast<index_t>(before >> tier.size_bits)] = {
        0, first, length, static_cast<index_t>(before & (unit - 1)), false};
  }
};

// A host that waits for the call anyway can learn which tiers have segments, and start no kernels for the
// others. The news travels as the value of the fault, which bad offsets do not use.
// Memory order: the word publishes nothing else.
SURGE_DEVICE void post_tiers(const fault_report& fault, unsigned tiers) {
  if (fault.words != nullptr) store_for_host(fault.words + 1, word64{1} << 32 | tiers);
}

// Without news, all tiers may have segments.
unsigned await_tiers(const auto& call, const fault_report& fault) {
  const word64 news = fault.words != nullptr ? call.await_word(fault.words + 1) : 0;
  return news != 0 ? static_cast<unsigned>(news) : ~0U;
}

template <class Offset>
struct census_blocks {
  static constexpr launch_shape shape = shape_of();
  static constexpr int items = 8;
  static constexpr int tile = shape.threads * items;
  static constexpr int classes = segment_census::classes;

  marks<Offset> all;
  long_list longs;
  short_segment* shorts;
  unsigned tiny;  // a wave whose segments are all at most this long leaves them out
  bool lists;     // the second pass

  // A thread's item k is the segment that a mark ends.
  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED unsigned counts[classes];
    SURGE_SHARED index_t places[classes];
    segment_census* const census = longs.census;
    const int thread = thread_index();
    if (lists && block == 0 && thread == 0) post_tiers(all.fault, census->tiers);
    if (lists && census->refused != 0) return;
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
    unsigned tiers = 0;
    unsigned ranks[items] = {};  // each above its class
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      const bool is_sound = all.are_sound(static_cast<index_t>(firsts[k]), static_cast<index_t>(lasts[k]));
      const auto length = static_cast<std::make_unsigned_t<Offset>>(is_sound ? lasts[k] - firsts[k] : 0);
      sound &= is_sound;
      if (lanes_where(length > tiny) == 0) continue;
      const bool is_long = length > 1U << longs.first_tier.low_bits;
      const auto kind =
          static_cast<unsigned>(is_long || length < 2 ? 0 : bits_in(static_cast<unsigned>(length) - 1));
      if (lists) {
        if (is_long) longs.add(static_cast<index_t>(firsts[k]), static_cast<index_t>(length));
        ranks[k] = rank_in_block(counts, kind) * classes + kind;
      } else {
        if (is_long) tiers |= longs.tier_of(static_cast<index_t>(length)).bit();
        atomic_add(counts + kind, 1U);
      }
    }
    if (tiers != 0) atomic_or(&census->tiers, tiers);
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
};

}  // namespace kernel
SURGE_NAMESPACE_END
