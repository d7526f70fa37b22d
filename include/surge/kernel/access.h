// How kernels read and write sequences: in packets of N neighbouring elements, which move as one wide access
// when memory lies under the wrappers. Reading has two steps, so that a thread can fetch several packets
// before it applies any functor to them.
#pragma once

#include <surge/core/mapped.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/iterator/reverse_iterator.h>
#include <surge/kernel/packet.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Any iterator: element by element. Large and non-trivial elements in memory stay there until they are used.
template <class Iterator>
struct element_access {
  static constexpr int bytes = 0;

  // Elements before the first packet boundary, and whether packets from here on are aligned.
  template <int N>
  SURGE_HOST_DEVICE static int head(const Iterator& /*it*/) {
    return 0;
  }
  template <int N>
  SURGE_HOST_DEVICE static bool aligned(const Iterator& /*it*/) {
    return true;
  }
  SURGE_DEVICE static void prefetch(const Iterator& /*it*/, index_t /*i*/) {}

  template <int N, bool Aligned>
  SURGE_DEVICE static auto fetch(const Iterator& it, index_t i) {
    if constexpr (by_address) {
      return it + i;
    } else {
      packet<iterator_value_t<Iterator>, N> fetched;
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) {
        if constexpr (std::is_pointer_v<Iterator> && underaligned<iterator_value_t<Iterator>>) {
          fetched.items[k] = load_record(it + (i + k));
        } else {
          fetched.items[k] = it[i + k];
        }
      }
      return fetched;
    }
  }

  template <int N, class Fetched>
  SURGE_DEVICE static auto& get(const Iterator& /*it*/, Fetched& fetched, int k) {
    if constexpr (by_address) {
      return detail::content(fetched[k]);
    } else {
      return fetched.items[k].value;
    }
  }

  // Stores item(0) to item(N - 1) from place i on, which must be a packet boundary.
  template <int N, class Item>
  SURGE_DEVICE static void store(const Iterator& it, index_t i, Item item) {
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) store_at(it, i + k, item(k));
  }

 private:
  static constexpr bool by_address =
      std::is_pointer_v<Iterator> &&
      (sizeof(iterator_value_t<Iterator>) > 32 || !detail::plain<iterator_value_t<Iterator>>);
};

template <class Iterator>
struct access : element_access<Iterator> {};

template <class T>
  requires packable<std::remove_const_t<T>>
struct access<T*> {
  using element = typename detail::content_type<std::remove_const_t<T>>::type;
  static constexpr int bytes = sizeof(T);

  template <int N>
  SURGE_HOST_DEVICE static int head(T* it) {
    return static_cast<int>((0 - address(it)) % (N * sizeof(T)) / sizeof(T));
  }
  template <int N>
  SURGE_HOST_DEVICE static bool aligned(T* it) {
    return address(it) % (N * sizeof(T)) == 0;
  }
  SURGE_DEVICE static void prefetch(T* it, index_t i) { backend::prefetch(it + i); }

  template <int N, bool Aligned>
  SURGE_DEVICE static fetched_packet<element, N> fetch(T* it, index_t i) {
    fetched_packet<element, N> fetched;
    void* const into = &fetched;
    if constexpr (Aligned) {
      const auto bits = *reinterpret_cast<const chunk<N * bytes>*>(it + i);
      memcpy(into, &bits, sizeof(bits));
    } else if constexpr (has_unaligned_access) {
      memcpy(into, it + i, N * sizeof(T));
    } else if constexpr (bytes < 4 && N * bytes == 16) {
      const chunk<16> bits = load_misaligned(reinterpret_cast<const unsigned char*>(it + i));
      memcpy(into, &bits, sizeof(bits));
    } else if constexpr (N == 1 && underaligned<std::remove_const_t<T>>) {
      fetched.items[0] = load_record(it + i);
    } else {
      using piece = chunk<alignof(T)>;
      SURGE_UNROLL
      for (int k = 0; k < N * bytes / size_of<piece>; ++k) {
        const piece bits = reinterpret_cast<const piece*>(it + i)[k];
        memcpy(static_cast<piece*>(into) + k, &bits, sizeof(bits));
      }
    }
    return fetched;
  }

  template <int N>
  SURGE_DEVICE static element& get(T* /*it*/, fetched_packet<element, N>& fetched, int k) {
    return fetched[k];
  }

  // An element may take a value of another type by an assignment of its own.
  template <int N, class Item>
    requires(!detail::number<element> && !std::is_convertible_v<std::invoke_result_t<Item, int>, element>)
  SURGE_DEVICE static void store(T* it, index_t i, Item item) {
    element_access<T*>::template store<N>(it, i, item);
  }

