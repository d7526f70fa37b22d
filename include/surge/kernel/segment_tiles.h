// The tiles in which segments are reduced and scanned. They are equal stretches of the merge of marks and
// elements, so neither a long segment nor many empty ones make a block slow.
//
// A tile needs the tiles before it only for the segment that is open where it starts. If that began just
// before the tile, the cut moves back to it. If it began in the tile before, the tile waits for that one
// alone, and otherwise it asks prefix_tree. Totals pass only through the board, from tiles with earlier
// tickets.
//
// Every mark lies in one tile, which checks it against the mark before and the tile's elements. A tile that
// fails is taken as empty.
#pragma once

#include <surge/backend/ragged_tuning.h>
#include <surge/kernel/marks.h>
#include <surge/kernel/search.h>
#include <surge/kernel/stretch.h>
#include <surge/kernel/tile_line.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A place in the merge of marks and elements: how many of each come before it.
struct alignas(16) mark_cut {
  index_t mark;
  index_t element;
};

template <class Offset>
struct tile_cutter {
  marks<Offset> all;
  int step;   // marks and elements from one cut to the next
  int slack;  // how far a cut may move back
  mark_cut* cuts = nullptr;

  // Elements that no segment has are in no tile. leading(count, test) is a search.
  template <class Leading>
  SURGE_DEVICE mark_cut cut(index_t tile, Leading leading) const {
    const index_t low = clamp<index_t>(all[0], 0, all.elements);
    const index_t high = clamp(all[all.count - 1], low, all.elements);
    const index_t diagonal = tile * step;
    if (tile == 0) return {0, low};
    if (diagonal >= all.count + all.elements) return {all.count, high};
    const index_t mark = leading(all.count, [&](index_t i) { return all[i] < diagonal - i; });
    const index_t open = all[most<index_t>(mark - 1, 0)];
    return {mark, clamp(open >= diagonal - mark - slack ? least(open, diagonal - mark) : diagonal - mark, low,
                        high)};
  }

  // A thread for each cut. It probes several places at once, since the time goes in round trips to memory.
  SURGE_DEVICE void operator()(index_t tile) const {
    cuts[tile] = cut(tile, [](index_t count, auto passes) {
      constexpr int ways = 8;
      index_t low = 0;
      while (count > 0) {
        const index_t spacing = count / ways + 1;
        int passed = 0;
        SURGE_UNROLL
        for (int k = 1; k < ways; ++k)
          passed += passes(low + least(k * spacing, count) - 1) & (k * spacing <= count);
        low += passed * spacing;
        count = least(spacing - 1, count - passed * spacing);
      }
      return low;
    });
  }
};

// An offset as a place in a tile; -1 and size + 1 stand for all outside it.
struct place_in_tile {
  index_t first;
  int size;

  template <class Offset>
  SURGE_DEVICE short operator()(Offset offset) const {
    return static_cast<short>(clamp(static_cast<index_t>(offset), first - 1, first + size + 1) - first);
  }
};

// Tiles stage their elements as `Staged`, and pass totals of type T. A kernel adds `ThreadBytes` of shared
// memory for each thread.
template <class Staged, class T, class Offset, class In, int ThreadBytes>
struct segment_tiles {
  using carry = open_run<T, int>;
  static constexpr int place_bytes = most(size_of<Staged>, size_of<short>);
  static constexpr staged_tuning tuning = tune_segments(place_bytes, ThreadBytes + size_of<unsigned>);
  static constexpr int threads = tuning.shape.threads;
  static_assert(tuning.capacity >= 1,
                "surge: these elements are too large for shared memory; use their indices instead");

  // A block's tile, and this thread's stretch of it.
  struct tile {
    int number;
    mark_cut first;
    int size;
    int marks;
    bool continues;  // the first element's segment began in an earlier tile
    bool is_near;    // which is the tile before
    cell<Staged>* elements;
    cell<short>* places;  // of the marks
    int mine;
    int held;
    unsigned heads;
  };

  tile_cutter<Offset> cutter;
  In in;
  divisor<int> items;
  int lookahead = 0;  // tiles
  tile_line<carry> tree;

  // The board has `spare_words` after the tree's.
  segment_tiles(auto& call, const marks<Offset>& all, In elements, int spare_words = 0)
      : cutter{all, 0, 0}, in(elements) {
    const index_t places = all.elements + all.count;
    items = divisor<int>(tuning.items_for(places + places / (segment_slack - 1), call.processors()));
    const int room = least(tuning.capacity, items.value() * threads);
    cutter.slack = room / segment_slack;
    cutter.step = room - cutter.slack;
    const int tiles = checked_block_count(call, divide_up<index_t>(places, cutter.step));
    tree = {call, tiles, threads, spare_words};
    if (tiles > call.processors() * self_cutting_segment_tiles) {
      cutter.cuts = call.template bulk_array<mark_cut>(tiles + 1);
      kernel::visit(call, counting_iterator<index_t>(0), tiles + 1, cutter);
    }
  }

