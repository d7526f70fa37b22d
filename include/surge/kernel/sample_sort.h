// The stable sort of lines of any length. Each level cuts every segment into up to 256 buckets, by a rule
// drawn from a sample, until buckets fit a block's tile; a block then finishes each. Since the rules follow
// the keys, the number of levels depends on the length alone, and the host never waits to learn it.
#pragma once

#include <surge/backend/stand_ins.h>
#include <surge/kernel/distribute.h>
#include <surge/kernel/finish.h>
#include <surge/kernel/map.h>
#include <surge/kernel/scan.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// What the first level cuts: `count` segments of up to `longest` keys, with `keys` in all. These are whole
// lines.
struct whole_lines {
  static constexpr const bucket* list = nullptr;
  index_t count;
  index_t longest;
  index_t keys = count * longest;

  index_t line_length() const { return longest; }

  // Starts a block for each segment of a level, where each of the first level's has become 2^bits, or if
  // there is a `chunk_size` for each chunk.
  void launch(auto& call, index_t blocks, const auto& body, int /*bits*/, int /*chunk_size*/) const {
    call.launch(blocks, body);
  }
};

// The levels that such segments go through.
template <class Key, class Value, class Order, class Segments = whole_lines>
class sort_levels {
  using plan = distribution<Key, Value, Order>;
  using level_type = sort_level<Key, Order>;
  static constexpr int capacity = tile_sort<Key, Value, Order>::capacity;
  static constexpr bool only_counts = may_fill<Key, Value, Order> && sizeof(Key) == 1;  // if by bytes

 public:
  int count = 0;
  bool by_bytes = false;  // the levels alone sort the keys
  index_t buckets;        // that the last level leaves

  sort_levels(auto& call, scratch_stack& scratch, const Segments& all) : buckets(all.count), all_(all) {
    const index_t keys = all.keys;
    const index_t length = all.longest;
    levels_[0].length = length;
    levels_[0].slots = 1;
    if (length <= capacity) return;
    // Buckets should be half full. Where errors of two samples add up, there are spare ones.
    constexpr int max_bits = log2_of(plan::max_slots);
    int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>((length - 1) / (capacity / 2))));
    count = divide_up(bits, max_bits);
    if (count > 1) bits = least(bits + 1, count * max_bits);
    by_bytes = Order::by_ranks && sizeof(Key) <= 2 && max_bits == 8 && bits > (sizeof(Key) == 1 ? 6 : 8) &&
               std::is_same_v<Segments, whole_lines>;
    if (by_bytes) count = only_counts ? 1 : 2;

    index_t offsets = 0;
    for (int l = 0; l < count; ++l) {
      const int level_bits = by_bytes ? (l < size_of<Key> ? 8 : 0) : bits / (count - l);
      bits -= level_bits;
      level_type& level = levels_[l];
      const index_t segments = std::exchange(buckets, buckets << level_bits);
      level.length = all.line_length();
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

      level.parents = l == 0 ? all.list : levels_[l - 1].children;
      level.segments = scratch.take<segment<Key, Order>>(segments);
      level.splitters = scratch.take<cell<typename Order::code>>(buckets);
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

  // The counts that the levels before the last one scan.
  index_t table_size() const { return count < 2 ? 0 : chunks_[count - 2] * levels_[count - 2].slots; }

  // The last level leaves its tiles in the spare lines, wherever it finds them.
  template <class Data, class Spare>
  void run(auto& call, const Data& source, const Data& data, const Spare& spare, const Order& order) const {
    if constexpr (only_counts) {
      if (by_bytes) return run_level(call, 0, source, data, false, order);
    }
    for (int l = 0; l < count; ++l) {
      if (l % 2 == 0) {
        run_level(call, l, l == 0 ? source : data, spare, false, order);
      } else if (l + 1 < count || by_bytes) {
        run_level(call, l, spare, data, false, order);
      } else {
        run_level(call, l, spare, spare, true, order);
      }
    }
  }

  void launch_chunks(auto& call, int l, const auto& body) const {
    all_.launch(call, chunks_[l], body, bits_before(l), levels_[l].chunk_size);
  }

 private:
  int bits_before(int l) const {
    return std::countr_zero(static_cast<std::uint64_t>(segments_[l] / all_.count));
  }

  template <class From, class To>
  void run_level(auto& call, int l, const From& from, const To& to, bool in_place, const Order& order) const {
    using Keys = decltype(from.keys);
    const level_type& level = levels_[l];
    all_.launch(call, segments_[l], sample_blocks<Key, Order, Keys>{from.keys, order, level}, bits_before(l),
                0);
    if (!level.is_last) {
      launch_chunks(call, l, count_digits_blocks<plan, Key, Order, Keys>{from.keys, order, level});
      scan(call, static_cast<const index_t*>(level.offsets), level.offsets, chunks_[l] * level.slots, 1,
           plus<index_t>{}, scan_kind<index_t>(0, true));
    }
    launch_chunks(call, l, distribute_blocks<Key, Value, Order, From, To>{from, to, order, level, in_place});
  }

  static constexpr int max_levels = divide_up(48, log2_of(plan::max_slots));

  Segments all_;
  level_type levels_[max_levels] = {};
  index_t segments_[max_levels] = {};
  index_t chunks_[max_levels] = {};
};

// Kernels that overlap share a setting of the caches, which costs long ones more than they gain.
template <class Call>
chain<Call> chain_for(Call& call, index_t keys) {
  return {{call}, keys <= 1 << 23};
}

// Sorts `source` into `data`, which may be the same. Unless `with_keys`, the keys left in `data` mean
// nothing.
template <class Key, class Value, class Call, class Order, class Data>
void sample_sort(Call& whole_call, scratch_stack scratch, const Data& source, const Data& data,
                 const Order& order, index_t lines, index_t length, bool with_keys) {
  auto call = chain_for(whole_call, lines * length);
  const sort_levels<Key, Value, Order> levels(call, scratch, {lines, length});
  const auto spare =
      take_lines<Key, Value, decltype(data.keys)>(scratch, levels.count > 0 ? lines : 0, length);
  if (scratch.measures()) return;

  levels.run(call, source, data, spare, order);
  // Many slots stay empty, so where blocks are plenty each takes several.
  const int slot_bits = log2_of(levels.last().slots);
  const int shared_bits = levels.buckets > 64 * call.processors() ? least(slot_bits, 2) : 0;
  const auto finish = [&]<class From>(const From& from) {
    call.launch(levels.buckets >> shared_bits,
                finish_blocks<Key, Value, Order, From, Data>{from, data, order, levels.last(), with_keys,
                                                             slot_bits - shared_bits});
  };
  if (levels.count == 0) {
    finish(source);
  } else if (!levels.by_bytes) {
    finish(spare);
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
