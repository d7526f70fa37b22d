// Stable selection in one pass. Each wave reads its stretch of a tile and packs it in shared memory: the
// elements that it keeps from the front, and the rest from the back. Once the count of the tiles before is
// known, all that remains is a copy.
//
// A block writes only after all earlier tiles have been read, and no further than its own tile's end, so the
// output may be the input.
#pragma once

#include <surge/kernel/select_order.h>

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
    store_at(out, rank, element);
  }
};

// A rule has `flags`, a sequence of its own, if it says `has_flags`. Otherwise it has test(element), or
// differ(previous, element) if it says `has_previous`.
template <class T, class In, class Keep, class Store, class StoreRest>
struct select_blocks {
  static constexpr select_tuning tuning = tune_select(size_of<T>);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr int threads = shape.threads;
  static constexpr int rows = tuning.step;
  static constexpr bool keeps_rest = !std::is_same_v<StoreRest, dropped>;
  static constexpr bool has_previous = requires { Keep::has_previous; };
  static_assert(tuning.capacity >= 1,
                "surge: a selection's elements must fit in shared memory; select their indices instead");

  In in;
  Keep keep;
  Store store;
  StoreRest store_rest;
  select_order<threads, rows> order;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, tuning.capacity> room;
    order.prefetch(in, block);
    if constexpr (Keep::has_flags) order.prefetch(keep.flags, block);
    const auto mine = order.take_tile();
    cell<T>* const packed = room.cells() + mine.start;
    const int kept = pack(mine.first, mine.length, packed);
    const index_t rank = order.kept_before(mine.tile, lane_index() == 0 ? kept : 0);
    wave_barrier();
    store_ranked<T, tuning.stores>(rank, kept, [&](int i) -> T& { return packed[i].value; }, store);
    if constexpr (keeps_rest) {
      store_ranked<T, tuning.stores>(
          mine.first - rank, mine.length - kept,
          [&](int i) -> T& { return packed[mine.length - 1 - i].value; }, store_rest);
    }
  }

 private:
  // Gives the number kept.
  SURGE_DEVICE int pack(index_t first, int length, cell<T>* packed) {
    const int lane = lane_index();
    const lane_mask lanes_before = (lane_mask{1} << lane) - 1;
    // In place, the element before a tile is overwritten only by itself, or by tiles that wait for this one.
    cell<T> row_before;
    if (has_previous && first > 0 && length > 0) assign(row_before, convert<T>(load(in, first - 1)));
    int kept = 0;
    SURGE_NO_UNROLL
    for (int done = 0; done < length; done += rows * wave_size) {
      const int left = length - done - lane;
      const int valid = count_strided(lane, wave_size, length - done);
      const In from = in + (first + done);
      batch<1, rows, In> items(from, lane, wave_size, valid);
      const auto own_flags = flags_from(first + done);
      batch<1, rows, std::remove_const_t<decltype(own_flags)>> flags(own_flags, lane, wave_size, valid);
      SURGE_UNROLL
      for (int row = 0; row < rows; ++row) {
        const bool exists = row * wave_size < left;
        cell<T> element;
        if (exists) assign(element, convert<T>(items(row, 0)));
        bool keeps = false;
        if constexpr (Keep::has_flags) {
          keeps = exists && convert<bool>(flags(row, 0));
        } else if constexpr (has_previous) {
          cell<T> sent = element;
          if (lane == wave_size - 1) sent = row_before;
          const cell<T> previous =
              shuffled(sent, [&](unsigned word) { return shuffle_word(word, (lane - 1) & (wave_size - 1)); });
          row_before = element;
          keeps = exists &&
                  ((row == 0 && first + done + lane == 0) || keep.differ(previous.value, element.value));
        } else {
          keeps = exists && keep.test(element.value);
        }
        const lane_mask keepers = lanes_where(keeps);
        const int rank = kept + count_lanes(keepers & lanes_before);
        if (keeps) {
          packed[rank] = element;
        } else if (keeps_rest && exists) {
          packed[left - row * wave_size - 1 + rank] = element;
        }
        kept += count_lanes(keepers);
      }
    }
    return kept;
  }

  SURGE_DEVICE auto flags_from([[maybe_unused]] index_t first) const {
    if constexpr (Keep::has_flags) {
      return keep.flags + first;
    } else {
      return counting_iterator<int>(0);  // never read
    }
  }
};

// Calls store(rank, element) for the elements of in[0, count) that the rule keeps, and store_rest(rank,
// element) for the others; an element's rank is the number of its kind before it. `result` gets the number
// kept.
template <class T, class In, class Keep, class Store, class StoreRest>
void select(auto& call, In in, index_t count, Keep keep, Store store, StoreRest store_rest,
            index_result result) {
  using blocks = select_blocks<T, In, Keep, Store, StoreRest>;
  const blocks body{in, keep, store, store_rest, {call, blocks::tuning, count, result}};
  call.launch(body.order.tiles(), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
