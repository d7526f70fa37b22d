// Counts elements into bins. Each block counts in shared memory, and adds to the output once at the end.
//
// Where the bins fit there, they are repeated so that lanes keep to their own banks. Where they do not,
// shared memory holds those that a sample of the block's elements falls in, which are the ones that blocks
// would fight over, and the rest are counted in the output.
//
// Memory order: blocks only add to the output, atomically, and nothing reads it before the kernel has ended.
#pragma once

#include <surge/backend/call.h>
#include <surge/backend/ragged_tuning.h>
#include <surge/backend/stand_ins.h>
#include <surge/kernel/map.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// rule(elements, bins) gives each of a few numbers a bin below rule.bins, or -1. rule.check(bin) looks for
// faults in the rule itself.
template <class Rule, class T>
SURGE_HOST_DEVICE int bin_of(const Rule& rule, const T& element) {
  const T elements[] = {element};
  int bins[1];
  rule(elements, bins);
  return bins[0];
}

template <class In, class Rule, class Count>
struct histogram_blocks {
  static constexpr histogram_tuning tuning = tune_histogram();
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int N = packet_size(access<In>::bytes);
  static constexpr int packets = tuning.packets;
  static constexpr int tile = threads * packets;  // packets
  static constexpr int cache_bits = 12;
  static constexpr int cache_slots = 1 << cache_bits;  // their counts, and then their bins plus one
  static_assert(2 * cache_slots <= tuning.words);
  // Lazy elements and given edges may hold a functor that changes itself.
  static constexpr bool only_reads_itself =
      requires { requires std::is_pointer_v<decltype(In::base)>; } && !requires { &Rule::edges; };

  In in;
  Rule rule;
  detail::cursor<Count*, 1> counts;
  packet_split<N, index_t> split;
  int grid;
  int copy_bits;  // negative if the bins do not fit

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED unsigned table[tuning.words];
    const int thread = thread_index();
    SURGE_NO_UNROLL
    for (int i = thread; i < (copy_bits < 0 ? 2 * cache_slots : (rule.bins + 1) << copy_bits); i += threads)
      table[i] = 0;
    block_barrier();
    if (copy_bits < 0) {
      count_through_cache(block, table);
    } else {
      count_in_table(block, table);
    }
  }

 private:
  // Calls visit(bin) for the thread's elements.
  template <class Visit>
  SURGE_DEVICE void each_bin(index_t block, Visit visit) const {
    const int thread = thread_index();
    SURGE_NO_UNROLL
    for (index_t first = block * tile; first < split.packets; first += index_t{grid} * tile) {
      const int valid = count_strided(thread, threads, count_within(first, split.packets, tile));
      const In from = in + (split.head + first * N);
      batch<N, packets, In> items(from, thread * N, threads * N, valid);
      SURGE_UNROLL
      for (int p = 0; p < packets; ++p) {
        if (p >= valid) continue;
        detail::source_value_t<In> elements[N];
        int bins[N];
        SURGE_UNROLL
        for (int k = 0; k < N; ++k) elements[k] = items(p, k);
        rule(elements, bins);
        SURGE_UNROLL
        for (const int bin : bins) visit(bin);
      }
    }
    if (N > 1 && block == 0 && thread < split.singles) visit(bin_of(rule, load(in, split.single(thread))));
  }

  SURGE_DEVICE void add(int bin, unsigned count) const {
    using word = std::conditional_t<sizeof(Count) == 4, unsigned, word64>;
    if (count > 0) atomic_add(reinterpret_cast<word*>(&counts[bin]), word{count});
  }

  SURGE_DEVICE void count_in_table(index_t block, unsigned* table) const {
    const int last_copy = (1 << copy_bits) - 1;
    // The first row takes the elements that have no bin.
    table += 1 << copy_bits;
    unsigned* const mine = table + (thread_index() & last_copy);
    each_bin(block, [&](int bin) { atomic_add(mine + bin * (1 << copy_bits), 1U); });
    block_barrier();
    SURGE_NO_UNROLL
    for (int bin = thread_index(); bin < rule.bins; bin += threads) {
      unsigned count = 0;
      SURGE_NO_UNROLL
      for (int copy = 0; copy <= last_copy; ++copy)
        count += table[(bin << copy_bits) + ((bin + copy) & last_copy)];
      add(bin, count);
    }
  }

  SURGE_DEVICE void count_through_cache(index_t block, unsigned* table) const {
    unsigned* const owners = table + cache_slots;
    const auto slot_of = [](int bin) {
      return static_cast<unsigned>(bin) * 0x9e3779b1U >> (32 - cache_bits);
    };
    const index_t first = block * tile * N;
    // Every frequent bin that the sample misses slows all blocks, so those with much to count take a larger
    // one.
    const int sample = split.packets > index_t{16} * grid * tile ? 3 * cache_slots : cache_slots / 2;
    SURGE_NO_UNROLL
    for (int i = thread_index(); i < count_within(first, split.packets * N, sample); i += threads) {
      if (const int bin = bin_of(rule, load(in, first + i)); bin >= 0)
        atomic_exchange(owners + slot_of(bin), static_cast<unsigned>(bin + 1));
    }
    block_barrier();

    // A thread adds each run of one bin as a whole.
    int open = -1;
    unsigned length = 0;
    const auto visit = [&](int bin) {
      if (bin != open && open >= 0) {
        if (owners[slot_of(open)] == static_cast<unsigned>(open + 1)) {
          atomic_add(table + slot_of(open), length);
        } else {
          add(open, length);
        }
      }
      length = bin == open ? length + 1 : 1;
      open = bin;
    };
    each_bin(block, visit);
    visit(-1);
    block_barrier();
    SURGE_NO_UNROLL
    for (int slot = thread_index(); slot < cache_slots; slot += threads)
      add(static_cast<int>(owners[slot]) - 1, table[slot]);
  }
};

template <class Rule, class Count>
struct clear_bin {
  Rule rule;
  detail::cursor<Count*, 1> counts;

  SURGE_HOST_DEVICE void operator()(index_t bin) const {
    rule.check(bin);
    counts[bin] = 0;
  }
};

template <class Call, class In, class Rule, class Count>
void histogram(Call& whole_call, In in, index_t size, const Rule& rule, detail::cursor<Count*, 1> counts) {
  using blocks = histogram_blocks<In, Rule, Count>;
  chain<Call> call{{whole_call}, true};
  kernel::visit(call, counting_iterator<index_t>(0), rule.bins, clear_bin<Rule, Count>{rule, counts});
  const packet_split<blocks::N, index_t> split(in, size);
  // A block's counts have 32 bits.
  const index_t wanted =
      most<index_t>(call.processors() * blocks::tuning.blocks_per_processor, (size >> 31) + 1);
  const int grid =
      checked_block_count(call, clamp<index_t>(divide_up<index_t>(split.packets, blocks::tile), 1, wanted));
  const auto copies = static_cast<unsigned>(least(blocks::tuning.words / (rule.bins + 1), min_wave_size));
  call.launch(grid, blocks{in, rule, counts, split, grid, static_cast<int>(std::bit_width(copies)) - 1});
}

}  // namespace kernel
SURGE_NAMESPACE_END
