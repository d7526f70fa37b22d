// Stable merge sort for any comparator. Blocks sort tiles in shared memory; then each pass merges runs of
// tiles in pairs, with merge path cutting every merge into tiles again. Values follow their keys by a gather.
#pragma once

#include <surge/iterator/counting_iterator.h>
#include <surge/kernel/merge_path.h>
#include <surge/kernel/sort_buffers.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Key, class Value>
struct merge_plan {
  using key_type = Key;
  using value_type = Value;
  static constexpr merge_tuning tuning = tune_merge(size_of<Key>, size_of<Value>);
  static constexpr int threads = tuning.shape.threads;
  static constexpr int items = tuning.items;
  static constexpr int tile = threads * items;

  struct shared_state {
    shared_array<Key, tile> keys;
    std::uint16_t sources[tile];  // where each key was when it was staged
  };

  // Replaces the staged tile by the threads' stretches.
  SURGE_DEVICE static void restage(shared_state& shared, int size, const cell<Key> (&keys)[items],
                                   const int (&sources)[items]) {
    const int first = thread_index() * items;
    block_barrier();
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (first + k >= size) continue;
      shared.keys[first + k] = keys[k];
      if constexpr (detail::has_values<Value>)
        shared.sources[first + k] = static_cast<std::uint16_t>(sources[k]);
    }
    block_barrier();
  }

  // Writes the staged tile from place `first` on; value(source) reads the value of a key. The values may be
  // overwriting themselves, so all are read before any is written.
  template <class To, class ReadValue>
  SURGE_DEVICE static void write(shared_state& shared, int size, const To& to, index_t first,
                                 ReadValue value) {
    stage_out<threads>(shared.keys.cells(), to.keys + first, size);
    if constexpr (detail::has_values<Value>) {
      const int held = count_strided(thread_index(), threads, size);
      cell<Value> values[items];
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k < held) assign(values[k], value(shared.sources[thread_index() + k * threads]));
      }
      block_barrier();
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k < held) assign(to.values[first + thread_index() + k * threads], values[k].value);
      }
    }
  }
};

template <class Plan, class From, class To, class Compare>
struct sort_tile_blocks {
  using Key = typename Plan::key_type;
  static constexpr launch_shape shape = Plan::tuning.shape;
  static constexpr int items = Plan::items;

  From from;
  To to;
  Compare compare;
  index_t count;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED typename Plan::shared_state shared;
    const index_t first = block * Plan::tile;
    const int size = count_within(first, count, Plan::tile);
    const int mine = least(thread_index() * items, size);
    const int held = least(size - mine, int{items});
    stage_in<Plan::threads, divide_up(items, staged_packet_size<Key, decltype(from.keys)>)>(
        from.keys + first, shared.keys.cells(), size);
    block_barrier();

    // Each thread sorts its own keys by swapping neighbours, which keeps equal keys in order.
    cell<Key> keys[items];
    int sources[items];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < held) keys[k] = shared.keys[mine + k];
      sources[k] = mine + k;
    }
    SURGE_NO_UNROLL
    for (int round = 0; round < items; round += 2) {
      order_neighbours<0>(keys, sources, held);
      order_neighbours<1>(keys, sources, held);
    }
    Plan::restage(shared, size, keys, sources);

    // Runs of `width` threads are merged in pairs.
    SURGE_NO_UNROLL
    for (int width = 1; width * items < size; width *= 2) {
      const int pair = least((thread_index() & ~(2 * width - 1)) * items, size);
      merge_stretch(shared.keys.cells(), pair, least(pair + width * items, size),
                    least(pair + 2 * width * items, size), mine - pair, compare, keys, sources);
      if constexpr (detail::has_values<typename Plan::value_type>) {
        SURGE_UNROLL
        for (int k = 0; k < items; ++k) {
          if (k < held) sources[k] = shared.sources[sources[k]];
        }
      }
      Plan::restage(shared, size, keys, sources);
    }
    Plan::write(shared, size, to, first, [&](auto source) { return load(from.values, first + source); });
  }

  template <int Parity>
  SURGE_DEVICE void order_neighbours(cell<Key> (&keys)[items], int (&sources)[items], int held) {
    SURGE_UNROLL
    for (int k = Parity; k + 1 < items; k += 2) {
      if (k + 1 < held && compare(keys[k + 1].value, keys[k].value)) {
        const cell<Key> key = keys[k];
        keys[k] = keys[k + 1];
        keys[k + 1] = key;
        sources[k] = std::exchange(sources[k + 1], sources[k]);
      }
    }
  }
};

// The pair of runs that a tile of the output belongs to, when runs are `width` tiles long.
struct run_pair {
  index_t first;
  index_t middle;
  index_t last;

  SURGE_DEVICE run_pair(index_t tile, index_t width, int tile_size, index_t count)
      : first((tile & ~(2 * width - 1)) * tile_size),
        middle(least(first + width * tile_size, count)),
        last(least(middle + width * tile_size, count)) {}
};

// Finds where each tile of the output starts in the first run of its pair.
template <class Keys, class Compare>
struct find_split {
  Keys keys;
  Compare compare;
  index_t count;
  index_t width;
  int tile_size;
  index_t* splits;

