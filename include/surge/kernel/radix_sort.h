// Stable radix sort, least significant digit first. One kernel counts every digit of every key; then each
// pass reads the keys once, ranks a tile in shared memory and learns from the tiles before it where its keys
// go.
#pragma once

#include <surge/backend/call.h>
#include <surge/backend/tuning.h>
#include <surge/kernel/map.h>
#include <surge/kernel/sort_buffers.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Values up to 8 bytes pass through shared memory; wider ones are gathered from where they were.
template <class Value>
inline constexpr bool stages_value = detail::plain<Value> && sizeof(Value) <= 8;

template <class Key, class Value>
struct radix_plan {
  using key_type = Key;
  using value_type = Value;
  static constexpr int staged_bytes = most(size_of<Key>, !detail::has_values<Value> ? 0
                                                         : stages_value<Value>      ? size_of<Value>
                                                                                    : 2);
  static constexpr radix_tuning tuning = tune_radix(staged_bytes, detail::has_values<Value>);
  static constexpr int digit_bits = tuning.digit_bits;
  static constexpr int digits = 1 << digit_bits;
  static constexpr int passes = 8 * size_of<Key> / digit_bits;
  static constexpr int threads = tuning.shape.threads;
  static constexpr int items = tuning.items;
  static constexpr int tile = threads * items;

  template <class Rank>
  SURGE_DEVICE static int digit(Rank rank, int pass) {
    return static_cast<int>(rank >> (pass * digit_bits)) & (digits - 1);
  }
};

// Leaves in starts[pass][digit] the number of keys with a smaller digit in that pass.
template <class Plan, class Keys>
struct radix_count_blocks {
  using Key = typename Plan::key_type;
  static constexpr launch_shape shape = shape_of(Plan::digits == 256 ? 512 : 256);
  static constexpr int threads = shape.threads;
  static constexpr int bins = Plan::passes * Plan::digits;
  static constexpr int copies = least(32, 8192 / bins);  // lanes with different copies use different banks
  static constexpr int N = packet_size(access<Keys>::bytes);
  static constexpr int packets = 4;
  static constexpr int step = threads * packets * N;

  Keys keys;
  detail::radix_order<Key> order;
  index_t count;
  int part_size;
  unsigned parts;
  word64* totals;  // [bins], then the counter of arrivals
  index_t* starts;

  SURGE_DEVICE void operator()(index_t part) const {
    SURGE_SHARED unsigned counts[bins * copies];
    const int thread = thread_index();
    for (int i = thread; i < bins * copies; i += threads) counts[i] = 0;
    block_barrier();

    const auto tally = [&](const Key& key) {
      const auto rank = order(key);
      SURGE_UNROLL
      for (int pass = 0; pass < Plan::passes; ++pass) {
        atomic_add(&counts[(pass * Plan::digits + Plan::digit(rank, pass)) * copies + thread % copies], 1U);
      }
    };
    const Keys mine = keys + part * part_size;
    const packet_split<N, int> split(mine, count_within(part * part_size, count, part_size));
    SURGE_NO_UNROLL
    for (int done = 0; done < split.packets; done += threads * packets) {
      const int valid = count_strided(thread, threads, split.packets - done);
      const Keys from = mine + (split.head + done * N);
      batch<N, packets, Keys> items(from, thread * N, threads * N, valid);
      SURGE_UNROLL
      for (int i = 0; i < packets * N; ++i) {
        if (i / N < valid) tally(items(i / N, i % N));
      }
    }
    if (thread < split.singles) tally(load(mine, split.single(thread)));
    block_barrier();

    SURGE_NO_UNROLL
    for (int bin = thread; bin < bins; bin += threads) {
      unsigned sum = 0;
      for (int copy = 0; copy < copies; ++copy) sum += counts[bin * copies + (copy + thread) % copies];
      if (sum != 0) atomic_add(totals + bin, word64{sum});
    }
    if (!is_last_to_arrive(reinterpret_cast<unsigned*>(totals + bins), parts)) return;

    plus<word64> add;
    SURGE_NO_UNROLL
    for (int first = 0; first < bins; first += threads) {
      const int bin = first + thread;
      cell<word64> sum;
      if (bin < bins) sum = atomic_exchange(totals + bin, word64{0});
      const total<word64> before = block_prefix<threads>(sum, add, Plan::digits, Plan::digits);
      if (bin < bins) starts[bin] = static_cast<index_t>(before.sum.value);
      block_barrier();
    }
  }
};

// What the tiles of one launch share. A tile posts its count of each digit, and later the count of all tiles
// up to and including itself; sums of integers do not depend on which of the two a reader finds.
struct digit_exchange {
  static constexpr unsigned inclusive = 1U << 31;

  board posted;
  unsigned* tickets;
  unsigned tiles;
  const index_t* starts;  // where the launch's first key of each digit goes
  index_t* next_starts;   // the same for the next launch

