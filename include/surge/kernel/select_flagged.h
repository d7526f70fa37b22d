// Stable selection under a sequence of flags, into memory that is apart from the elements. Only the flags are
// read before a tile's count is known, so tiles are large, and only the chosen elements are read after it: in
// rounds, a wave lists the places of its set bits, and its lanes move neighbouring entries of that list.
#pragma once

#include <surge/kernel/flags.h>
#include <surge/kernel/select_output.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Lane l holds packets l, l + wave_size, ... as fields of N bits. Gives it the `Run` bits from l * Run on.
template <int N, int Run>
SURGE_DEVICE unsigned neighbouring_bits(unsigned fields) {
  constexpr int packets = Run / N;
  if constexpr (packets == 1) {
    return fields & ((1U << Run) - 1);
  } else {
    const int first = lane_index() * packets;
    unsigned bits = 0;
    SURGE_UNROLL
    for (int p = 0; p < packets; ++p) {
      const unsigned theirs = shuffle_word(fields, first % wave_size + p);
      bits |= (theirs >> (first / wave_size * N) & ((1U << N) - 1)) << (p * N);
    }
    return bits;
  }
}

// The wave reads flags[0, count), and calls take(round, bits) with each lane's run of each round.
template <int Run, class Flags, class Take>
SURGE_DEVICE void read_flags(const Flags& flags, int count, Take take) {
  constexpr int N = least(Run, packet_size(access<Flags>::bytes));
  constexpr int together = most(1, 4 * N / Run);  // rounds whose loads are in flight at once
  constexpr int loads = together * Run / N;
  constexpr int at_once = least(loads, 8);
  constexpr int round_size = wave_size * Run;
  const int lane = lane_index();
  const int whole = count / N * N;
  SURGE_NO_UNROLL
  for (int round = 0; round * round_size < count; round += together) {
    word64 fields = 0;
    SURGE_NO_UNROLL
    for (int done = 0; done < loads; done += at_once) {
      const int first = least(whole, round * round_size + done * wave_size * N);
      const int valid = count_strided(lane, wave_size, (whole - first) / N);
      fields |= flag_bits<N, at_once>(flags, first + lane * N, wave_size * N, valid) << (done * N);
    }
    SURGE_NO_UNROLL
    for (int r = round; r < round + together && r * round_size < count; ++r, fields >>= Run) {
      unsigned bits = neighbouring_bits<N, Run>(static_cast<unsigned>(fields));
      if (N > 1 && whole / Run == r * wave_size + lane) {
        SURGE_NO_UNROLL
        for (int i = whole; i < count; ++i) bits |= unsigned{convert<bool>(load(flags, i))} << (i % Run);
      }
      take(r, bits);
    }
  }
}

template <class T, class In, class Flags, class Store>
struct flagged_blocks {
  static constexpr wave_tuning tuning = tune_flagged_select(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int run = tuning.step;
  static constexpr int round_size = wave_size * run;

  In in;
  Flags flags;
  Store store;
  tile_order<index_t, threads, run> order;
  index_result result;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED unsigned short runs[tuning.rounds * threads];
    SURGE_SHARED unsigned short lists[threads * run];
    unsigned short* const my_runs = runs + thread_index();
    unsigned short* const list = lists + wave_index() * round_size;
    order.prefetch(flags, block);
    const wave_stretch mine = order.take_tile();

    cell<int> kept;
    read_flags<run>(flags + mine.first, mine.length, [&](int round, unsigned bits) {
      my_runs[round * threads] = static_cast<unsigned short>(bits);
      kept.value += count_lanes(bits);
    });
    std::plus<int> add;
    group_reduce(kept, add, wave_size, wave_size);
    index_t rank = kept_before(order, mine, kept.value, result);

    SURGE_NO_UNROLL
    for (int round = 0; round * round_size < mine.length; ++round) {
      const int count = list_places(my_runs[round * threads], list);
      const In elements = in + (mine.first + round * round_size);
      store_ranked<T>(rank, count, [&](int i) { return convert<T>(load(elements, list[i])); }, store);
      wave_barrier();
      rank += count;
    }
  }

 private:
  // Gives the length of the list.
  SURGE_DEVICE static int list_places(unsigned bits, unsigned short* list) {
    const int own = count_lanes(bits);
    cell<int> through{own};
    std::plus<int> add;
    group_scan(through, add, wave_size, wave_size);
    SURGE_NO_UNROLL
    for (list += through.value - own; bits != 0; bits &= bits - 1)
      *list++ = static_cast<unsigned short>(lane_index() * run + lowest_bit(bits));
    wave_barrier();
    return static_cast<int>(shuffle_word(static_cast<unsigned>(through.value), wave_size - 1));
  }
};

// Calls store(rank, element) for the elements of in[0, count) whose flags are true. `result` gets their
// number.
template <class T, class In, class Flags, class Store>
void select_flagged(auto& call, In in, index_t count, Flags flags, Store store, index_result result) {
  using blocks = flagged_blocks<T, In, Flags, Store>;
  const blocks body{in, flags, store, {call, blocks::tuning, count}, result};
  call.launch(body.order.tiles(), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
