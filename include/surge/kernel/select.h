// Stable selection in one pass. Each wave reads its stretch of a tile and packs it in shared memory: the
// elements that it keeps from the front, and the rest from the back. Once the count of the tiles before is
// known, all that remains is a copy.
//
// A block writes only after all earlier tiles have been read, and no further than its own tile's end, so the
// output may be the input.
#pragma once

#include <surge/kernel/rows.h>
#include <surge/kernel/select_output.h>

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
template <class Keep>
SURGE_HOST_DEVICE auto flags_of_rule([[maybe_unused]] const Keep& keep) {
  if constexpr (Keep::has_flags) {
    return keep.flags;
  } else {
    return counting_iterator<index_t>(0);  // never read
  }
}

template <class T, class In, class Keep, class Store, class StoreRest>
struct select_blocks {
  static constexpr int flag_bytes = access<decltype(flags_of_rule(std::declval<Keep>()))>::bytes;
  static constexpr int N = packet_size(most(size_of<T>, most(access<In>::bytes, flag_bytes)));
  static constexpr wave_tuning tuning =
      tune_select(size_of<T>, most(size_of<T>, access<In>::bytes) + flag_bytes, N);
  static constexpr launch_shape shape = tuning.shape;
  static constexpr bool keeps_rest = !std::is_same_v<StoreRest, dropped>;
  static constexpr bool has_previous = requires { Keep::has_previous; };
  static_assert(tuning.capacity >= 1,
                "surge: a selection's elements must fit in shared memory; select their indices instead");

  In in;
  Keep keep;
  Store store;
  StoreRest store_rest;
  tile_order<index_t, shape.threads, N> order;
  index_result result;

  SURGE_DEVICE void operator()(index_t block) {
    SURGE_SHARED shared_array<T, tuning.capacity> room;
    order.prefetch(in, block);
    order.prefetch(flags_of_rule(keep), block);
    const wave_stretch mine = order.take_tile();
    cell<T>* const packed = room.cells() + mine.start;
    const int kept = pack(mine, packed);
    const index_t rank = kept_before(order, mine, kept, result);
    write<false>(packed, kept, rank, store);
    if constexpr (keeps_rest) write<true>(packed + kept, mine.length - kept, mine.first - rank, store_rest);
  }

 private:
  // Gives the number kept.
  SURGE_DEVICE int pack(const wave_stretch& mine, cell<T>* packed) {
    // In place, the element before a tile is overwritten only by itself, or by tiles that wait for this one.
    cell<T> carried;
    if (has_previous && mine.first > 0 && mine.length > 0)
      assign(carried, convert<T>(load(in, mine.first - 1)));
    int kept = 0;
    const auto pack_row = [&]<int Size>(row<Size> at, auto& elements, [[maybe_unused]] auto& flags) {
      unsigned keeps = 0;
      if constexpr (has_previous) {
        keeps = at.changes(elements, carried, mine.first == 0, [&](T& a, T& b) { return keep.differ(a, b); });
      } else if (at.is_mine()) {
        SURGE_UNROLL
        for (int k = 0; k < Size; ++k) {
          if constexpr (Keep::has_flags) {
            keeps |= flags[k] ? 1U << k : 0;
          } else {
            keeps |= keep.test(elements[k]) ? 1U << k : 0;
          }
        }
      }
      if (!keeps_rest && Size > 4 && lanes_where(keeps != 0) == 0) return;
      const int rank = at.rank(keeps, kept);
      if (!at.is_mine()) return;
      cell<T>* front = packed + rank;
      [[maybe_unused]] cell<T>* back = packed + (mine.length - at.place() + rank);
      SURGE_UNROLL
      for (int k = 0; k < Size; ++k) {
        const bool is_kept = (keeps >> k & 1) != 0;
        if (keeps_rest || is_kept) *(is_kept ? front++ : --back) = elements[k];
      }
    };
    each_row<T, bool, N, tuning.rows>(in + mine.first, flags_of_rule(keep) + mine.first, mine.length,
                                      pack_row);
    return kept;
  }

  template <bool Backwards, class To>
  SURGE_DEVICE static void write(cell<T>* packed, int count, index_t rank, To& to) {
    store_ranked<T>(
        rank, count, [&](int i) -> T& { return packed[Backwards ? count - 1 - i : i].value; }, to);
  }

  template <bool Backwards, class Out>
    requires(staged_packet_size<T, Out> > 1 || (stages_as_words<T, Out> && !Backwards))
  SURGE_DEVICE static void write(cell<T>* packed, int count, index_t rank, stores_at<Out>& to) {
    if constexpr (Backwards) {
      stage_out<wave_size>(packed, reverse_iterator<Out>(to.out + (rank + count)), count);
    } else {
      stage_out<wave_size>(packed, to.out + rank, count);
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
  const blocks body{in, keep, store, store_rest, {call, blocks::tuning, count}, result};
  call.launch(body.order.tiles(), body);
}

}  // namespace kernel
SURGE_NAMESPACE_END
