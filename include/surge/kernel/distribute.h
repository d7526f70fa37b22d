// Moves the keys of each segment to their buckets, stably. One kernel counts the digits in each chunk, a scan
// turns the counts into places, and another kernel orders a tile at a time in shared memory and writes it.
// No block waits for another. The last level needs no counts: its tiles stay where they are.
#pragma once

#include <surge/core/partition_point.h>
#include <surge/kernel/splitting.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Key, class Value, class Order>
struct distribution {
  static constexpr int staged_bytes = most(size_of<Key>, is_staged<Value>    ? size_of<Value>
                                                         : has_values<Value> ? 2
                                                                             : 0);
  static constexpr distribute_tuning tuning = tune_distribute(staged_bytes);
  static constexpr int threads = tuning.shape.threads;
  static constexpr int items = tuning.items;
  static constexpr int tile = threads * items;
  // Narrow keys share their counts among tiles, which keeps scratch small.
  static constexpr int chunk_tiles = divide_up(4, size_of<Key> + (has_values<Value> ? size_of<Value> : 0));
  // Each bucket gets 16 samples at least, and a thread to look after it.
  static constexpr int max_slots = least(least(256, tile_sort<Key, no_values, Order>::threads),
                                         least(threads, tile_sort<Key, no_values, Order>::capacity / 16));
};

// A block's chunk of a segment, and the digits of its keys. A thread's item k is key k * wave_size + lane of
// its wave's part of a tile.
template <class Plan, class Key, class Order>
class chunk_reader {
  using code = typename Order::code;
  static constexpr int items = Plan::items;

 public:
  struct tables {
    shared_array<code, Plan::max_slots> tree;  // node n has children 2n and 2n + 1, which spreads banks
    shared_array<code, Plan::max_slots> splitters;
    bool repeated[Plan::max_slots + 1];
  };

  const int owner;
  const segment<Key, Order> whole;
  const int number;  // in the segment
  const index_t first;
  const int size;

  SURGE_DEVICE chunk_reader(const sort_level<Key, Order>& level, const Order& order, index_t block)
      : owner(level.owners[block]),
        whole(level.segments[owner]),
        number(static_cast<int>(block) - whole.first_chunk),
        first(whole.first + index_t{number} * level.chunk_size),
        size(count_within(first, whole.first + whole.size, level.chunk_size)),
        level_(level),
        order_(order) {}

  SURGE_DEVICE index_t& offset(int digit) const { return offsets(digit)[number]; }
  SURGE_DEVICE index_t* offsets(int digit) const {
    return level_.offsets + (index_t{whole.first_chunk} * level_.slots + index_t{digit} * whole.chunks);
  }

  SURGE_DEVICE static int wave_first() { return wave_index() * wave_size * items; }
  SURGE_DEVICE static int item(int k) { return wave_first() + lane_index() + k * wave_size; }

  SURGE_DEVICE static bool holds(int k, int count) { return k * wave_size < anew(count - item(0)); }

  // Items past the end of the tile are zero.
  template <class Keys>
  SURGE_DEVICE static void load_keys(const Keys& tile, int count, cell<Key> (&keys)[items]) {
    const Keys mine = tile + least(item(0), count);
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (holds(k, count)) keys[k] = load(mine, k * wave_size);
    }
  }

  // A barrier must follow before digits are found by splitters.
  SURGE_DEVICE void load_tables(tables& to) const {
    const int slot = thread_index();
    const int fan = whole.rule.fan;
    if (whole.rule.way != split_by::splitters || slot >= fan) return;
    const index_t at = index_t{owner} * level_.slots + slot;
    to.repeated[slot] = slot + 1 < fan && level_.runs[at + 1].is_repeat;
    if (slot + 1 == fan) return;
    const cell<code> splitter = level_.splitters[at];
    to.splitters[slot] = splitter;
    to.tree[(fan + slot + 1) >> bits_in(static_cast<unsigned>((slot + 1) & -(slot + 1)))] = splitter;
  }

  SURGE_DEVICE void find_digits(tables& from, const cell<Key> (&keys)[items], int count,
                                int (&digits)[items]) const {
    if constexpr (interpolates<Key, Order>) {
      if (whole.rule.way == split_by::interpolation) {
        SURGE_UNROLL
        for (int k = 0; k < items; ++k) digits[k] = whole.rule.interpolate(keys[k].value, order_);
        return;
      }
    }
    if constexpr (Order::by_ranks && sizeof(Key) <= 2) {
      if (whole.rule.way == split_by::byte) {
        SURGE_UNROLL
        for (int k = 0; k < items; ++k)
          digits[k] = static_cast<int>(order_(keys[k].value) >> level_.byte_shift & 255);
        return;
      }
    }
    // A comparator sees real keys only.
    const auto is_real = [&](int k) { return Order::by_ranks || holds(k, count); };
    constexpr int step = size_of<code>;  // nodes are counted in bytes, which saves an instruction a level
    SURGE_UNROLL
    for (int& node : digits) node = step;
    SURGE_NO_UNROLL
    for (int reached = 1; reached < whole.rule.fan; reached *= 2) {
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        const code& splitter = reinterpret_cast<const cell<code>*>(from.tree.bytes + digits[k])->value;
        digits[k] *= 2;
        if (is_real(k) && order_.before(splitter, order_(keys[k].value))) digits[k] += step;
      }
    }
    SURGE_UNROLL
    for (int& node : digits) node = static_cast<int>(static_cast<unsigned>(node) / step) - whole.rule.fan;
    if (!whole.rule.repeats) return;
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      digits[k] += is_real(k) && from.repeated[digits[k]] &&
                   !order_.before(order_(keys[k].value), from.splitters[digits[k]].value);
    }
  }

 private:
  const sort_level<Key, Order>& level_;
  const Order& order_;
};

