// Stable selection in one pass. A block turns its tile's flags into bits and counts them, and prefix_tree
// supplies the count of the tiles before it. Each wave then goes through its part of the tile in rounds: it
// lists the places of the set bits, and its lanes move neighbouring entries of that list, so that stores are
// whole cache lines however few elements are chosen.
//
// If elements are `Held`, the tile is in shared memory before its count is posted. A block writes only after
// all earlier tiles have posted, and no further than its own tile's end, so the output may then be the input.
// Otherwise elements are read where they lie, and only if they are chosen.
#pragma once

#include <surge/backend/select_tuning.h>
#include <surge/kernel/flags.h>
#include <surge/kernel/index_result.h>
#include <surge/kernel/prefix_tree.h>
#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// The store of a selection that drops what it does not keep.
struct dropped {
  template <class T>
  SURGE_HOST_DEVICE void operator()(index_t /*rank*/, const T& /*element*/) const {}
};

// The store that writes to a sequence.
template <class Out>
struct stores_at {
  Out out;

  template <class T>
  SURGE_DEVICE void operator()(index_t rank, T& element) const {
    assign(out[rank], element);
  }
};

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

// The wave stores the elements of one round whose bits are set, from `rank` on, and gives their number.
template <class T, int Run, int Gathers, class Elements, class Store>
SURGE_DEVICE int store_chosen(const Elements& elements, unsigned bits, unsigned short* list, index_t rank,
                              Store& store) {
  const int lane = lane_index();
  const int mine = count_lanes(bits);
  cell<int> through;
  through = mine;
  std::plus<int> add;
  group_scan(through, add, wave_size, wave_size);
  const int count = static_cast<int>(shuffle_word(static_cast<unsigned>(through.value), wave_size - 1));
  if (count == 0) return 0;
  SURGE_NO_UNROLL
  for (unsigned short* entry = list + (through.value - mine); bits != 0; bits &= bits - 1)
    *entry++ = static_cast<unsigned short>(lane * Run + lowest_bit(bits));
  wave_barrier();
  // A lane with no entry reads the last one, which is cheaper than a branch.
  const auto last = static_cast<unsigned>(count - 1);
  SURGE_NO_UNROLL
  for (int first = lane - static_cast<int>(rank & 31); first < count; first += Gathers * wave_size) {
    cell<T> chosen[Gathers];
    SURGE_UNROLL
    for (int g = 0; g < Gathers; ++g)
      assign(chosen[g],
             convert<T>(load(elements, list[least(static_cast<unsigned>(first + g * wave_size), last)])));
    SURGE_UNROLL
    for (int g = 0; g < Gathers; ++g) {
      if (static_cast<unsigned>(first + g * wave_size) <= last)
        store(rank + first + g * wave_size, chosen[g].value);
    }
  }
  wave_barrier();
  return count;
}

template <class T, bool Held, class In, class Keep, class Store, class StoreRest>
struct select_blocks {
  static constexpr select_tuning tuning = tune_select(size_of<T>, Held ? size_of<T> : 0);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int run = tuning.run;
  static constexpr int round_size = wave_size * run;
  static constexpr int max_levels = 8;
  static_assert(tuning.capacity >= 1,
                "surge: a selection's elements must fit in shared memory; select their indices instead");

  In in;
  Keep keep;
  Store store;
  StoreRest store_rest;
  index_result result;
  index_t count;
  int rounds;
  int tile_size;
  index_t lookahead;
  prefix_tree<index_t, 1> tree;
  unsigned* tickets;

  SURGE_DEVICE void operator()(index_t block) {
    int tile = 0;
    if (tree.tiles > 1) {
      prefetch_tile(least(count, block * tile_size + lookahead));
      tile = static_cast<int>(block_ticket(tickets, static_cast<unsigned>(tree.tiles)));
    }
    const index_t first = index_t{tile} * tile_size;
    const int size = count_within(first, count, tile_size);
    if constexpr (Held) {
      constexpr int N = staged_packet_size<T, In>;
      SURGE_SHARED shared_array<T, tuning.capacity + N - 1> room;
      cell<T>* const staged = room.cells() + staging_shift<T>(in + first);
      stage_in<threads, clamp(tuning.capacity / (threads * N), 1, 8)>(in + first, staged, size);
      block_barrier();
      select_tile(reinterpret_cast<T*>(staged), tile, first, size);
    } else {
      select_tile(in + first, tile, first, size);
    }
  }

 private:
  template <class Sequence>
  SURGE_DEVICE static void prefetch_all(const Sequence& sequence, int size) {
    if constexpr (access<Sequence>::bytes > 0) {
      constexpr int step = 128 / access<Sequence>::bytes;
      SURGE_NO_UNROLL
      for (int i = thread_index() * step; i < size; i += threads * step)
        access<Sequence>::prefetch(sequence, i);
    }
  }

