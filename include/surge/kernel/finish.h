// The end of a sample sort. The last level only orders each tile by digit, so a bucket lies in pieces, one in
// each tile of its segment. A block finds the pieces, sorts them and writes the bucket to its place.
#pragma once

#include <surge/kernel/merge_path.h>
#include <surge/kernel/splitting.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Where the slots of a tile are, which are a window on the pieces laid end to end.
template <int Capacity>
struct piece_map {
  struct alignas(8) row {
    unsigned heads;   // a bit for each of 32 slots, except the first, at which a piece begins
    int first_piece;  // the first slot's
  };

  row rows[Capacity / 32];
  int shifts[max_pieces];  // from a slot to its element

  SURGE_DEVICE unsigned locate(int slot, int row_slots = 0) const {
    const row at = rows[(slot >> 5) + row_slots / 32];
    return static_cast<unsigned>(shifts[at.first_piece + count_lanes(at.heads << (~slot & 31))] + slot +
                                 row_slots);
  }
};

// It is read from the pieces, and written as a stretch.
template <int Threads, int Capacity>
struct gathered_tile : stretch_tile<Threads> {
  const piece_map<Capacity>& map;

  template <class Sequence>
  SURGE_DEVICE Sequence place(const Sequence& sequence, int slot) const {
    return sequence + index_t{map.locate(slot)};
  }

  template <int Items, bool Writing, class Sequence, class Visit>
  SURGE_DEVICE void each(const Sequence& sequence, int thread, Visit visit) const {
    if constexpr (Writing) {
      stretch_tile<Threads>::template each<Items, true>(sequence, thread, visit);
    } else {
      SURGE_UNROLL
      for (int k = 0; k < Items; ++k) {
        const unsigned place = map.locate(thread, k * Threads);
        if (this->holds(anew(thread), k * Threads)) visit(k, sequence + index_t{place});
      }
    }
  }
};

// A bucket that chance made too large is sorted tile by tile. The tiles are then merged into the pieces and
// copied back, until one run is left.
template <class Key, class Value, class Order, class From, class Data>
struct finish_blocks {
  using sorting = tile_sort<Key, Value, Order>;
  static constexpr launch_shape shape = sorting::shape;
  static constexpr int threads = shape.threads;
  static constexpr int capacity = sorting::capacity;
  static constexpr bool only_reads_itself = true;
  using map_type = piece_map<capacity>;

  From from;
  Data data;
  Order order;
  sort_level<Key, Order> level;  // without segments, each line is a bucket
  bool with_keys;
  int block_bits;  // a segment has 2^block_bits blocks, which take its slots in turn

  SURGE_DEVICE void operator()(index_t block) const {
    const int step = 1 << block_bits;
    take_slots(block >> block_bits, static_cast<int>(block) & (step - 1), step);
  }

  // Finishes a segment's slots from `slot` on, `step` apart.
  SURGE_DEVICE void take_slots(index_t owner, int slot, int step) const {
    SURGE_SHARED window mine;
    SURGE_NO_UNROLL
    for (;; block_barrier()) {
      finish(mine, owner * level.slots + slot);
      slot += step;
      if (slot >= mine.used_slots) return;
    }
  }

 private:
  struct window;

  SURGE_DEVICE bool fills_bucket([[maybe_unused]] index_t number) const {
    if constexpr (may_fill<Key, Value, Order>)
      return owns_its_rank(order.key_of(level.splitters[number].value));
    return false;
  }