  SURGE_DEVICE void operator()(index_t tile) {
    const run_pair runs(tile, width, tile_size, count);
    splits[tile] = runs.first + merge_path([&](index_t i) { return load(keys, runs.first + i); },
                                           runs.middle - runs.first,
                                           [&](index_t i) { return load(keys, runs.middle + i); },
                                           runs.last - runs.middle, tile * tile_size - runs.first, compare);
  }
};

template <class Plan, class From, class To, class Compare>
struct merge_tile_blocks {
  using Key = typename Plan::key_type;
  static constexpr launch_shape shape = Plan::tuning.shape;
  static constexpr int items = Plan::items;

  From from;
  To to;
  Compare compare;
  index_t count;
  index_t width;
  const index_t* splits;

  SURGE_DEVICE void operator()(index_t tile) {
    SURGE_SHARED typename Plan::shared_state shared;
    const run_pair runs(tile, width, Plan::tile, count);
    const index_t first = tile * Plan::tile;
    const int size = count_within(first, count, Plan::tile);
    const index_t a = splits[tile];
    const index_t b = runs.middle + (first - a);
    // A comparator that is no strict weak order may give splits that cross; they must still stay inside the
    // runs.
    const int a_size =
        clamp(count_within(a, first + size == runs.last ? runs.middle : splits[tile + 1], size),
              size - count_within(b, runs.last, size), size);
    const auto place = [&](int source) { return source < a_size ? a + source : b + (source - a_size); };

    const int thread = thread_index();
    const int held = count_strided(thread, Plan::threads, size);
    cell<Key> keys[items];
    int sources[items];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < held) keys[k] = load(from.keys, place(thread + k * Plan::threads));
    }
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < held) shared.keys[thread + k * Plan::threads] = keys[k];
    }
    block_barrier();
    merge_stretch(shared.keys.cells(), 0, a_size, size, least(thread * items, size), compare, keys, sources);
    Plan::restage(shared, size, keys, sources);
    Plan::write(shared, size, to, first, [&](auto source) { return load(from.values, place(source)); });
  }
};

// Holds the scratch of one merge sort inside the caller's layout.
template <class Key, class Value>
class merge_sorter {
  using plan = merge_plan<Key, Value>;

 public:
  merge_sorter(scratch_layout& layout, index_t count)
      : count_(count),
        tiles_(divide_up<index_t>(count, plan::tile)),
        spare_(layout, tiles_ > 1 ? count : 0),
        splits_(layout.add<index_t>(tiles_ > 1 ? tiles_ : 0)) {}

  template <class Data, class Compare>
  void sort(auto& call, void* scratch, const Data& data, Compare compare) const {
    const int passes = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(tiles_ - 1)));
    index_t* const splits = splits_.in(scratch);
    const auto merge = [&]<class From, class To>(const From& from, const To& to, int pass) {
      const index_t width = index_t{1} << pass;
      kernel::visit(
          call, counting_iterator<index_t>(0), tiles_,
          find_split<decltype(from.keys), Compare>{from.keys, compare, count_, width, plan::tile, splits});
      call.launch(tiles_,
                  merge_tile_blocks<plan, From, To, Compare>{from, to, compare, count_, width, splits});
    };
    // The sorted tiles go to whichever side lets the last pass end in the data.
    const auto run = [&]<class Start>(const Start& start, const auto& other) {
      call.launch(tiles_, sort_tile_blocks<plan, Data, Start, Compare>{data, start, compare, count_});
      ping_pong(start, other, passes, merge);
    };
    if (passes % 2 == 0) {
      run(data, spare_.in(scratch));
    } else {
      run(spare_.in(scratch), data);
    }
  }

 private:
  index_t count_;
  index_t tiles_;
  spare_buffers<Key, Value> spare_;
  scratch_layout::array<index_t> splits_;
};

template <class Keys, class Compare>
struct compare_at {
  Keys keys;
  Compare compare;

  SURGE_DEVICE bool operator()(index_t a, index_t b) { return compare(keys[a], keys[b]); }
};

template <class Sequence>
struct element_at {
  Sequence sequence;

  SURGE_DEVICE auto operator()(index_t i) const { return load(sequence, i); }
};

// Keys too large for shared memory stay where they are while their indices are sorted, and then move once.
template <class Key, class Value, class Keys, class Values, class Compare>
void merge_sort(auto& call, keyed<Keys, Values> data, index_t count, Compare compare) {
  scratch_layout layout;
  if constexpr (sizeof(typename merge_plan<Key, Value>::shared_state) <= shared_limit) {
    const merge_sorter<Key, Value> sorter(layout, count);
    sorter.sort(call, layout.bytes() == 0 ? nullptr : call.bulk(layout.bytes()), data, compare);
  } else {
    const merge_sorter<index_t, detail::no_values> sorter(layout, count);
    const auto order_array = layout.add<index_t>(count);
    const spare_buffers<Key, Value> spare_arrays(layout, count);
    void* const scratch = call.bulk(layout.bytes());
    index_t* const order = order_array.in(scratch);
    const auto spare = spare_arrays.in(scratch);
    map(call, counting_iterator<index_t>(0), order, count);
    sorter.sort(call, scratch, keyed<index_t*, detail::no_values>{order, {}},
                compare_at<Keys, Compare>{data.keys, compare});
    map(call, detail::make_mapped(element_at<Keys>{data.keys}, order), spare.keys, count);
    if constexpr (detail::has_values<Value>)
      map(call, detail::make_mapped(element_at<Values>{data.values}, order), spare.values, count);
    copy_keyed(call, spare, data, count);
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