  SURGE_DEVICE void prefetch_tile(index_t first) const {
    const int size = count_within(first, count, tile_size);
    if constexpr (Held) prefetch_all(in + first, size);
    if constexpr (Keep::has_flags) prefetch_all(keep.flags + first, size);
  }

  template <class Elements>
  SURGE_DEVICE void select_tile(const Elements& elements, int tile, index_t first, int size) {
    SURGE_SHARED unsigned short runs[tuning.rounds * threads];
    SURGE_SHARED unsigned short lists[threads * run];
    const int start = least(size, wave_index() * rounds * round_size);
    const int length = least(size - start, rounds * round_size);
    unsigned short* const my_runs = runs + thread_index();
    unsigned short* const list = lists + wave_index() * round_size;

    int mine = 0;
    read_flags<run>(keep.over(in, elements, first) + start, length, [&](int round, unsigned bits) {
      my_runs[round * threads] = static_cast<unsigned short>(bits);
      mine += count_lanes(bits);
    });
    const auto prefetch_round = [&](int round) {
      if (!Held && round * round_size < length && my_runs[round * threads] != 0)
        access<Elements>::prefetch(elements, start + round * round_size + lane_index() * run);
    };
    prefetch_round(0);
    index_t rank = rank_of_wave(mine, tile);

    SURGE_NO_UNROLL
    for (int round = 0; round * round_size < length; ++round) {
      prefetch_round(round + 1);
      const int place = start + round * round_size;
      const unsigned bits = my_runs[round * threads];
      if constexpr (!std::is_same_v<StoreRest, dropped>) {
        const unsigned existing = (1U << clamp(size - place - lane_index() * run, 0, int{run})) - 1;
        store_chosen<T, run, tuning.gathers>(elements + place, existing & ~bits, list, first + place - rank,
                                             store_rest);
      }
      rank += store_chosen<T, run, tuning.gathers>(elements + place, bits, list, rank, store);
    }
  }

  // How many elements are kept before this wave's, given how many this thread keeps.
  SURGE_DEVICE index_t rank_of_wave(int mine, int tile) {
    SURGE_SHARED shared_array<index_t, max_levels> sums;
    cell<int> own;
    own = mine;
    std::plus<int> add;
    const int before = block_prefix<threads>(own, add, threads, threads).sum.value;
    const bool is_last = thread_index() == threads - 1;
    total<index_t> earlier;
    if (tree.tiles > 1) {
      const prefix_tree<index_t, 1>::place at{0, 1, tile};
      std::plus<index_t> add_wide;
      if (is_last) tree.post(at, 0, cell<index_t>{before + mine});
      tree.template exchange<threads>(at, add_wide, [](int /*line*/) { return true; }, sums.cells());
      tree.append_prefix(at, 0, add_wide, sums.cells(), earlier);
    }
    if (is_last && tile == tree.tiles - 1) result.write(earlier.sum.value + before + mine);
    return earlier.sum.value + shuffle_word(static_cast<unsigned>(before), 0);
  }
};

// Calls store(rank, element) for the elements of in[0, count) that `keep` flags, and store_rest(rank,
// element) for the others; an element's rank is the number of its kind before it. `result` gets the number
// kept. keep.over(in, elements, first) gives the flags from `first` on, where `elements` is the input from
// there on.
template <class T, bool Held, class In, class Keep, class Store, class StoreRest>
void select(auto& call, In in, index_t count, Keep keep, Store store, StoreRest store_rest,
            index_result result) {
  using blocks = select_blocks<T, Held, In, Keep, Store, StoreRest>;
  constexpr select_tuning tuning = blocks::tuning;
  constexpr int block_round = blocks::threads * tuning.run;

  // Short inputs take small tiles, to spread over the card.
  const int rounds = static_cast<int>(
      clamp<index_t>(count / (index_t{2} * block_round * call.processors()), 1, tuning.rounds));
  const int tile_size = least(tuning.capacity, rounds * block_round);
  const int tiles = checked_block_count(call, most<index_t>(1, divide_up<index_t>(count, tile_size)));
  const index_t lookahead = rounds == tuning.rounds ? tuning.prefetch_bytes / (Held ? size_of<T> : 1) : 0;
  blocks body{in,        keep,
              store,     store_rest,
              result,    count,
              rounds,    tile_size,
              lookahead, prefix_tree<index_t, 1>::for_block(tiles, 1, blocks::threads, blocks::max_levels),
              nullptr};
  if (tiles > 1) {
    body.tickets = call.counters(1);
    body.tree.posted = call.fresh_board(index_t{body.tree.nodes()} * words_in<index_t>);
  }
  call.launch(tiles, body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