  SURGE_DEVICE void finish(window& mine, index_t number) const {
    SURGE_SHARED typename sorting::shared_state shared;
    index_t done = 0;
    SURGE_NO_UNROLL
    for (int step = 0;; block_barrier()) {
      find(mine, number, done);
      if (mine.length == 0) return;
      if constexpr (may_fill<Key, Value, Order>) {
        if (mine.all_equal && fills_bucket(number)) {
          const Key key = order.key_of(level.splitters[number].value);
          const auto target = data.at(mine.line, mine.target).keys;
          SURGE_UNROLL_4
          for (index_t i = thread_index(); i < mine.size; i += threads) assign(target[i], key);
          return;
        }
      }
      if (step == 0) {
        const gathered_tile<threads, capacity> tile{{0, mine.length}, mine.map};
        sorting sorter(shared, order);
        sorter.sort(tile, from.at(mine.line, mine.source).keys);
        sorter.write(tile, from.at(mine.line, mine.source), data.at(mine.line, mine.target),
                     with_keys || mine.size > capacity);
      } else {
        merge_or_copy_back(mine, step % 2 == 1, index_t{capacity} << step / 2);
      }
      done = mine.done + capacity;
      if (done < mine.size) continue;
      if (step % 2 == 0 && (mine.all_equal || index_t{capacity} << step / 2 >= mine.size)) return;
      done = 0;
      ++step;
    }
  }

  // A tile of the block's keys, from `done` on.
  struct window {
    map_type map;
    index_t line;
    index_t source;  // where the map's places count from
    index_t target;
    index_t done;
    index_t size;  // of all the block's keys
    int length;
    int used_slots;
    bool all_equal;
  };

  // One wave does the work. It ends with a barrier.
  SURGE_DEVICE void find(window& found, index_t number, index_t done) const {
    if (anew(wave_index()) == 0) {
      const int lane = fresh_thread_index();
      SURGE_UNROLL
      for (int row = 0; row < capacity / 32; row += wave_size) {
        if (row + lane < capacity / 32) found.map.rows[row + lane] = {};
      }
      if (lane == 0) found.map.shifts[0] = 0;
      wave_barrier();

      bucket whole{number, 0, level.length, 0, false};
      key_range mine{0, level.length};
      bool in_pieces = false;
      int used_slots = 0;
      if (level.segments != nullptr) {
        const int slot = static_cast<int>(number) & (level.slots - 1);
        const segment<Key, Order>& parent =
            level.segments[number >> (bits_in(static_cast<unsigned>(level.slots)) - 1)];
        const slot_run run = level.runs[number];
        whole = {parent.line, parent.first, parent.size, 0, run.is_repeat};
        in_pieces = parent.rule.way != split_by::nothing && slot < parent.rule.fan;
        used_slots = parent.rule.fan;
        // A share of equal keys is known only when the pieces have been counted once.
        key_range share{0, 0};
        SURGE_NO_UNROLL
        for (bool fills = !run.is_repeat;; fills = true) {
          mine = in_pieces ? map_pieces(found.map, parent, run, share.first + done, fills)
                           : key_range{0, run.low == 0 ? whole.size : 0};
          share = run.share(slot, mine.size);
          if (fills || !in_pieces || fills_bucket(number)) break;
        }
        mine = {mine.first + share.first, share.size};
      }
      if (lane == 0) {
        found.line = whole.line;
        found.target = whole.first + mine.first + done;
        found.source = in_pieces ? whole.first : found.target;
        found.done = done;
        found.used_slots = used_slots;
        found.size = mine.size;
        found.length = count_within(done, mine.size, capacity);
        found.all_equal = whole.all_equal;
      }
    }
    block_barrier();
  }

  struct piece_sums {
    int pieces;
    int keys;
    int keys_before;  // in earlier buckets

    SURGE_DEVICE piece_sums operator+(const piece_sums& other) const {
      return {pieces + other.pieces, keys + other.keys, keys_before + other.keys_before};
    }
  };

