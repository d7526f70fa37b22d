// How a segment of a line is cut into buckets of about one size. A block sorts a sample of the segment and
// leaves a rule that gives each key a digit, its bucket, which never falls as keys rise.
#pragma once

#include <surge/kernel/tile_sort.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Keys that a level leaves together: a segment of the next level.
struct bucket {
  index_t line;
  index_t first;
  index_t size;
  index_t keys_before;  // in the level's earlier segments
  index_t all_equal;    // not a bool, whose padding AMD's compiler would copy through scratch memory
};

// The most tiles in a segment of the last level. That is many times what a sample ever leaves.
inline constexpr int max_pieces = 1024;

struct key_range {
  index_t first;
  index_t size;
};

// The slots from `low` to before `high` hold one bucket. That is a single slot, or those of a repeated
// splitter: the keys that equal it are shared out among them, so that no share is large.
struct alignas(4) slot_run {
  std::uint16_t high;
  std::uint8_t low;
  bool is_repeat;

  SURGE_DEVICE key_range share(int slot, index_t size) const {
    if (high == low + 1) return {0, size};
    const index_t each = size / (high - low) + 1;
    const index_t first = least(size, each * (slot - low));
    return {first, least(each, size - first)};
  }
};

enum class split_by {
  nothing,        // all keys are equal, or they are few
  interpolation,  // the sample is even, so a digit is a key's scaled distance from the sample's first
  splitters,      // a search among `fan` - 1 quantiles; keys equal to a repeated one get buckets of their own
  byte            // of the rank
};

// The keys between which interpolation can measure.
template <class Key, class Order>
inline constexpr bool interpolates = Order::by_ranks && detail::number<Key> && sizeof(Key) <= 8;

// Such keys need not be read to be written, if no key with other bits has their rank, as zeros and NaNs do.
template <class Key, class Value, class Order>
inline constexpr bool may_fill = interpolates<Key, Order> && !has_values<Value>;

template <class Key>
SURGE_DEVICE bool owns_its_rank([[maybe_unused]] const Key& key) {
  if constexpr (detail::floating<Key>) {
    const auto number = convert<detail::widened<Key>>(key);
    return number < 0 || number > 0;
  }
  return true;
}

template <class Key, class Order>
struct split_rule {
  using origin_type = std::conditional_t<
      !interpolates<Key, Order>, char,
      std::conditional_t<detail::floating<Key>, detail::widened<Key>, typename Order::code>>;
  split_by way;
  int fan;
  bool repeats;  // some splitters are equal
  float scale;
  origin_type origin;

  // Every step rounds monotonically. A distance is NaN only if the key is.
  SURGE_DEVICE float distance(const Key& key, const Order& order) const {
    if constexpr (detail::floating<Key>) {
      return static_cast<float>(convert<origin_type>(key) - origin);
    } else {
      return static_cast<float>(most(order(key), origin) - origin);
    }
  }

  SURGE_DEVICE int interpolate(const Key& key, const Order& order) const {
    const float scaled = fmaxf(fminf(distance(key, order) * scale, static_cast<float>(fan - 1)), 0.0F);
    const int digit = static_cast<int>(scaled);
    return detail::floating<Key> && order.descends() ? fan - 1 - digit : digit;
  }
};

// A bucket with its rule. It is read in chunks, which are numbered through all segments of the level.
template <class Key, class Order>
struct alignas(16) segment : bucket {
  int first_chunk;
  int chunks;
  split_rule<Key, Order> rule;
};

// The state of one level. Each segment has `slots` buckets, of which it may leave the last ones empty.
template <class Key, class Order>
struct sort_level {
  using code = typename Order::code;

  const bucket* parents;  // null if the segments are the lines
  bucket* children;
  segment<Key, Order>* segments;
  cell<code>* splitters;  // [segment][slot], ascending
  slot_run* runs;         // [segment][slot]
  int* owners;            // [chunk]: its segment
  index_t* offsets;       // [segment][slot][its chunk]: counts, and then places among all keys
  std::uint16_t* starts;  // in their place on the last level, [chunk][slot]: places in the chunk
  index_t length;         // of a line
  int chunk_size;
  int slots;
  int byte_shift;  // for keys that are sorted byte by byte; otherwise -1
  bool is_last;
};

// Two neighbouring keys from a random place in each of many equal parts of a segment.
template <int Threads>
struct sample_tile : stretch_tile<Threads> {
  index_t size;

  template <class Sequence>
  SURGE_DEVICE Sequence place(const Sequence& sequence, int slot) const {
    const auto part = static_cast<unsigned>(slot >> 1);
    unsigned bits = (part + static_cast<unsigned>(this->first)) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    const word64 fraction = (word64{part} << 32 | bits) << (33 - this->levels);
    return sequence +
           (2 * static_cast<index_t>(multiply_high(fraction, static_cast<word64>(size / 2))) + (slot & 1));
  }

  template <int Items, bool Writing, class Sequence, class Visit>
  SURGE_DEVICE void each(const Sequence& sequence, int thread, Visit visit) const {
    SURGE_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (this->holds(anew(thread), k * Threads)) visit(k, place(sequence, thread + k * Threads));
    }
  }
};

