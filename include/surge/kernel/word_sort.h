// Sorts a block's 32-bit words in shared memory.
//
// The general way is a bitonic network. A thread holds the words whose slots differ in a few chosen bits, and
// makes those bits' comparisons in registers; shared memory only changes the choice of bits. Runs that must
// descend are complemented instead, so that every comparison is one minimum and one maximum.
//
// Words that are spread evenly have a faster way: counting puts each within a few slots of its place, and
// sorting overlapping windows finishes.
#pragma once

#include <surge/kernel/sort_operands.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <int Threads, int Items>
class word_sort {
  static constexpr int item_bits = log2_of(Items);
  static constexpr int slot_bits = log2_of(Threads * Items);
  static constexpr int half = Items / 2;
  using run = unsigned[Items];

 public:
  static constexpr int capacity = Threads * Items;
  static constexpr unsigned padding = ~0U;
  // From this many rounds of windows on, the network is faster.
  static constexpr int by_network = 9;

  // Gaps keep every choice of bits free of bank conflicts.
  template <class Slot>
  SURGE_HOST_DEVICE static constexpr Slot place(Slot slot) {
    return slot + (slot >> 5) * 4 + (slot >> 8) * 16;
  }
  // Counting has no gaps. A thread's bins are an odd number of 16-byte pieces, which spreads the banks too.
  static constexpr int thread_bins = (Items / 4 | 1) * 4;
  static constexpr int bins = Threads * thread_bins;
  static constexpr int room = most(bins + 32, capacity + capacity / 8 + capacity / 16);

  SURGE_DEVICE explicit word_sort(unsigned* words) : words_(words) {}

  // Slots from `first` on, which is a multiple of half a run.
  SURGE_DEVICE void load_run(run& mine, int first) const {
    each_piece(first, [&](int k, piece* at) {
      const piece bits = *at;
      memcpy(mine + k, &bits, sizeof(bits));
    });
  }

  // Stores `count` words from `low` to `high`, of which mine[k] is number thread + k * Threads, near their
  // places, and pads them. Gives the rounds of windows that will sort them.
  SURGE_DEVICE int spread(const run& mine, int count, unsigned low, unsigned high) const {
    SURGE_SHARED unsigned rounds_needed;  // a bit for each count
    const int thread = fresh_thread_index();
    const int held = count - thread;
    const int rows = count_strided(0, Threads, count);
    auto* const my_bins = reinterpret_cast<chunk<16>*>(words_ + thread * thread_bins);

    SURGE_UNROLL
    for (int p = 0; p < thread_bins / 4; ++p) my_bins[p] = {};
    if (thread == 0) rounds_needed = 0;
    block_barrier();

    const int lift = 32 - bits_in(high - low);
    const auto scale = static_cast<unsigned>(0x1p32F * bins / static_cast<float>((high - low) << lift)) - 1;
    unsigned places[Items] = {};  // the bin, and above it the word's place in the bin
    each_item<Items>(rows, [&](int k) {
      const unsigned bin = k * Threads < held ? multiply_high(mine[k] * (1U << lift) - (low << lift), scale)
                                              : static_cast<unsigned>(bins + thread % 32);
      places[k] = (atomic_add(words_ + bin, 1U) << 16) + bin;
    });
    block_barrier();

    cell<unsigned> sum;
    unsigned fullest = 0;
    SURGE_UNROLL
    for (int p = 0; p < thread_bins / 4; ++p) {
      const chunk<16> counts = my_bins[p];
      SURGE_UNROLL
      for (const unsigned in_bin : counts.words) {
        fullest = most(fullest, in_bin);
        sum.value += in_bin;
      }
    }
    // A bin can reach into this many half runs.
    if (fullest > half + 1) atomic_or(&rounds_needed, 1U << least(31U, (fullest + half - 2) / half));
    plus<unsigned> add;
    unsigned next = block_prefix<Threads>(sum, add, Threads, Threads).sum.value;
    SURGE_UNROLL
    for (int p = 0; p < thread_bins / 4; ++p) {
      chunk<16> starts = my_bins[p];
      SURGE_UNROLL
      for (unsigned& start : starts.words) next += std::exchange(start, next);
      my_bins[p] = starts;
    }
    block_barrier();

    each_item<Items>(rows, [&](int k) { places[k] = words_[places[k] & 0xffff] + (places[k] >> 16); });
    const bool bins_hold_one_word = (word64{scale} << lift) >> 32 != 0;
    const int rounds = bins_hold_one_word ? 0 : most(2, bits_in(rounds_needed));
    block_barrier();

    each_item<Items>(rows, [&](int k) {
      if (k * Threads < anew(held)) words_[place(places[k])] = mine[k];
    });
    SURGE_NO_UNROLL
    for (int slot = count + thread; rounds > 0 && slot < capacity; slot += Threads)
      words_[place(slot)] = padding;
    return rounds;
  }