  template <int N, class Item>
  SURGE_DEVICE static void store(T* it, index_t i, Item item) {
    packet<element, N> items;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) assign(items.items[k], item(k));
    // An element that is aligned below its size may straddle every packet boundary.
    if (alignof(T) == sizeof(T) || aligned<1>(it)) {
      chunk<N * bytes> bits;
      memcpy(&bits, static_cast<const void*>(&items), sizeof(bits));
      store_chunk(reinterpret_cast<chunk<N * bytes>*>(it + i), bits);
    } else {
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) assign(it[i + k], items.items[k].value);
    }
  }

 private:
  // Three aligned words and a word's worth of narrow pieces, so that nothing outside the packet is read.
  SURGE_DEVICE static chunk<16> load_misaligned(const unsigned char* from) {
    using piece = chunk<alignof(T)>;
    const auto lead = static_cast<unsigned>((0 - address(from)) % 4);
    const auto* const inner = reinterpret_cast<const chunk<4>*>(from + lead);
    unsigned ends = 0;  // the bytes after the words, then those before them
    SURGE_UNROLL
    for (unsigned b = 0; b < 4; b += sizeof(piece))
      ends |= unsigned{reinterpret_cast<const piece*>(from + (12 + lead + b) % 16)->words[0]} << 8 * b;
    const unsigned words[5] = {ends, inner[0].words[0], inner[1].words[0], inner[2].words[0], ends};
    chunk<16> bits;
    SURGE_UNROLL
    for (int w = 0; w < 4; ++w) bits.words[w] = bytes_from(words[w], words[w + 1], 4 - lead);
    return bits;
  }
};

// Only a packet's first number takes registers.
template <class T, class System>
struct access<counting_iterator<T, System>> : element_access<counting_iterator<T, System>> {
  using iterator = counting_iterator<T, System>;

  template <int N, bool Aligned>
  SURGE_DEVICE static iterator fetch(const iterator& it, index_t i) {
    return it + i;
  }
  template <int N>
  SURGE_DEVICE static T get(const iterator& /*it*/, const iterator& fetched, int k) {
    return fetched[k];
  }
};

template <class Base>
struct access<reverse_iterator<Base>> {
  using iterator = reverse_iterator<Base>;
  using inner = access<Base>;
  static constexpr int bytes = inner::bytes;

  template <int N>
  SURGE_HOST_DEVICE static int head(const iterator& it) {
    return (N - inner::template head<N>(it.base())) % N;
  }
  template <int N>
  SURGE_HOST_DEVICE static bool aligned(const iterator& it) {
    return inner::template aligned<N>(it.base());
  }
  SURGE_DEVICE static void prefetch(const iterator& it, index_t i) { inner::prefetch(it.base(), -i - 1); }

  template <int N, bool Aligned>
  SURGE_DEVICE static auto fetch(const iterator& it, index_t i) {
    return inner::template fetch<N, Aligned>(it.base(), -i - N);
  }

  template <int N, class Fetched>
  SURGE_DEVICE static decltype(auto) get(const iterator& it, Fetched& fetched, int k) {
    return inner::template get<N>(it.base(), fetched, N - 1 - k);
  }

  template <int N, class Item>
  SURGE_DEVICE static void store(const iterator& it, index_t i, Item item) {
    inner::template store<N>(it.base(), -i - N, [&](int k) -> decltype(auto) { return item(N - 1 - k); });
  }
};

template <class Result, class F, class... Bases>
struct access<detail::mapped<Result, F, Bases...>> {
  using iterator = detail::mapped<Result, F, Bases...>;
  using each_base = std::index_sequence_for<Bases...>;
  static constexpr int bytes = [] {
    int widest = 0;
    ((widest = most(widest, access<Bases>::bytes)), ...);
    return widest;
  }();

  template <int N>
  SURGE_HOST_DEVICE static int head(const iterator& it) {
    return access<std::tuple_element_t<0, tuple<Bases...>>>::template head<N>(surge::get<0>(it.bases));
  }
  template <int N>
  SURGE_HOST_DEVICE static bool aligned(const iterator& it) {
    return all_aligned<N>(it, each_base{});
  }
  SURGE_DEVICE static void prefetch(const iterator& it, index_t i) { prefetch_all(it, i, each_base{}); }

  template <int N, bool Aligned>
  SURGE_DEVICE static auto fetch(const iterator& it, index_t i) {
    return fetch_all<N, Aligned>(it, i, each_base{});
  }

  template <int N, class Fetched>
  SURGE_DEVICE static auto get(const iterator& it, Fetched& fetched, int k) {
    if constexpr (std::is_void_v<Result>) {
      return apply<N>(it, fetched, k, each_base{});
    } else {
      return convert<Result>(apply<N>(it, fetched, k, each_base{}));
    }
  }

