// The stable sort of lines of any length. Each level cuts every segment into up to 256 buckets, by a rule
// drawn from a sample, until buckets fit a block's tile; a block then finishes each. Since the rules follow
// the keys, the number of levels depends on the length alone, and the host never waits to learn it.
#pragma once

#include <surge/kernel/distribute.h>
#include <surge/kernel/map.h>
#include <surge/kernel/scan.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Sorts each bucket into `data`. A bucket that chance made too large is sorted tile by tile, and merged.
template <class Key, class Value, class Order, class From, class Data, class Spare>
struct finish_blocks {
  using sorting = tile_sort<Key, Value, Order>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = sorting::capacity;

  From from;
  Data data;
  Spare spare;
  Order order;
  const bucket* buckets;
  index_t length;
  bool in_place;
  bool with_keys;

  SURGE_DEVICE void operator()(index_t number) const {
    SURGE_SHARED typename sorting::shared_state shared;
    const bucket mine = bucket_or_line(buckets, number, length);
    if (mine.all_equal && in_place) return;
    SURGE_NO_UNROLL
    for (index_t done = 0; done < mine.size; done += capacity) {
      const stretch_tile<threads> tile(mine.first + done, count_within(done, mine.size, capacity));
      const auto source = from.at(mine.line, tile.first);
      const auto target = data.at(mine.line, tile.first);
      if constexpr (has_values<Value>) {
        if (!source.numbered) prefetch_stretch<Value, threads>(source.values, tile.length);
      }
      #ifdef T_PFF
      if (tile.first + T_PFF + capacity <= length) prefetch_stretch<Key, threads>(source.keys + T_PFF, tile.length);
#endif
      if (done > 0) block_barrier();
      sorting sorter(shared, order);
      sorter.sort(tile, source.keys);
      sorter.write(tile, source, target, with_keys || mine.size > capacity);
    }
    SURGE_NO_UNROLL
    for (index_t width = capacity; width < mine.size && !mine.all_equal; width *= 4) {
      merge_runs(data.at(mine.line, mine.first), spare.at(mine.line, mine.first), mine.size, width);
      merge_runs(spare.at(mine.line, mine.first), data.at(mine.line, mine.first), mine.size, 2 * width);
    }
  }

