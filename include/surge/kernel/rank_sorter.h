// A block's stable sort of keys that have ranks, of any width, by sorting 32-bit words.
//
// Where ranks fit a word and tell their keys, they are the words. Otherwise a word is the leading bits of a
// rank and then the key's position, which keeps equal keys in order; the few keys whose leading bits tie are
// swapped afterwards. If that takes long, words are sorted once for each part of the ranks, lowest first.
#pragma once

#include <surge/backend/sort_tuning.h>
#include <surge/kernel/word_sort.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Unless `Exact`, any key of the same rank will do for each.
template <class Key, bool NeedsSources, bool Exact>
class rank_sorter {
  using order_type = detail::rank_order<Key>;
  using rank = typename order_type::code;
  static constexpr bool may_sort_ranks = !NeedsSources && detail::number<Key> && sizeof(rank) == 4;

 public:
  static constexpr tile_sort_tuning tuning = tune_tile_sort(4, size_of<rank>);
  static constexpr int threads = tuning.shape.threads;
  static constexpr int items = tuning.items;
  using network = word_sort<threads, items>;
  static constexpr int room_bytes = 4 * network::room;
  static constexpr bool has_sources = !may_sort_ranks || (Exact && detail::floating<Key>);

  SURGE_DEVICE rank_sorter(unsigned char* room, std::uint16_t* sources, const order_type& order)
      : words_(reinterpret_cast<unsigned*>(room)), sources_(sources), order_(order) {}

  // After sort(): whether key() has the sorted keys. If not, sources[slot] says where each was. A slot comes
  // as two parts that share no bit.
  SURGE_DEVICE bool holds_keys() const { return !has_sources || (may_sort_ranks && sorted_ranks_); }
  SURGE_DEVICE Key key([[maybe_unused]] int slot, [[maybe_unused]] int row) const {
    if constexpr (may_sort_ranks) return order_.key_of(words_[network::place(slot) + network::place(row)]);
    return Key{};
  }

  template <class Tile, class Keys>
  SURGE_DEVICE void sort(const Tile& tile, const Keys& keys) {
    const network sorter(words_);
    const int thread = fresh_thread_index();
    const int last = (1 << tile.levels) - 1;
    rank ranks[items] = {};
    const rank_range range = read_ranks(tile, keys, ranks);
    const int width = bits_in_rank(range.high - range.low);
    int shift = most(0, width + tile.levels - 32);
    const auto word_of = [&](rank of, int slot) {
      return static_cast<unsigned>((of - range.low) >> shift) << tile.levels |
             static_cast<unsigned>(slot & last);
    };

    unsigned mine[items];
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) mine[k] = static_cast<unsigned>(ranks[k]);
    unsigned low = static_cast<unsigned>(range.low);
    unsigned high = static_cast<unsigned>(range.high);
    if (!holds_keys()) {
      SURGE_UNROLL
      for (int k = 0; k < items; ++k) mine[k] = word_of(ranks[k], tile.slot(thread, k * threads));
      low = 0;
      high = word_of(range.high, last);
    }

    const auto holds = [&](int k) { return tile.holds(anew(thread), k * threads); };
    int rounds = width == 0 ? 0 : network::by_network;
    if (Tile::may_be_even && width > 0 && tile.length > 16 * items) {
      rounds = sorter.spread(mine, tile.length, low, high);
    } else {
      SURGE_UNROLL
      for (int k = 0; k < items; ++k)
        words_[network::place(tile.slot(thread, 0)) + network::place(tile.slot(0, k * threads))] =
            holds(k) ? mine[k] : network::padding;
    }