template <class Plan, class Key, class Order, class Keys>
struct count_digits_blocks {
  using reader = chunk_reader<Plan, Key, Order>;
  static constexpr launch_shape shape = {Plan::threads, SURGE_MIN_WAVES_PER_EU};
  static constexpr bool only_reads_itself = true;

  Keys keys;
  Order order;
  sort_level<Key, Order> level;

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED typename reader::tables tables;
    SURGE_SHARED unsigned counts[Plan::max_slots + 1];  // the last counts items past the end
    const reader chunk(level, order, block);
    const int thread = thread_index();
    if (chunk.size == 0 || chunk.whole.rule.way == split_by::nothing) {
      if (thread < level.slots) chunk.offset(thread) = thread == 0 ? chunk.size : 0;
      return;
    }
    SURGE_NO_UNROLL
    for (int done = 0; done < Plan::chunk_tiles * Plan::tile; done += Plan::tile) {
      const int size = clamp(chunk.size - done, 0, int{Plan::tile});
      cell<Key> mine[Plan::items];
      reader::load_keys(keys.line(chunk.whole.line) + (chunk.first + least(done, chunk.size)), size, mine);
      if (done == 0) {
        // Few blocks are resident, so they ask for later blocks' keys too.
        constexpr index_t ahead = Plan::tuning.prefetch_bytes / size_of<Key>;
        if (chunk.first + ahead + chunk.size <= level.length)
          prefetch_stretch<Key, Plan::threads>(keys.line(chunk.whole.line) + (chunk.first + ahead),
                                               chunk.size);
        chunk.load_tables(tables);
        if (thread < level.slots) counts[thread] = 0;
        block_barrier();
      }
      if (reader::wave_first() >= size) continue;
      int digits[Plan::items];
      chunk.find_digits(tables, mine, size, digits);
      SURGE_UNROLL
      for (int k = 0; k < Plan::items; ++k)
        atomic_add(counts + (reader::holds(k, size) ? digits[k] : Plan::max_slots), 1U);
    }
    block_barrier();
    if (thread < level.slots) chunk.offset(thread) = counts[thread];
  }
};

template <class Key, class Value, class Order, class From, class To>
struct distribute_blocks {
  using plan = distribution<Key, Value, Order>;
  using reader = chunk_reader<plan, Key, Order>;
  static constexpr launch_shape shape = plan::tuning.shape;
  static constexpr bool only_reads_itself = true;
  static constexpr int threads = plan::threads;
  static constexpr int items = plan::items;

  struct shared_state {
    union {
      struct {
        typename reader::tables tables;
        unsigned counts[threads / min_wave_size][plan::max_slots];
      } ranking;
      alignas(most<std::size_t>(alignof(Key),
                                16)) shared_array<unsigned char, plan::tile * plan::staged_bytes> staged;
    };
    std::uint8_t digits[plan::tile];
    index_t shifts[plan::max_slots];  // from a place in the tile to one in the line
  };

