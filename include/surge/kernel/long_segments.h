// The sort of segments longer than a tile. Those that need as many levels of sample sort form a tier, and go
// through the levels together.
#pragma once

#include <surge/backend/sort_tuning.h>
#include <surge/kernel/sort_lines.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Runs a kernel of a level for the segments, or the chunks, that a tier turns out to have.
template <class Body>
struct tallied_blocks {
  static constexpr launch_shape shape = Body::shape;
  static constexpr bool only_reads_itself = Body::only_reads_itself;

  Body body;
  const word64* tally;
  int size_bits;
  int bits;
  int chunk_size;
  int grid;

  SURGE_DEVICE void operator()(index_t first_block) const {
    const auto keys = static_cast<index_t>(*tally & ((word64{1} << size_bits) - 1));
    if (keys == 0) return;
    const int blocks = (static_cast<int>(*tally >> size_bits) << bits) +
                       (chunk_size > 0 ? static_cast<int>(keys / chunk_size) : 0);
    SURGE_NO_UNROLL
    for (auto block = static_cast<int>(first_block); block < blocks; block += grid) {
      body(block);
      block_barrier();
    }
  }
};

// A tier, in the place of whole_lines. All its segments are in line 0.
struct listed_segments {
  const bucket* list;
  const word64* tally;
  int size_bits;
  index_t count;
  index_t longest;
  index_t keys;

  index_t line_length() const { return keys; }

  template <class Body>
  void launch(auto& call, index_t blocks, const Body& body, int bits, int chunk_size) const {
    const auto grid = static_cast<int>(least<index_t>(blocks, call.processors() * looping_blocks));
    call.launch(grid, tallied_blocks<Body>{body, tally, size_bits, bits, chunk_size, grid});
  }
};

// A segment has a block for each of its chunks, so that work follows length.
template <class Finish>
struct finish_by_chunk : Finish {
  SURGE_DEVICE void operator()(index_t chunk) const {
    const int owner = this->level.owners[chunk];
    const auto& whole = this->level.segments[owner];
    const int number = static_cast<int>(chunk) - whole.first_chunk;
    if (whole.size > 0 && number < whole.rule.fan) this->take_slots(owner, number, whole.chunks);
  }
};

template <class Key, class Value, class Order, class Data>
void sort_tier(auto& call, scratch_stack scratch, const Data& source, const Data& data, const Order& order,
               const listed_segments& tier, bool with_keys) {
  const sort_levels<Key, Value, Order, listed_segments> levels(call, scratch, tier);
  auto spare = take_lines<Key, Value, decltype(data.keys)>(scratch, 1, tier.keys);
  if (scratch.measures()) return;
  // The counts of chunks that do not exist are scanned too.
  if (levels.table_size() > 0)
    zero_bytes(levels.last().offsets, static_cast<std::size_t>(levels.table_size()) * sizeof(index_t),
               call.call.stream());
  levels.run(call, source, data, spare, order);
  using finish = finish_blocks<Key, Value, Order, decltype(spare), Data>;
  levels.launch_chunks(call, levels.count - 1,
                       finish_by_chunk<finish>{{spare, data, order, levels.last(), with_keys, 0}});
}

}  // namespace kernel
SURGE_NAMESPACE_END