 private:
  template <class Source, class Target>
  SURGE_DEVICE void merge_runs(const Source& source, const Target& target, index_t size, index_t width) const {
    const auto before = [&](const Key& a, const Key& b) { return order.before(order(a), order(b)); };
    constexpr int stretch = 8;
    block_barrier();
    SURGE_NO_UNROLL
    for (index_t first = thread_index() * stretch; first < size; first += threads * stretch) {
      const index_t pair = first & -(2 * width);
      const index_t middle = least(pair + width, size);
      const index_t last = least(middle + width, size);
      index_t a = pair + merge_path([&](index_t i) { return load(source.keys, pair + i); }, middle - pair,
                                    [&](index_t i) { return load(source.keys, middle + i); }, last - middle,
                                    first - pair, before);
      index_t b = middle + (first - a);
      SURGE_NO_UNROLL
      for (index_t next = first; next < least(first + stretch, last); ++next) {
        const bool takes_b = b < last && (a == middle || before(load(source.keys, b), load(source.keys, a)));
        const index_t taken = takes_b ? b++ : a++;
        assign(target.keys[next], load(source.keys, taken));
        if constexpr (has_values<Value>) assign(target.values[next], load(source.values, taken));
      }
    }
  }
};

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

  sort_levels(auto& call, scratch_stack& scratch, index_t lines, index_t length) : buckets(lines), keys_(lines * length) {
    if (length <= capacity) return;
    // Buckets should be half full. Where errors of two samples add up, there are spare ones.
    constexpr int max_bits = log2_of(plan::max_slots);
    int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>((length - 1) / (capacity / 2))));
    count = divide_up(bits, max_bits);
    if (count > 1) bits = least(bits + 1, count * max_bits);
    by_bytes = Order::by_ranks && sizeof(Key) <= 2 && max_bits == 8 && count > 1;
    if (by_bytes) count = 2;

    // Few keys go in small chunks, to spread over the card.
    chunk_size_ = plan::chunk_tiles * plan::tile;
    while (chunk_size_ > 2048 && keys_ < index_t{chunk_size_} * call.processors() * 3 / 4) chunk_size_ /= 2;

    index_t offsets = 0;
    for (int l = 0; l < count; ++l) {
      const int level_bits = by_bytes ? (l < size_of<Key> ? 8 : 0) : bits / (count - l);
      bits -= level_bits;
      const index_t segments = std::exchange(buckets, buckets << level_bits);
      offsets = most(offsets, index_t{checked_block_count(call, chunks(segments))} << level_bits);
      levels_[l] = {l == 0 ? nullptr : levels_[l - 1].children,
                    scratch.take<bucket>(buckets),
                    scratch.take<segment<Key, Order>>(segments),
                    reinterpret_cast<cell<typename Order::code>*>(scratch.take<typename Order::code>(buckets)),
                    scratch.take<bool>(buckets),
                    scratch.take<int>(chunks(segments)),
                    nullptr,
                    length,
                    chunk_size_,
                    1 << level_bits,
                    by_bytes ? 8 * (size_of<Key> - 1 - l) : -1,
                    l + 1 == count};
      segments_[l] = segments;
    }
    index_t* const shared_offsets = scratch.take<index_t>(offsets);
    for (level_type& level : levels_) level.offsets = shared_offsets;
  }

  const bucket* last_buckets() const { return count == 0 ? nullptr : levels_[count - 1].children; }

  template <class From, class To>
  void run(auto& call, int l, const From& from, const To& to, const Order& order) const {
    using Keys = decltype(from.keys);
    const level_type& level = levels_[l];
    const index_t blocks = chunks(segments_[l]);
    call.launch(segments_[l], sample_blocks<Key, Order, Keys>{from.keys, order, level});
    call.launch(blocks, count_digits_blocks<plan, Key, Order, Keys>{from.keys, order, level});
    scan(call, static_cast<const index_t*>(level.offsets), level.offsets, blocks * level.slots, 1,
         plus<index_t>{}, scan_kind<index_t>(0, true));
    call.launch(blocks, distribute_blocks<Key, Value, Order, From, To>{from, to, order, level});
  }

 private:
  static constexpr int max_levels = divide_up(48, log2_of(plan::max_slots));

  // Segments start new chunks, which costs each at most one.
  index_t chunks(index_t segments) const { return keys_ / chunk_size_ + segments; }

  index_t keys_;
  int chunk_size_ = 0;
  level_type levels_[max_levels] = {};
  index_t segments_[max_levels] = {};
};

// Sorts `source` into `data`, which may be the same. Unless `with_keys`, the keys left in `data` mean nothing.
template <class Key, class Value, class Call, class Order, class Data>
void sample_sort(Call& whole_call, scratch_stack scratch, const Data& source, const Data& data, const Order& order,
                 index_t lines, index_t length, bool with_keys) {
  chain<Call> call{whole_call};
  const sort_levels<Key, Value, Order> levels(call, scratch, lines, length);
  const auto spare = scratch.take_lines<Key, Value, decltype(data.keys)>(levels.count > 0 ? lines : 0, length);
  using Spare = std::remove_const_t<decltype(spare)>;
  if (scratch.measures()) return;

  for (int l = 0; l < levels.count; ++l) {
    if (l % 2 == 0) {
      levels.run(call, l, l == 0 ? source : data, spare, order);
    } else {
      levels.run(call, l, spare, data, order);
    }
  }
  const auto finish = [&]<class From>(const From& from, bool from_data) {
    call.launch(levels.buckets, finish_blocks<Key, Value, Order, From, Data, Spare>{
                                    from, data, spare, order, levels.last_buckets(), length, from_data, with_keys});
  };
  if (levels.count % 2 == 1) {
    finish(spare, false);
  } else if (!levels.by_bytes) {
    finish(levels.count == 0 ? source : data, true);
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