  // The keys with this digit in earlier tiles. Several tiles are read at once to overlap their latency.
  template <int Digits>
  SURGE_DEVICE unsigned count_before(int tile, int digit) const {
    constexpr int window = 4;
    unsigned sum = 0;
    for (int next = tile - 1; next >= 0;) {
      word64 words[window];
      SURGE_UNROLL
      for (int w = 0; w < window; ++w)
        words[w] = load_watched(posted.words + (most(0, next - w) * Digits + digit));
      SURGE_UNROLL
      for (const word64 word : words) {
        if (!posted.is_current(word)) {
          pause();
          break;
        }
        sum += static_cast<unsigned>(word) & ~inclusive;
        if ((word & inclusive) != 0) return sum;
        --next;
      }
    }
    return sum;
  }
};

// Sorts by the digits of passes [first_pass, end_pass). More than one pass needs a single tile sorted in
// place.
template <class Plan, class From, class To>
struct radix_pass_blocks {
  using Key = typename Plan::key_type;
  using Value = typename Plan::value_type;
  static constexpr launch_shape shape = Plan::tuning.shape;
  static constexpr int threads = Plan::threads;
  static constexpr int waves = threads / wave_size;
  static constexpr int items = Plan::items;
  static constexpr int digits = Plan::digits;

  // A wave's state for one digit: the lanes that hold it right now, and where the next such key goes.
  struct alignas(2 * sizeof(lane_mask)) bin {
    lane_mask lanes;
    unsigned next;
  };

  struct shared_state {
    shared_array<unsigned char, Plan::tile * Plan::staged_bytes> staged;
    bin bins[waves][digits];
    index_t shifts[digits];  // from a place in the tile to a place in the output
  };

  From from;
  To to;
  detail::radix_order<Key> order;
  index_t first;
  index_t count;
  int first_pass;
  int end_pass;
  digit_exchange exchange;

  SURGE_DEVICE void operator()(index_t /*block*/) const {
    SURGE_SHARED shared_state shared;
    const int tile =
        exchange.tickets == nullptr ? 0 : static_cast<int>(block_ticket(exchange.tickets, exchange.tiles));
    SURGE_NO_UNROLL
    for (int pass = first_pass;;) {
      sort_tile(shared, tile, pass);
      if (++pass == end_pass) break;
      block_barrier();
    }
  }

  SURGE_DEVICE void sort_tile(shared_state& shared, int tile, int pass) const {
    const int thread = thread_index();
    const int lane = lane_index();
    const index_t tile_first = first + index_t{tile} * Plan::tile;
    const int size = count_within(tile_first, count, Plan::tile);
    const int mine = wave_index() * wave_size * items + lane;  // item k is at mine + k * wave_size
    const int valid = count_strided(lane, wave_size, most(0, size - (mine - lane)));
    const auto digit_of = [&](const cell<Key>& key) { return Plan::digit(order(key.value), pass); };
    bin* const bins = shared.bins[wave_index()];

    // Count each wave's digits.
    cell<Key> keys[items];
    const auto my_keys = from.keys + (tile_first + least(mine, size));
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < valid) keys[k] = load(my_keys, k * wave_size);
    }
    for (int digit = lane; digit < digits; digit += wave_size) bins[digit] = {};
    wave_barrier();
    unsigned packed_digits[divide_up(items, 4)] = {};
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      const int digit = digit_of(keys[k]);
      packed_digits[k / 4] |= static_cast<unsigned>(digit) << (k % 4 * 8);
      if (k < valid) atomic_add(&bins[digit].next, 1U);
    }
    block_barrier();

    // Turn the counts into places in the tile, and post them for later tiles as early as possible.
    const bool exchanges = exchange.tickets != nullptr && thread < digits;
    cell<unsigned> in_tile;
    if (thread < digits) {
      for (int wave = 0; wave < waves; ++wave) in_tile.value += shared.bins[wave][thread].next;
    }
    if (exchanges)
      exchange.posted.post(tile * digits + thread,
                           in_tile.value | (tile == 0 ? digit_exchange::inclusive : 0));
    plus<unsigned> add;
    const unsigned digit_first = block_prefix<threads>(in_tile, add, threads, threads).sum.value;
    if (thread < digits) {
      unsigned next = digit_first;
      for (int wave = 0; wave < waves; ++wave) next += std::exchange(shared.bins[wave][thread].next, next);
    }
    block_barrier();

    // Rank a row of keys at a time: lanes with the same digit find each other in the bin and go in lane
    // order.
    cell<Key>* const staged_keys = shared.staged.template cells<Key>();
    const lane_mask my_lane = lane_mask{1} << lane;
    int places[items];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      bin& shared_bin = bins[packed_digits[k / 4] >> (k % 4 * 8) & 255];
      if (k < valid) atomic_or(&shared_bin.lanes, my_lane);
      wave_barrier();
      const bin seen = shared_bin;
      wave_barrier();
      places[k] = static_cast<int>(seen.next) + count_lanes(seen.lanes & (my_lane - 1));
      if (seen.lanes >> lane == 1) shared_bin = {0, static_cast<unsigned>(places[k] + 1)};
      if (k < valid) staged_keys[places[k]] = keys[k];
      wave_barrier();
    }

    // Find where each digit's keys go.
    if (thread < digits) {
      index_t start = digit_first;
      if (exchanges) {
        const unsigned before = exchange.count_before<digits>(tile, thread);
        exchange.posted.post(tile * digits + thread, (before + in_tile.value) | digit_exchange::inclusive);
        start = exchange.starts[thread] + before;
        if (static_cast<unsigned>(tile) + 1 == exchange.tiles)
          exchange.next_starts[thread] = start + in_tile.value;
      }
      shared.shifts[thread] = start - digit_first;
    }
    block_barrier();

    // Neighbouring threads write neighbouring keys.
    const int held = count_strided(thread, threads, size);
    int held_digits[items];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k >= held) continue;
      const cell<Key> key = staged_keys[thread + k * threads];
      held_digits[k] = digit_of(key);
      assign(to.keys[shared.shifts[held_digits[k]] + (thread + k * threads)], key.value);
    }

    if constexpr (detail::has_values<Value>) {
      using Staged = std::conditional_t<stages_value<Value>, Value, std::uint16_t>;
      cell<Staged>* const staged = shared.staged.template cells<Staged>();
      const auto values = from.values + tile_first;
      cell<Staged> carried[items];
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if constexpr (!stages_value<Value>) {
          carried[k] = static_cast<Staged>(mine + k * wave_size);
        } else if (k < valid) {
          carried[k] = load(values, mine + k * wave_size);
        }
      }
      block_barrier();
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k < valid) staged[places[k]] = carried[k];
      }
      block_barrier();
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k >= held) continue;
        const index_t place = shared.shifts[held_digits[k]] + (thread + k * threads);
        if constexpr (stages_value<Value>) {
          assign(to.values[place], staged[thread + k * threads].value);
        } else {
          assign(to.values[place], load(values, staged[thread + k * threads].value));
        }
      }
    }
  }
};

