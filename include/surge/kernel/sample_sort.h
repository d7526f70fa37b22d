// The stable sort of lines of any length. Each level cuts every segment into up to 256 buckets, by a rule
// drawn from a sample, until buckets fit a block's tile; a block then finishes each. Since the rules follow
// the keys, the number of levels depends on the length alone, and the host never waits to learn it.
#pragma once

#include <surge/kernel/distribute.h>
#include <surge/kernel/finish.h>
#include <surge/kernel/map.h>
#include <surge/kernel/scan.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// The levels that lines of one length go through.
template <class Key, class Value, class Order>
class sort_levels {
  using plan = distribution<Key, Value, Order>;
  using level_type = sort_level<Key, Order>;
  static constexpr int capacity = tile_sort<Key, Value, Order>::capacity;

 public:
  int count = 0;
  bool by_bytes = false;  // the levels alone sort the keys
  index_t buckets;        // that the last level leaves

  sort_levels(auto& call, scratch_stack& scratch, index_t lines, index_t length) : buckets(lines) {
    const index_t keys = lines * length;
    levels_[0].length = length;
    levels_[0].slots = 1;
    if (length <= capacity) return;
    // Buckets should be half full. Where errors of two samples add up, there are spare ones.
    constexpr int max_bits = log2_of(plan::max_slots);
    int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>((length - 1) / (capacity / 2))));
    count = divide_up(bits, max_bits);
    if (count > 1) bits = least(bits + 1, count * max_bits);
    by_bytes = Order::by_ranks && sizeof(Key) <= 2 && max_bits == 8 && count > 1;
    if (by_bytes) count = 2;

    index_t offsets = 0;
    for (int l = 0; l < count; ++l) {
      const int level_bits = by_bytes ? (l < size_of<Key> ? 8 : 0) : bits / (count - l);
      bits -= level_bits;
      level_type& level = levels_[l];
      const index_t segments = std::exchange(buckets, buckets << level_bits);
      level.length = length;
      level.slots = 1 << level_bits;
      level.byte_shift = by_bytes ? 8 * (size_of<Key> - 1 - l) : -1;
      level.is_last = !by_bytes && l + 1 == count;
      // Few keys go in small chunks, to spread over the card. Segments start new chunks, which costs each
      // one.
      level.chunk_size = (level.is_last ? 1 : plan::chunk_tiles) * plan::tile;
      while (level.chunk_size > 2048 && keys < index_t{level.chunk_size} * call.processors() * 3 / 4)
        level.chunk_size /= 2;
      segments_[l] = segments;
      chunks_[l] = checked_block_count(call, keys / level.chunk_size + segments);

      level.parents = l == 0 ? nullptr : levels_[l - 1].children;
      level.segments = scratch.take<segment<Key, Order>>(segments);
      level.splitters =
          reinterpret_cast<cell<typename Order::code>*>(scratch.take<typename Order::code>(buckets));
      level.runs = scratch.take<slot_run>(buckets);
      level.owners = scratch.take<int>(chunks_[l]);
      if (!level.is_last) level.children = scratch.take<bucket>(buckets);
      offsets = most(offsets, divide_up<index_t>(chunks_[l] << level_bits, level.is_last ? 4 : 1));
    }
    index_t* const table = scratch.take<index_t>(offsets);
    for (level_type& level : levels_) {
      level.offsets = table;
      level.starts = reinterpret_cast<std::uint16_t*>(table);
    }
  }

  const level_type& last() const { return levels_[most(0, count - 1)]; }

  template <class From, class To>
  void run(auto& call, int l, const From& from, const To& to, bool in_place, const Order& order) const {
    using Keys = decltype(from.keys);
    const level_type& level = levels_[l];
    call.launch(segments_[l], sample_blocks<Key, Order, Keys>{from.keys, order, level});
    if (!level.is_last) {
      call.launch(chunks_[l], count_digits_blocks<plan, Key, Order, Keys>{from.keys, order, level});
      scan(call, static_cast<const index_t*>(level.offsets), level.offsets, chunks_[l] * level.slots, 1,
           plus<index_t>{}, scan_kind<index_t>(0, true));
    }
    call.launch(chunks_[l], distribute_blocks<Key, Value, Order, From, To>{from, to, order, level, in_place});
  }

 private:
  static constexpr int max_levels = divide_up(48, log2_of(plan::max_slots));

  level_type levels_[max_levels] = {};
  index_t segments_[max_levels] = {};
  index_t chunks_[max_levels] = {};
};

// Sorts `source` into `data`, which may be the same. Unless `with_keys`, the keys left in `data` mean
// nothing.
template <class Key, class Value, class Call, class Order, class Data>
void sample_sort(Call& whole_call, scratch_stack scratch, const Data& source, const Data& data,
                 const Order& order, index_t lines, index_t length, bool with_keys) {
  // Kernels that overlap share a setting of the caches, which costs long ones more than they gain.
  chain<Call> call{whole_call, lines * length <= 1 << 23};
  const sort_levels<Key, Value, Order> levels(call, scratch, lines, length);
  const auto spare =
      scratch.take_lines<Key, Value, decltype(data.keys)>(levels.count > 0 ? lines : 0, length);

  if (scratch.measures()) return;

  // The last level leaves its tiles in the spare lines, wherever it finds them.
  for (int l = 0; l < levels.count; ++l) {
    if (l % 2 == 0) {
      levels.run(call, l, l == 0 ? source : data, spare, false, order);
    } else if (l + 1 < levels.count || levels.by_bytes) {
      levels.run(call, l, spare, data, false, order);
    } else {
      levels.run(call, l, spare, spare, true, order);
    }
  }
  // Many slots stay empty, so where blocks are plenty each takes several.
#ifndef T_SH
#define T_SH 2
#endif
  const int slot_bits = log2_of(levels.last().slots);
  const int shared_bits = levels.buckets > 64 * call.processors() ? least(slot_bits, T_SH) : 0;
  const auto finish = [&]<class From>(const From& from) {
    call.launch(levels.buckets >> shared_bits,
                finish_blocks<Key, Value, Order, From, Data>{from, data, order, levels.last(), with_keys, slot_bits - shared_bits});
  };
  if (levels.count == 0) {
    finish(source);
  } else if (!levels.by_bytes) {
    finish(spare);
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