  // For functors that return a reference into the element, or a proxy.
  template <int N, class Item>
  SURGE_DEVICE static void store(const iterator& it, index_t i, Item item) {
    if constexpr (N > 1 && requires { typename F::splits_values; }) {
      packet<std::remove_cvref_t<decltype(item(0))>, N> items;
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) items.items[k] = item(k);
      store_parts<0>(it + i, items);
    } else {
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) assign(it[i + k], item(k));
    }
  }

 private:
  // The bases need not share their packet boundaries.
  template <std::size_t B, class T, int N>
  SURGE_DEVICE static void store_parts(const iterator& it, packet<T, N>& items) {
    using base = access<std::tuple_element_t<B, tuple<Bases...>>>;
    const auto& to = surge::get<B>(it.bases);
    const auto part = [&](int k) { return it.function.f.template part<B>(items.items[k].value); };
    if (base::template aligned<N>(to)) {
      base::template store<N>(to, 0, part);
    } else {
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) assign(to[k], part(k));
    }
    if constexpr (B + 1 < sizeof...(Bases)) store_parts<B + 1>(it, items);
  }

  template <int N, std::size_t... B>
  SURGE_HOST_DEVICE static bool all_aligned(const iterator& it, std::index_sequence<B...> /*bases*/) {
    return (access<Bases>::template aligned<N>(surge::get<B>(it.bases)) && ...);
  }

  template <std::size_t... B>
  SURGE_DEVICE static void prefetch_all(const iterator& it, index_t i, std::index_sequence<B...> /*bases*/) {
    (access<Bases>::prefetch(surge::get<B>(it.bases), i), ...);
  }

  template <int N, bool Aligned, std::size_t... B>
  SURGE_DEVICE static auto fetch_all(const iterator& it, index_t i, std::index_sequence<B...> /*bases*/) {
    return surge::make_tuple(access<Bases>::template fetch<N, Aligned>(surge::get<B>(it.bases), i)...);
  }

  template <int N, class Fetched, std::size_t... B>
  SURGE_DEVICE static auto apply(const iterator& it, Fetched& fetched, int k,
                                 std::index_sequence<B...> /*bases*/) {
    F f = it.function.f;
    return f(access<Bases>::template get<N>(surge::get<B>(it.bases), surge::get<B>(fetched), k)...);
  }
};

// At most what a packet in flight takes. For device code only: nvcc's host pass takes what a device
// function deduces for void.
template <int N, class Iterator>
inline constexpr int fetched_bytes =
    size_of<decltype(access<Iterator>::template fetch<N, true>(std::declval<const Iterator&>(), 0))>;

// A thread's batch of `Count` packets: those at first, first + stride, ... of which the first `valid` exist.
template <int N, int Count, class Iterator>
class batch {
 public:
  SURGE_DEVICE batch(const Iterator& it, int first, int stride, int valid) : it_(it) {
    if (access<Iterator>::template aligned<N>(it)) {
      fetch<true>(first, stride, valid);
    } else {
      fetch<false>(first, stride, valid);
    }
  }

  // Item k of packet p.
  SURGE_DEVICE decltype(auto) operator()(int p, int k) {
    return access<Iterator>::template get<N>(it_, packets_[p], k);
  }

  // Packet p as elements of type T, which mean nothing unless it `exists`.
  template <class T>
  SURGE_DEVICE fetched_packet<T, N> take(int p, bool exists) {
    if constexpr (is_array_of<Iterator, T> && packable<T>) {
      return packets_[p];
    } else {
      packet<T, N> elements;
      SURGE_UNROLL
      for (int k = 0; k < N; ++k) {
        if (exists) assign(elements.items[k], convert<T>((*this)(p, k)));
      }
      return as_fetched(elements);
    }
  }

 private:
  template <bool Aligned>
  SURGE_DEVICE void fetch(int first, int stride, int valid) {
    Iterator next = it_ + first;
    SURGE_UNROLL
    for (int p = 0; p < Count; ++p) {
      if (p < valid) packets_[p] = access<Iterator>::template fetch<N, Aligned>(next, 0);
      next = next + stride;
    }
  }

  const Iterator& it_;
  decltype(access<Iterator>::template fetch<N, true>(std::declval<const Iterator&>(),
                                                     0)) packets_[Count] = {};
};

// How many of first, first + stride, ... lie below `end`, for first < stride.
SURGE_DEVICE int count_strided(int first, int stride, int end) {
  return static_cast<int>(static_cast<unsigned>(end + stride - 1 - first) / static_cast<unsigned>(stride));
}

// One element, by value.
template <class Iterator>
SURGE_DEVICE auto load(const Iterator& it, index_t i) {
  auto fetched = access<Iterator>::template fetch<1, false>(it, i);
  return access<Iterator>::template get<1>(it, fetched, 0);
}

// A range split at its packet boundaries: `head` single elements, whole packets, and single elements again.
template <int N, class Index>
struct packet_split {
  int head;
  Index packets;
  int singles;

  template <class Iterator>
  SURGE_HOST_DEVICE packet_split(const Iterator& it, Index count)
      : head(static_cast<int>(least<Index>(access<Iterator>::template head<N>(it), count))),
        packets((count - head) / N),
        singles(static_cast<int>(count - packets * N)) {}

  // The place of the i-th single element.
  SURGE_HOST_DEVICE Index single(int i) const { return i < head ? i : i + packets * N; }
};

}  // namespace kernel
SURGE_NAMESPACE_END
