// The stable sort of segments: a census of their lengths, then the tiny and the short ones, then each tier of
// long ones. The host launches for as many of each class as there could be, and blocks read how many there
// are. If the segments are few, one kernel does all that comes before the tiers.
#pragma once

#include <surge/backend/stand_ins.h>
#include <surge/core/require.h>
#include <surge/kernel/few_segments.h>
#include <surge/kernel/long_segments.h>
#include <surge/kernel/short_segments.h>
#include <surge/kernel/tiny_segments.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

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
      detail::reject<std::length_error>(whole_call.what(), "the sequence is too long");
    length_tier end = first_tier;
    while (end.room() > 0) end.advance();

    auto call = chain_for(whole_call, all.elements);
    auto* const census = scratch.take<segment_census>(1);
    const long_list longs{first_tier, census, scratch.take<bucket>(end.first)};
    auto* const shorts = scratch_stack(scratch).take<short_segment>(least(segments, all.elements / 2));
    const bool are_few = segments <= few_segments * call.processors();
    if (!scratch.measures() && are_few) {
      call.launch(all.count, few_segments_blocks<Key, Value, Offset, Order, Data>{all, longs, source, data,
                                                                                  order, with_keys});
    } else if (!scratch.measures()) {
      using counting = census_blocks<Offset>;
      using tiny = tiny_segments_blocks<Key, Value, Offset, Order, Data>;
      zero_bytes(census, sizeof(*census), whole_call.stream());
      for (const bool lists : {false, true})
        call.launch(divide_up<index_t>(all.count, counting::tile),
                    counting{all, longs, shorts, tiny::items, lists});
      if constexpr (tiny::serves)
        call.launch(divide_up<index_t>(all.count, tiny::shape.threads),
                    tiny{all, census, source, data, order, with_keys});
      const index_t tiles =
          least(segments, (2 * all.elements >> shorts_type::slot_bits) + shorts_type::slot_bits);
      const auto grid = static_cast<int>(
          least<index_t>(checked_block_count(call, tiles), call.processors() * looping_blocks));
      call.launch(grid, shorts_type{source, data, order, census, shorts, grid, with_keys});
    }
    const unsigned tiers = scratch.measures() || end.number == 0 ? ~0U : await_tiers(whole_call, all.fault);
    for (length_tier tier = first_tier; tier.number < end.number; tier.advance()) {
      if ((tiers & tier.bit()) == 0) continue;
      auto* const tally = scratch.measures() ? nullptr : census->tallies + tier.number;
      sort_tier<Key, Value>(call, scratch, source, data, order,
                            {longs.entries + tier.first, tally, tier.size_bits, tier.room(),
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