template <class Key, class Value, class Keys, class Values>
void radix_sort(auto& call, keyed<Keys, Values> data, index_t count, bool descending) {
  using plan = radix_plan<Key, Value>;
  using Data = keyed<Keys, Values>;
  const detail::radix_order<Key> order(descending);
  if (count <= plan::tile && stages_value<Value>) {
    call.launch(1, radix_pass_blocks<plan, Data, Data>{data, data, order, 0, count, 0, plan::passes, {}});
    return;
  }

  // A pass runs in portions, so that counts fit 31 bits and the board stays under a twelfth of the data.
  constexpr index_t board_bytes_per_tile = plan::digits * sizeof(word64);
  constexpr index_t element_bytes = sizeof(Key) + (detail::has_values<Value> ? sizeof(Value) : 0);
  const index_t tiles = divide_up<index_t>(count, plan::tile);
  const index_t portion = least(
      tiles, clamp<index_t>(count * element_bytes / 12 / board_bytes_per_tile, 64, (1 << 30) / plan::tile));

  scratch_layout layout;
  const spare_buffers<Key, Value> spare_arrays(layout, count);
  const auto starts_array = layout.add<index_t>((plan::passes + 2) * plan::digits);
  void* const scratch = call.bulk(layout.bytes());
  const auto spare = spare_arrays.in(scratch);
  index_t* const starts = starts_array.in(scratch);
  index_t* const portion_starts = starts + plan::passes * plan::digits;

  using counter = radix_count_blocks<plan, Keys>;
  word64* const totals = call.template counters<word64>(counter::bins + 1);
  const index_t steps =
      clamp<index_t>(divide_up(count, index_t{counter::step} * call.processors() * 4), 1, 1024);
  const int part_size = static_cast<int>(steps * counter::step);
  const int parts = checked_block_count(call, divide_up<index_t>(count, part_size));
  call.launch(parts,
              counter{data.keys, order, count, part_size, static_cast<unsigned>(parts), totals, starts});

  ping_pong(data, spare, plan::passes, [&]<class From, class To>(const From& from, const To& to, int pass) {
    digit_exchange exchange{
        {}, reinterpret_cast<unsigned*>(totals), 0, starts + pass * plan::digits, nullptr};
    for (index_t done = 0; done < tiles; done += portion) {
      exchange.posted = call.fresh_board(portion * plan::digits);
      exchange.tiles = static_cast<unsigned>(least(portion, tiles - done));
      exchange.next_starts = portion_starts + done / portion % 2 * plan::digits;
      call.launch(exchange.tiles, radix_pass_blocks<plan, From, To>{from, to, order, done * plan::tile, count,
                                                                    pass, pass + 1, exchange});
      exchange.starts = exchange.next_starts;
    }
  });
  if constexpr (plan::passes % 2 == 1) copy_keyed(call, spare, data, count);
}

}  // namespace kernel
SURGE_NAMESPACE_END