  // Gives the bucket's place in its segment, and if `fills`, maps its keys from number `skipped` on.
  SURGE_DEVICE key_range map_pieces(map_type& map, const segment<Key, Order>& whole, slot_run run,
                                    index_t skipped, bool fills) const {
    constexpr int lane_tiles = 4;
    const auto size = static_cast<int>(whole.size);
    const int tile_size = level.chunk_size;
    const std::uint16_t* const starts = level.starts + index_t{whole.first_chunk} * level.slots;
    auto add = [](const piece_sums& a, const piece_sums& b) { return a + b; };
    piece_sums earlier{};
    SURGE_NO_UNROLL
    for (int done = 0; done * tile_size < size; done += lane_tiles * wave_size) {
      const int first_tile = done + lane_index() * lane_tiles;
      int lows[lane_tiles] = {};
      int highs[lane_tiles] = {};
      SURGE_UNROLL
      for (int k = 0, tile = first_tile; k < lane_tiles; ++k, ++tile) {
        highs[k] = clamp(size - tile * tile_size, 0, tile_size);
        if (highs[k] > 0) lows[k] = starts[tile * level.slots + run.low];
        if (highs[k] > 0 && run.high < level.slots) highs[k] = starts[tile * level.slots + run.high];
      }
      piece_sums mine{};
      SURGE_UNROLL
      for (int k = 0; k < lane_tiles; ++k)
        mine = mine + piece_sums{highs[k] > lows[k], highs[k] - lows[k], lows[k]};
      cell<piece_sums> through{lane_index() == 0 ? earlier + mine : mine};
      group_scan(through, add, wave_size, wave_size);
      earlier = shuffled(through, [](unsigned word) { return shuffle_word(word, wave_size - 1); }).value;

      int piece = through.value.pieces - mine.pieces;
      int head = through.value.keys - mine.keys - static_cast<int>(skipped);
      SURGE_UNROLL
      for (int k = 0; k < lane_tiles; ++k) {
        const int end = head + highs[k] - lows[k];
        if (!fills || end == head) continue;
        map.shifts[piece] = (first_tile + k) * tile_size + lows[k] - head;
        if (head > 0 && head < capacity && (head & 31) != 0)
          atomic_or(&map.rows[head >> 5].heads, 1U << (head & 31));
        SURGE_NO_UNROLL
        for (int row = (most(head, 0) + 31) >> 5; row * 32 < least(end, int{capacity}); ++row)
          map.rows[row].first_piece = piece;
        head = end;
        ++piece;
      }
    }
    return {earlier.keys_before, earlier.keys};
  }

  // Makes the window's part of the merge of runs of `width`, or brings that part back.
  SURGE_DEVICE void merge_or_copy_back(const window& mine, bool merges, index_t width) const {
    const auto pieces = from.at(mine.line, mine.source);
    const auto runs = data.at(mine.line, mine.target - mine.done);
    const auto copy = [](const auto& source, index_t i, const auto& target, index_t j) {
      assign(target.keys[j], load(source.keys, i));
      if constexpr (has_values<Value>) assign(target.values[j], load(source.values, i));
    };
    if (!merges) {
      SURGE_NO_UNROLL
      for (int slot = anew(thread_index()); slot < mine.length; slot += threads)
        copy(pieces, mine.map.locate(slot), runs, mine.done + slot);
      return;
    }
    const auto before = [&](const Key& a, const Key& b) { return order.before(order(a), order(b)); };
    const index_t pair = mine.done & -(2 * width);
    const index_t middle = least(pair + width, mine.size);
    const index_t last = least(middle + width, mine.size);
    const int first = least(anew(thread_index()) * sorting::items, mine.length);
    index_t a = pair + merge_path([&](index_t i) { return load(runs.keys, pair + i); }, middle - pair,
                                  [&](index_t i) { return load(runs.keys, middle + i); }, last - middle,
                                  mine.done + first - pair, before);
    index_t b = middle + (mine.done + first - a);
    SURGE_NO_UNROLL
    for (int slot = first; slot < least(first + sorting::items, mine.length); ++slot) {
      const bool takes_b = b < last && (a == middle || before(load(runs.keys, b), load(runs.keys, a)));
      copy(runs, takes_b ? b++ : a++, pieces, mine.map.locate(slot));
    }
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