  // Stages the block's tile. It ends with a barrier.
  SURGE_DEVICE tile next() const {
    SURGE_SHARED shared_array<Staged, divide_up(tuning.capacity * place_bytes + 64, size_of<Staged>) + 1>
        room;
    SURGE_SHARED unsigned all_heads[threads];
    const int thread = thread_index();
    all_heads[thread] = 0;
    tile it{};
    it.number = tree.take_tile();
    const bool fits = locate(it);
    stage(it, room.cells());
    if (block_any(!set_heads(it, all_heads)) || !fits) {
      if (thread == 0) cutter.all.fault.post();
      it.size = it.marks = 0;
    }
    it.mine = least(thread * items.value(), it.size);
    it.held = least(items.value(), it.size - it.mine);
    it.heads = all_heads[thread] | unsigned{thread == 0 && !it.continues};
    return it;
  }

  // Takes each stretch's total since its last head, and posts the tile's. Gives the total that is open where
  // the thread's stretch starts.
  template <class Across>
  SURGE_DEVICE total<carry> threads_before(const tile& it, const cell<T>& sum, Across& across) const {
    cell<carry> own;
    own = carry{sum.value, it.heads != 0 || it.held == 0};
    const int busy = most(1, items.quotient(it.size + items.value() - 1));
    const total<carry> before = block_prefix<threads>(own, across, threads, busy);
    if (thread_index() == busy - 1) {
      total<carry> whole = before;
      whole.append(across, own.value);
      tree.post(it.number, whole.sum);
    }
    return before;
  }

  // The total that is open where the tile starts, if it is `wanted`, for the threads that `read` it. The last
  // of a node's tiles posts the node in any case. All threads call it.
  template <class Across>
  SURGE_DEVICE total<carry> tiles_before(const tile& it, bool wanted, bool reads, Across& across) const {
    total<carry> prefix;
    if (tree.ends_node(it.number) || (wanted && !it.is_near)) {
      prefix = tree.template by_tree<threads>(it.number, across);
    } else if (wanted && reads) {
      prefix = {tree.total_of(it.number - 1), true};
    }
    prefix.exists &= wanted && reads;
    return prefix;
  }

 private:
  // Gives whether the cuts enclose what a tile can hold.
  SURGE_DEVICE bool locate(tile& it) const {
    SURGE_SHARED mark_cut found[2];
    mark_cut last;
    if (cutter.cuts == nullptr) {
      SURGE_NO_UNROLL
      for (int side = wave_index(); side < 2; side += threads / wave_size) {
        const mark_cut cut = cutter.cut(
            it.number + side, [](index_t count, auto test) { return wave_count_leading(count, test); });
        if (lane_index() == 0) found[side] = cut;
      }
      block_barrier();
      it.first = found[0];
      last = found[1];
    } else {
      it.first = cutter.cuts[it.number];
      last = cutter.cuts[it.number + 1];
    }
    const index_t size = last.element - it.first.element;
    const index_t count = last.mark - it.first.mark;
    if (size < 0 || count < 0 || size + count > cutter.step + cutter.slack) return false;
    it.size = static_cast<int>(size);
    it.marks = static_cast<int>(count);
    return true;
  }

  // The marks' places follow the elements and one spare cell. It ends with a barrier.
  SURGE_DEVICE void stage(tile& it, cell<Staged>* room) const {
    constexpr int fetched = fetched_bytes<staged_packet_size<Staged, In>, In>;
    const In elements = in + it.first.element;
    const int shift = staging_shift<Staged>(elements);
    it.elements = room + shift;
    const index_t open = it.first.mark > 0 ? cutter.all[it.first.mark - 1] : it.first.element;
    start_stage_in<threads, clamp(96 / fetched, 1, 8)>(elements, it.elements, it.size);
    if (lookahead > 0 && it.number + lookahead < tree.tiles)
      prefetch_tile(cutter.cuts + (it.number + lookahead));

    const auto places = detail::make_mapped<short>(place_in_tile{it.first.element, it.size},
                                                   cutter.all.offsets + it.first.mark);
    it.places = reinterpret_cast<cell<short>*>(room) +
                (divide_up((shift + it.size + 1) * size_of<Staged>, 16) * 8 + staging_shift<short>(places));
    start_stage_in<threads, size_of<Offset> <= 4 ? 2 : 4>(places, it.places, it.marks);
    it.continues = open < it.first.element;
    it.is_near = open > index_t{it.number - 1} * cutter.step - it.first.mark;
    finish_shared_copies();
    block_barrier();
  }

  SURGE_DEVICE void prefetch_tile(const mark_cut* ends) const {
    const mark_cut first = ends[0];
    const mark_cut last = ends[1];
    prefetch_run<threads>(in + first.element, count_within(first.element, last.element, tuning.capacity));
    prefetch_run<threads>(cutter.all.offsets + first.mark,
                          count_within(first.mark, last.mark, tuning.capacity));
  }

  // Gives whether the thread's marks are in order. Lanes take marks far apart, so that they seldom meet in a
  // mask.
  SURGE_DEVICE bool set_heads(const tile& it, unsigned* all_heads) const {
    const int each = count_strided(0, threads, it.marks);
    int i = thread_index() * each;
    const int end = least(i + each, it.marks);
    int before = i > 0 && i < end ? it.places[i - 1].value : -1;
    bool sound = true;
    SURGE_NO_UNROLL
    for (; i < end; ++i) {
      const int place = it.places[i].value;
      sound &= place >= most(before, 0) && place <= it.size;
      if (place > before && place < it.size) {
        int owner = place;
        const int bit = items.take_digit(owner);
        atomic_or(all_heads + owner, 1U << bit);
      }
      before = place;
    }
    return sound;
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