template <class Key, class Order, class Keys>
struct sample_blocks {
  using sorting = tile_sort<Key, no_values, Order, false>;
  using rule_type = split_rule<Key, Order>;
  static constexpr launch_shape shape = {sorting::threads, SURGE_MIN_WAVES_PER_EU};
  static constexpr bool only_reads_itself = true;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = sorting::capacity;

  Keys keys;
  Order order;
  sort_level<Key, Order> level;

  SURGE_DEVICE void operator()(index_t number) const {
    const bucket parent = level.parents != nullptr
                              ? level.parents[number]
                              : bucket{number, 0, level.length, number * level.length, false};
    const index_t start = parent.keys_before;
    const auto first_chunk = static_cast<int>(start / level.chunk_size + number);
    const auto chunks = static_cast<int>((start + parent.size) / level.chunk_size + number + 1 - first_chunk);
    SURGE_NO_UNROLL
    for (int chunk = thread_index(); chunk < chunks; chunk += threads)
      level.owners[first_chunk + chunk] = static_cast<int>(number);

    rule_type rule{split_by::nothing, 1, false, 0, {}};
    const int slot = thread_index();
    bool repeated = false;
    if (level.byte_shift >= 0) {
      rule.way = split_by::byte;
    } else if (!parent.all_equal && level.slots > 1 &&
               parent.size > (level.is_last ? capacity : level.slots) &&
               (!level.is_last || chunks <= max_pieces)) {
      repeated = choose(parent, number, rule);
    } else if (parent.all_equal) {
      rule.fan = fan_for(parent, capacity * 7 / 8);
      repeated = slot < rule.fan;
      if (parent.size > 0 && repeated)
        level.splitters[number * level.slots + slot] = order(load(keys.line(parent.line), parent.first));
    }
    SURGE_SHARED bool repeats[threads];
    repeats[slot] = repeated;
    block_barrier();
    int low = parent.all_equal && repeated ? 0 : slot;
    int high = parent.all_equal && repeated ? rule.fan : slot + 1;
    while (repeated && low > 0 && repeats[low - 1]) --low;
    while (repeated && high < level.slots && repeats[high]) ++high;
    if (slot < level.slots)
      level.runs[number * level.slots + slot] = {static_cast<std::uint16_t>(high),
                                                 static_cast<std::uint8_t>(low), repeated};
    if (thread_index() == 0) level.segments[number] = {parent, first_chunk, chunks, rule};
  }

 private:
  // The last level makes only as many buckets as it needs for `size` keys in each.
  SURGE_DEVICE int fan_for(const bucket& parent, int size) const {
    if (!level.is_last) return level.slots;
    return static_cast<int>(clamp<index_t>(divide_up<index_t>(parent.size, size), 1, level.slots));
  }

  // Gives whether the thread's splitter is repeated.
  SURGE_DEVICE bool choose(const bucket& parent, index_t number, rule_type& rule) const {
    SURGE_SHARED typename sorting::shared_state shared;
    // Quantiles of a sample scatter, so splitters aim at emptier buckets than interpolation.
    rule.fan = 1 << bits_in(static_cast<unsigned>(fan_for(parent, capacity / 2) - 1));
    const int samples = least(clamp(32 * rule.fan, 512, int{capacity}), int{capacity});
    const sample_tile<threads> tile{{parent.first, samples}, parent.size};
    const auto sequence = keys.line(parent.line) + parent.first;
    sorting sorter(shared, order);
    sorter.sort(tile, sequence);
    const auto sample = [&](int slot) { return sorter.sorted_key(tile, sequence, slot); };

    const int thread = thread_index();
    const int spacing = samples / rule.fan;
    bool repeated = false;
    if (thread + 1 < rule.fan) {
      const cell<Key> splitter = sample((thread + 1) * spacing - 1);
      level.splitters[number * level.slots + thread] = order(splitter.value);
      repeated =
          thread > 0 && !order.before(order(sample(thread * spacing - 1).value), order(splitter.value));
    }
    rule.way = split_by::splitters;
    rule.repeats = block_any(repeated);

    if constexpr (interpolates<Key, Order>) {
      const bool turned = detail::floating<Key> && order.descends();
      const auto ascending = [&](int i) { return sample(turned ? samples - 1 - i : i).value; };
      if constexpr (detail::floating<Key>) {
        rule.origin = convert<typename rule_type::origin_type>(ascending(0));
      } else {
        rule.origin = order(ascending(0));
      }
      const float span = rule.distance(ascending(samples - 1), order);
      // No long stretch of the sample may be much denser than the whole, and no short one far denser.
      const auto is_dense = [&](int width, float limit) {
        const int first = thread * (samples - 1 - width) / (threads - 1);
        const float covered =
            rule.distance(ascending(first + width), order) - rule.distance(ascending(first), order);
        return !(covered * limit * static_cast<float>(samples) >= span * static_cast<float>(width));
      };
      const bool measurable = span > 0x1p-100F && span < 0x1p100F;
      if (!block_any(rule.repeats || !measurable || is_dense(256, 1.3F) || is_dense(32, 2.7F))) {
        rule.way = split_by::interpolation;
        rule.fan =
            fan_for(parent, block_any(is_dense(samples / 4, 1.09F)) ? capacity * 3 / 4 : capacity * 7 / 8);
        rule.scale = static_cast<float>(rule.fan) / span;
      }
    }
    return repeated;
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