    SURGE_NO_UNROLL
    for (int part = -1;; ++part) {
      sorter.sort(tile.levels, rounds < network::by_network ? tile.length : tile.extent, rounds);
      if (holds_keys()) return;
      const unsigned ties = follow_words(tile, part >= 0);
      if (part >= 0 ? shift + 32 - tile.levels >= width : shift == 0 || settle(tile, keys, ties)) return;

      shift = (part + 1) * (32 - tile.levels);
      rounds = network::by_network;
      SURGE_NO_UNROLL
      for (int slot = anew(thread_index()); slot < network::capacity; slot += threads)
        words_[network::place(slot)] =
            tile.holds(slot) ? word_of(rank_at(tile, keys, slot), slot) : network::padding;
    }
  }

 private:
  struct rank_range {
    rank low;
    rank high;
  };

  struct widen {
    SURGE_DEVICE rank_range operator()(const rank_range& a, const rank_range& b) const {
      return {least(a.low, b.low), most(a.high, b.high)};
    }
  };

  SURGE_DEVICE static int bits_in_rank(rank of) {
    if constexpr (sizeof(rank) == 16) {
      return of >> 64 != 0 ? 64 + bits_in(static_cast<word64>(of >> 64)) : bits_in(static_cast<word64>(of));
    } else {
      return bits_in(of);
    }
  }

  template <class Tile, class Keys>
  SURGE_DEVICE rank rank_at(const Tile& tile, const Keys& keys, int slot) const {
    return order_(read_first<Key>(tile.place(keys, sources_[slot])).value);
  }

  // Gives the range of the whole tile.
  template <class Tile, class Keys>
  SURGE_DEVICE rank_range read_ranks(const Tile& tile, const Keys& keys, rank (&ranks)[items]) {
    SURGE_SHARED shared_array<rank_range, threads / min_wave_size> of_waves;
    const int thread = fresh_thread_index();
    cell<Key> mine[items];
    tile.template each<items, false>(keys, thread,
                                     [&](int k, const auto& place) { mine[k] = read_first<Key>(place); });
    cell<rank_range> range{{~rank{0}, 0}};
    widen both;
    bool untold = false;
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      ranks[k] = order_(mine[k].value);
      if (tile.holds(anew(thread), k * threads)) range = both(range.value, {ranks[k], ranks[k]});
      if constexpr (may_sort_ranks && has_sources) untold |= !order_.rank_tells(mine[k].value);
    }
    group_reduce(range, both, wave_size, wave_size);
    if (anew(lane_index()) == 0) of_waves[wave_index()] = range;
    sorted_ranks_ = !block_any(untold);
    range = of_waves[0];
    SURGE_UNROLL
    for (int wave = 1; wave < threads / wave_size; ++wave) range = both(range.value, of_waves[wave].value);
    return range.value;
  }

  // Turns sorted words into sources. Bit k of the result: the thread's k-th slot ties with the next.
  template <class Tile>
  SURGE_DEVICE unsigned follow_words(const Tile& tile, bool by_sources) const {
    const int first = fresh_thread_index() * items;
    const int last = (1 << tile.levels) - 1;
    unsigned mine[items];
    network(words_).load_run(mine, first);
    const unsigned after = words_[network::place((first + items) % network::capacity)];
    int found[items];
    unsigned ties = 0;
    SURGE_UNROLL
    for (int k = 0; k < items; ++k) {
      found[k] = ((first + k) & ~last) | (static_cast<int>(mine[k]) & last);
      const unsigned next = k + 1 < items ? mine[(k + 1) % items] : after;
      if ((mine[k] ^ next) <= static_cast<unsigned>(last)) ties |= 1U << k;
    }
    if (by_sources) {
      SURGE_UNROLL
      for (int& source : found) source = sources_[source];
      block_barrier();
    }
    store_sources(sources_ + first, found);
    block_barrier();
    return tile.holds(first) ? ties : 0;
  }

  // Swaps tied neighbours that are out of order, even and odd pairs in turn. Gives whether that ended soon.
  template <class Tile, class Keys>
  SURGE_DEVICE bool settle(const Tile& tile, const Keys& keys, unsigned ties) const {
    SURGE_NO_UNROLL
    for (int round = 0, calm = 0; round < 12; ++round) {
      bool swapped = false;
      SURGE_NO_UNROLL
      for (unsigned left = ties & 0x55555555U << round % 2; left != 0;) {
        const int k = bits_in(left) - 1;
        left ^= 1U << k;
        const int next = anew(thread_index()) * items + k + 1;
        if (next >> tile.levels != (next - 1) >> tile.levels || !tile.holds(next)) continue;
        if (rank_at(tile, keys, next) >= rank_at(tile, keys, next - 1)) continue;
        sources_[next] = std::exchange(sources_[next - 1], sources_[next]);
        swapped = true;
      }
      calm = block_any(swapped) ? 0 : calm + 1;
      if (calm == 2) return true;
      if (round == 0 && calm == 0 && block_any(swapped && count_lanes(ties) == items)) break;  // a long run
    }
    return false;
  }

  unsigned* words_;
  std::uint16_t* sources_;
  order_type order_;
  bool sorted_ranks_ = false;
};

}  // namespace kernel
SURGE_NAMESPACE_END