  // Sorts each 2^levels slots, of the first `extent`: by that many rounds of windows, or if they are too many
  // by the network. It begins and ends with a barrier.
  SURGE_DEVICE void sort(int levels, int extent, int rounds) const {
    block_barrier();
    if (rounds == 0) return;
    levels = anew_in_wave(levels);
    const int thread = fresh_thread_index();
    const int first = thread * Items;
    const bool whole = rounds >= by_network;
    const bool active = (thread & -wave_size) * Items < extent;
    const auto direction = [&](int level) { return whole && level < levels ? -(first >> level & 1) : 0; };
    run mine = {};
    if (active) {
      load_run(mine, first);
      complement(mine, direction(item_bits));
      SURGE_UNROLL
      for (int level = 1; level <= item_bits; ++level) {
        if (level <= levels) merge_pairs(mine, level);
      }
    }
    if (whole) {
      SURGE_NO_UNROLL
      for (int level = item_bits + 1; level <= levels; ++level) {
        if (active) {
          complement(mine, direction(level - 1) ^ direction(level));
          store_run(mine, first);
        }
        clean_across_threads<(slot_bits - 1) / item_bits>(thread, level, active);
        if (active) {
          load_run(mine, first);
          SURGE_UNROLL
          for (int bit = item_bits - 1; bit >= 0; --bit) clean(mine, bit);
        }
      }
    }
    if (active) store_run(mine, first);
    SURGE_NO_UNROLL
    for (int round = 1; round < (whole ? 0 : rounds); ++round) {
      const int window = first + round % 2 * half;
      block_barrier();
      if (active && window + Items <= capacity) {
        load_run(mine, window);
        merge_pairs(mine, item_bits);
        store_run(mine, window);
      }
    }
    block_barrier();
  }

  // Sorts the runs of each `Lanes` neighbouring lanes together, with no barrier, and stores them. Each merge
  // starts by comparing mirrored slots, so that all runs ascend. The lane that keeps the larger words
  // complements them, so that both take a minimum.
  template <int Lanes>
  SURGE_DEVICE void sort_in_wave(run& mine) const {
    const int thread = fresh_thread_index();
    const int lane = thread & (wave_size - 1);
    SURGE_UNROLL
    for (int level = 1; level <= item_bits; ++level) merge_pairs(mine, level);
    SURGE_UNROLL
    for (int top = 1; top < Lanes; top *= 2) {
      int turned = 0;
      SURGE_UNROLL
      for (int bit = top; bit > 0; bit /= 2) {
        const int upper = (lane & bit) != 0 ? -1 : 0;
        const int change = std::exchange(turned, upper) ^ upper;
        run sent;
        SURGE_UNROLL
        for (int k = 0; k < Items; ++k) sent[k] = mine[bit == top ? Items - 1 - k : k];
        complement(sent, ~change);
        complement(mine, change);
        SURGE_UNROLL
        for (int k = 0; k < Items; ++k)
          mine[k] = least(mine[k], shuffle_word(sent[k], lane ^ (bit == top ? 2 * bit - 1 : bit)));
      }
      complement(mine, turned);
      SURGE_UNROLL
      for (int bit = item_bits - 1; bit >= 0; --bit) clean(mine, bit);
    }
    store_run(mine, thread * Items);
    wave_barrier();
  }

 private:
  using piece = chunk<least(16, 4 * half)>;

  template <class Visit>
  SURGE_DEVICE void each_piece(int first, Visit visit) const {
    SURGE_UNROLL
    for (int k = 0; k < Items; k += size_of<piece> / 4)
      visit(k, reinterpret_cast<piece*>(words_ + place(first + k / half * half) + k % half));
  }

  SURGE_DEVICE void store_run(const run& mine, int first) const {
    each_piece(first, [&](int k, piece* at) {
      piece bits;
      memcpy(&bits, mine + k, sizeof(bits));
      *at = bits;
    });
  }

  SURGE_DEVICE static void order(unsigned& a, unsigned& b) { b = most(std::exchange(a, least(a, b)), b); }

  // `mask` is 0 or -1. A multiplication leaves the comparisons' unit free.
  SURGE_DEVICE static void complement(run& mine, int mask) {
    SURGE_UNROLL
    for (unsigned& word : mine) word = word * static_cast<unsigned>(mask | 1) + static_cast<unsigned>(mask);
  }

  // Batcher's odd-even merge of sorted runs of 2^(level - 1).
  SURGE_DEVICE static void merge_pairs(run& mine, int level) {
    SURGE_UNROLL
    for (int bit = item_bits - 1; bit >= 0; --bit) {
      SURGE_UNROLL
      for (int a = 0; a < Items; ++a) {
        const int b = a + (1 << bit);
        if (bit < level && a >> level == b >> level && (a >> bit & 1) == (bit + 1 < level))
          order(mine[a], mine[b % Items]);
      }
    }
  }

  // One stage of a bitonic merge.
  SURGE_DEVICE static void clean(run& mine, int bit) {
    SURGE_UNROLL
    for (int a = 0; a < Items; ++a) {
      if ((a >> bit & 1) == 0) order(mine[a], mine[a | 1 << bit]);
    }
  }

  // The stages of a merge for the slot bits from item_bits to (Group + 1) * item_bits, from the top down.
  template <int Group>
  SURGE_DEVICE void clean_across_threads(int thread, int level, bool active) const {
    constexpr int shift = least(Group * item_bits, slot_bits - item_bits);
    constexpr bool in_wave = 1 << shift <= wave_size;
    if (level > Group * item_bits) {
      in_wave ? wave_barrier() : block_barrier();
      if (active || !in_wave) {
        const int low = thread & ((1 << shift) - 1);
        unsigned* const at = words_ + place((thread - low) * Items + low);
        run mine;
        SURGE_UNROLL
        for (int k = 0; k < Items; ++k) mine[k] = at[place(k << shift)];
        SURGE_UNROLL
        for (int bit = item_bits - 1; bit >= Group * item_bits - shift; --bit) {
          if (shift + bit < level) clean(mine, bit);
        }
        SURGE_UNROLL
        for (int k = 0; k < Items; ++k) at[place(k << shift)] = mine[k];
      }
      in_wave ? wave_barrier() : block_barrier();
    }
    if constexpr (Group > 1) clean_across_threads<Group - 1>(thread, level, active);
  }

  unsigned* words_;
};

}  // namespace kernel
SURGE_NAMESPACE_END
