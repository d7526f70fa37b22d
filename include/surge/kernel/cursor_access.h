// Packets of strided sequences. Whether neighbours really touch is known only at run time.
#pragma once

#include <surge/core/cursor.h>
#include <surge/kernel/access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Base, int Rank>
struct access<detail::cursor<Base, Rank>> {
  using iterator = detail::cursor<Base, Rank>;
  using inner = access<Base>;
  using element = detail::source_value_t<Base>;
  static constexpr int bytes = inner::bytes;

  template <int N>
  SURGE_HOST_DEVICE static int head(const iterator& it) {
    return Rank == 1 && it.strides[0] == 1 ? inner::template head<N>(it.base) : 0;
  }
  // Nested lines are looked at packet by packet.
  template <int N>
  SURGE_HOST_DEVICE static bool aligned(const iterator& it) {
    return Rank > 1 || bytes == 0 || N == 1 || is_packed<N>(it, it.base);
  }
  SURGE_DEVICE static void prefetch(const iterator& it, index_t i) {
    if constexpr (bytes > 0) backend::prefetch(&it[i]);
  }

  template <int N, bool Aligned>
  SURGE_DEVICE static fetched_packet<element, N> fetch(const iterator& it, index_t i) {
    if constexpr (Rank == 1) {
      if constexpr (bytes > 0 && N > 1 && (Aligned || bytes < 4)) {
        if (Aligned || it.strides[0] == 1) return inner::template fetch<N, Aligned>(it.base, i);
      }
      return gather<N>(it.base + i * it.strides[0], [&](int k) { return k * it.strides[0]; });
    } else {
      const auto at = it.locate(i);
      if (N > 2 && it.extents[0].value() < N - 1)
        return gather<N>(it.base, [&](int k) { return k == 0 ? at.offset : it.locate(i + k).offset; });
      // Otherwise a packet lies in two lines at most.
      const int run = static_cast<int>(least<index_t>(at.run, N));
      if constexpr (bytes > 0 && N > 1) {
        if (run == N && is_packed<N>(it, it.base + at.offset))
          return inner::template fetch<N, true>(it.base, at.offset);
      }
      const index_t next = N > 1 && run < N ? it.locate(i + run).offset - run * it.strides[0] : 0;
      return gather<N>(it.base,
                       [&](int k) { return (k == 0 || k < run ? at.offset : next) + k * it.strides[0]; });
    }
  }

  template <int N>
  SURGE_DEVICE static element& get(const iterator& /*it*/, fetched_packet<element, N>& fetched, int k) {
    return fetched[k];
  }

  template <int N, class Item>
  SURGE_DEVICE static void store(const iterator& it, index_t i, Item item) {
    packet<element, N> items;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) assign(items.items[k], item(k));
    bool in_one_line = true;
    if constexpr (Rank > 1) in_one_line = it.locate(i).run >= N;
    const Base first = &it[i];
    if (N > 1 && in_one_line && is_packed<N>(it, first)) {
      inner::template store<N>(first, 0, [&](int k) -> element& { return items.items[k].value; });
    } else {
      SURGE_UNROLL
      for (int k = 0; k < N; ++k)
        assign(in_one_line ? first[k * it.strides[0]] : it[i + k], items.items[k].value);
    }
  }

 private:
  template <int N>
  SURGE_HOST_DEVICE static bool is_packed(const iterator& it, const Base& first) {
    return it.strides[0] == 1 && inner::template aligned<N>(first);
  }

  template <int N, class Offset>
  SURGE_DEVICE static fetched_packet<element, N> gather(const Base& base, Offset offset) {
    packet<element, N> fetched;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) assign(fetched.items[k], kernel::load(base, offset(k)));
    return as_fetched(fetched);
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