  From from;
  To to;
  Order order;
  sort_level<Key, Order> level;
  bool in_place;

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED shared_state shared;
    const reader chunk(level, order, block);
    const index_t line_start = chunk.whole.keys_before - chunk.whole.first;
    const bool has_slot = !level.is_last && thread_index() < level.slots;
    if (chunk.size > 0 && chunk.whole.rule.way == split_by::nothing) {
      const auto source = from.at(chunk.whole.line, chunk.first);
      const auto target = to.at(chunk.whole.line, chunk.first);
      if (!in_place) copy_stretch<Key, Value, threads>(source, chunk.first, target, chunk.size);
    } else if (chunk.size > 0 && !fill_chunk(shared.ranking.counts[0], chunk, line_start)) {
      index_t next = has_slot ? chunk.offset(thread_index()) : 0;
      SURGE_NO_UNROLL
      for (int done = 0;;) {
        move_tile(shared, chunk, chunk.first + done, least(chunk.size - done, int{plan::tile}), next,
                  line_start);
        done += plan::tile;
        if (plan::chunk_tiles == 1 || done >= chunk.size) break;
        block_barrier();
      }
    }
    if (chunk.number == 0 && has_slot) describe_bucket(chunk, line_start);
  }

 private:
  SURGE_DEVICE void describe_bucket(const reader& chunk, index_t line_start) const {
    const index_t at = index_t{chunk.owner} * level.slots + thread_index();
    const slot_run run = level.runs[at];
    const index_t first = chunk.offset(run.low) - line_start;
    const index_t end =
        run.high < level.slots ? chunk.offset(run.high) - line_start : chunk.whole.first + chunk.whole.size;
    const key_range share = run.share(thread_index(), end - first);
    level.children[at] = {chunk.whole.line, first + share.first, share.size, line_start + first + share.first,
                          run.is_repeat};
  }

  // Keys that differ in their last byte alone need not move, since the counts tell what each place will hold.
  // Gives false if this way does not serve.
  SURGE_DEVICE bool fill_chunk([[maybe_unused]] unsigned* starts, [[maybe_unused]] const reader& chunk,
                               [[maybe_unused]] index_t line_start) const {
    if constexpr (may_fill<Key, Value, Order> && sizeof(Key) <= 2) {
      if (level.byte_shift != 0) return false;
      const int thread = thread_index();
      const index_t start = thread < level.slots ? *chunk.offsets(thread) - line_start : 0;
      const unsigned low =
          sizeof(Key) == 1 ? 0 : order(load(from.keys.line(chunk.whole.line), chunk.first)) & ~255U;
      if (detail::floating<Key> &&
          !(owns_its_rank(order.key_of(low)) && owns_its_rank(order.key_of(low + 255))))
        return false;
      if (thread < level.slots)
        starts[thread] = static_cast<unsigned>(count_within(chunk.first, start, chunk.size));
      block_barrier();
      const auto target = to.at(chunk.whole.line, chunk.first).keys;
      // A wave takes one stretch, so that it meets few digits.
      const int part = divide_up(level.chunk_size, threads / wave_size);
      const int last = least((wave_index() + 1) * part, chunk.size);
      SURGE_NO_UNROLL
      for (int i = wave_index() * part + lane_index(); i < last;) {
        const int digit =
            detail::count_leading(255, [&](int d) { return static_cast<int>(starts[d + 1]) <= i; });
        const int end = digit < 255 ? least(static_cast<int>(starts[digit + 1]), last) : last;
        const Key key = order.key_of(low + static_cast<unsigned>(digit));
        SURGE_NO_UNROLL
        for (; i < end; i += wave_size) assign(target[i], key);
      }
      return true;
    } else {
      return false;
    }
  }

  // Adds to each digit, from bit 8 on, how many of the wave's keys with that digit come first.
  SURGE_DEVICE void rank_in_wave(unsigned* counts, const cell<Key> (&keys)[items], int size,
                                 int (&digits)[items]) const {
    if constexpr (interpolates<Key, Order> && !has_values<Value>) {
      // Equal keys that nobody can tell apart may be counted in any order, which is faster unless they crowd.
      bool told = reader::holds(items - 1, size);
      SURGE_UNROLL
      for (const cell<Key>& key : keys) told &= order.rank_tells(key.value);
      const auto digit = static_cast<unsigned>(digits[0]);
      const int crowd = count_lanes(lanes_where(shuffle_word_up(digit, 1) == digit));
      if (lanes_where(!told) == 0 && crowd < wave_size / 3) {
        SURGE_UNROLL
        for (int& mine : digits) mine |= static_cast<int>(atomic_add(counts + mine, 1U)) << 8;
        return;
      }
    }
    const lane_mask below = (lane_mask{1} << lane_index()) - 1;
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (!reader::holds(k, size)) digits[k] = level.slots - 1;  // which puts them past the end
      const auto digit = static_cast<unsigned>(digits[k]);
      const lane_mask peers = lanes_agreeing(digit) & lanes_agreeing(multiply_high(digit, 1U << 28));
      const int before = count_lanes(peers & below);
      const unsigned earlier = counts[digits[k]] + static_cast<unsigned>(before);
      wave_barrier();
      if (peers >> lane_index() == 1) counts[digits[k]] = earlier + 1;
      wave_barrier();
      digits[k] |= static_cast<int>(earlier) << 8;
    }
  }

  // `next` is where the next key with the thread's digit goes.
  SURGE_DEVICE void move_tile(shared_state& shared, const reader& chunk, index_t first, int size,
                              index_t& next, index_t line_start) const {
    const int thread = thread_index();
    const bool active = reader::wave_first() < size;
    const auto source = from.at(chunk.whole.line, first);
    cell<Key> keys[items];
    reader::load_keys(source.keys, size, keys);
    if constexpr (has_values<Value>) {
      if (!source.numbered) prefetch_stretch<Value, threads>(source.values, size);
    }
    unsigned* const counts = shared.ranking.counts[wave_index()];
    SURGE_NO_UNROLL
    for (int digit = lane_index(); digit < level.slots; digit += wave_size) counts[digit] = 0;
    chunk.load_tables(shared.ranking.tables);
    chunk.whole.rule.way == split_by::splitters ? block_barrier() : wave_barrier();
    int places[items] = {};  // each with its digit in the low byte
    if (active) {
      chunk.find_digits(shared.ranking.tables, keys, size, places);
      rank_in_wave(counts, keys, size, places);
    }
    block_barrier();

    cell<unsigned> in_tile;
    if (thread < level.slots) {
      SURGE_UNROLL
      for (int wave = 0; wave < threads / wave_size; ++wave)
        in_tile.value += shared.ranking.counts[wave][thread];
    }
    plus<unsigned> add;
    unsigned start = block_prefix<threads>(in_tile, add, threads, plan::max_slots).sum.value;
    if (thread < level.slots) {
      if (level.is_last)
        level.starts[index_t{chunk.whole.first_chunk + chunk.number} * level.slots + thread] =
            static_cast<std::uint16_t>(start);
      shared.shifts[thread] = next - line_start - start;
      next += in_tile.value;
      SURGE_UNROLL
      for (int wave = 0; wave < threads / wave_size; ++wave)
        start += std::exchange(shared.ranking.counts[wave][thread], start);
    }
    block_barrier();
    if (active) {
      SURGE_UNROLL
      for (int& place : places) place += static_cast<int>(counts[place & 255]) << 8;
    }
    block_barrier();

    const auto target = to.at(chunk.whole.line, 0);
    const auto stage = [&]<class T>(const cell<T>(&mine)[items]) {
      if (active) {
        SURGE_UNROLL
        for (int k = 0; k < items; ++k) shared.staged.template cells<T>()[places[k] >> 8] = mine[k];
      }
      block_barrier();
      return shared.staged.template cells<T>();
    };
    // Neighbouring threads write neighbouring elements.
    const auto write = [&](const auto& sequence, auto element) {
      const auto each_row = [&](auto place) {
        SURGE_UNROLL
        for (int k = 0; k < items; ++k) {
          if (k * threads < size - thread) assign(*place(k * threads), element(k, thread + k * threads));
        }
      };
      const auto mine = settle(sequence + (level.is_last ? first + thread : thread));
      if (level.is_last) return each_row([&](int row) { return mine + row; });
      each_row([&](int row) { return mine + (shared.shifts[shared.digits[thread + row]] + row); });
    };
    if (active && !level.is_last) {
      SURGE_UNROLL
      for (const int place : places) shared.digits[place >> 8] = static_cast<std::uint8_t>(place);
    }
    cell<Key>* const staged_keys = stage(keys);

    if constexpr (has_values<Value>) {
      cell<std::conditional_t<is_staged<Value>, Value, std::uint16_t>> carried[items];
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        const int i = reader::item(k);
        if constexpr (!is_staged<Value>) {
          carried[k] = static_cast<std::uint16_t>(i);
        } else if (reader::holds(k, size)) {
          carried[k] = read_first<Value>(source.values + i, source.numbered, first + i);
        }
      }
      write(target.keys, [&](int /*k*/, int i) -> const Key& { return staged_keys[i].value; });
      block_barrier();
      const auto* const staged = stage(carried);
      if constexpr (is_staged<Value>) {
        write(target.values, [&](int /*k*/, int i) -> const Value& { return staged[i].value; });
      } else {
        cell<Value> gathered[items];
        SURGE_UNROLL
        for (int k = 0; k < items; ++k) {
          if (k * threads < size - thread)
            gathered[k] = load(source.values, staged[thread + k * threads].value);
        }
        block_barrier();
        write(target.values, [&](int k, int /*i*/) -> const Value& { return gathered[k].value; });
      }
    } else {
      write(target.keys, [&](int /*k*/, int i) -> const Key& { return staged_keys[i].value; });
    }
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
