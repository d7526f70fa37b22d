// Moves a run of elements between a sequence and shared memory. Packets follow the sequence's own boundaries,
// so device memory sees only aligned wide accesses wherever the run starts.
#pragma once

#include <surge/kernel/cursor_access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class T, class Iterator>
inline constexpr int staged_packet_size = packable<T> && access<Iterator>::bytes > 0
                                              ? packet_size(most(access<Iterator>::bytes, size_of<T>))
                                              : 1;

// Whether elements can go from the sequence to shared memory without passing through registers.
template <class T, class Iterator>
inline constexpr bool stages_directly =
    has_shared_copies && packable<T> && alignof(T) == sizeof(T) && is_array_of<Iterator, T>;

// Other records move as the words that they are made of.
template <class T, class Iterator>
inline constexpr bool stages_as_words =
    detail::plain<T> && !packable<T> && alignof(T) >= 4 && is_array_of<Iterator, T>;
using word_chunk = chunk<4>;

template <int N, class T>
SURGE_DEVICE bool is_packet_start(const cell<T>* staged) {
  return N > 1 && address(staged) % (N * sizeof(T)) == 0;
}

// A packet from anywhere in a shared_array. One that straddles a boundary comes from the two around it.
template <int N, class T>
SURGE_DEVICE fetched_packet<T, N> load_staged(const cell<T>* from) {
  constexpr int bytes = N * size_of<T>;
  if constexpr (N > 1 && packable<T> && bytes >= 4) {
    constexpr int count = bytes / 4;
    const auto offset = static_cast<unsigned>(address(from) % bytes);
    const auto* const around =
        reinterpret_cast<const chunk<bytes>*>(reinterpret_cast<const unsigned char*>(from) - offset);
    chunk<bytes> bits = around[0];
    if (offset != 0) {
      const chunk<bytes> next = around[1];
      unsigned words[2 * count];
      SURGE_UNROLL
      for (int w = 0; w < count; ++w) words[w] = bits.words[w], words[count + w] = next.words[w];
      SURGE_UNROLL
      for (int skip = count / 2; skip >= words_in<T>; skip /= 2) {
        SURGE_UNROLL
        for (int w = 0; w < count + skip; ++w)
          words[w] = either((offset & 4 * skip) != 0, words[w + skip], words[w]);
      }
      SURGE_UNROLL
      for (int w = 0; w < count; ++w)
        bits.words[w] = sizeof(T) < 4 ? bytes_from(words[w], words[w + 1], offset % 4) : words[w];
    }
    fetched_packet<T, N> fetched;
    memcpy(static_cast<void*>(&fetched), &bits, bytes);
    return fetched;
  } else {
    packet<T, N> elements;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k) elements.items[k] = from[k];
    return elements;
  }
}

// To a packet boundary in shared memory, if it is `aligned`.
template <int N, class T, class Packet>
SURGE_DEVICE void store_staged(cell<T>* to, Packet elements, bool aligned = true) {
  if constexpr (N > 1 && packable<T>) {
    if (aligned) {
      chunk<N * sizeof(T)> bits;
      memcpy(&bits, static_cast<const void*>(&elements), sizeof(bits));
      *reinterpret_cast<decltype(bits)*>(to) = bits;
      return;
    }
  }
  SURGE_UNROLL
  for (int k = 0; k < N; ++k) to[k] = elements[k];
}

// How far into an aligned array to stage a sequence so that its packets are aligned there too.
template <class T, class Iterator>
SURGE_DEVICE int staging_shift(const Iterator& it) {
  constexpr int N = staged_packet_size<T, Iterator>;
  return (N - access<Iterator>::template head<N>(it)) % N;
}

template <int Threads, class T>
SURGE_DEVICE void stage_directly(const T* in, cell<T>* tile, int count) {
  constexpr int N = packet_size(size_of<T>);
  packet_split<N, int> split(in, count);
  if (N > 1 && !is_packet_start<N>(tile + split.head)) split.packets = 0, split.singles = count;
  SURGE_UNROLL_4
  for (int p = thread_index(); p < split.packets; p += Threads)
    start_shared_copy<16>(tile + split.head + p * N, in + split.head + p * N);
  SURGE_NO_UNROLL
  for (int i = thread_index(); i < split.singles; i += Threads) {
    if constexpr (sizeof(T) >= 4) {
      start_shared_copy<size_of<T>>(tile + split.single(i), in + split.single(i));
    } else {
      tile[split.single(i)] = in[split.single(i)];
    }
  }
}

template <int Threads, int Batch, class T, class Iterator>
SURGE_DEVICE void stage_through_registers(const Iterator& in, cell<T>* tile, int count) {
  constexpr int N = staged_packet_size<T, Iterator>;
  const int thread = thread_index();
  const packet_split<N, int> split(in, count);
  SURGE_NO_UNROLL
  for (int done = 0; done < split.packets; done += Threads * Batch) {
    const int valid = count_strided(thread, Threads, split.packets - done);
    const Iterator from = in + (split.head + done * N);
    cell<T>* const to = tile + (split.head + (done + thread) * N);
    batch<N, Batch, Iterator> items(from, thread * N, Threads * N, valid);
    SURGE_UNROLL
    for (int p = 0; p < Batch; ++p) {
      if (p < valid)
        store_staged<N>(to + p * Threads * N, items.template take<T>(p, true), is_packet_start<N>(to));
    }
  }
  if (N > 1 && thread < split.singles)
    assign(tile[split.single(thread)], convert<T>(load(in, split.single(thread))));
}

// Starts to copy in[0, count) to tile; finish_shared_copies() ends it. A thread has at least `Batch` packets
// in flight.
template <int Threads, int Batch, class T, class Iterator>
SURGE_DEVICE void start_stage_in(const Iterator& in, cell<T>* tile, int count) {
  if constexpr (stages_as_words<T, Iterator>) {
    start_stage_in<Threads, 4>(reinterpret_cast<const word_chunk*>(in),
                               reinterpret_cast<cell<word_chunk>*>(tile), count * words_in<T>);
  } else if constexpr (stages_directly<T, Iterator>) {
    stage_directly<Threads>(in, tile, count);
  } else {
    stage_through_registers<Threads, Batch>(in, tile, count);
  }
}

template <int Threads, int Batch, class T, class Iterator>
SURGE_DEVICE void stage_in(const Iterator& in, cell<T>* tile, int count) {
  start_stage_in<Threads, Batch>(in, tile, count);
  if constexpr (stages_directly<T, Iterator> || stages_as_words<T, Iterator>) finish_shared_copies();
}

// Copies tile to out[0, count). `Threads` is the block, or a wave.
template <int Threads, class T, class Iterator>
  requires(!stages_as_words<T, Iterator>)
SURGE_DEVICE void stage_out(cell<T>* tile, const Iterator& out, int count) {
  constexpr int N = staged_packet_size<T, Iterator>;
  const int thread = Threads == wave_size ? lane_index() : thread_index();
  const packet_split<N, int> split(out, count);
  SURGE_NO_UNROLL
  for (int i = split.head + thread * N; i < split.head + split.packets * N; i += Threads * N) {
    auto items = load_staged<N>(tile + i);
    access<Iterator>::template store<N>(out, i, [&](int k) -> T& { return items[k]; });
  }
  if (N > 1 && thread < split.singles) assign(out[split.single(thread)], tile[split.single(thread)].value);
}

template <int Threads, class T>
  requires stages_as_words<T, T*>
SURGE_DEVICE void stage_out(cell<T>* tile, T* out, int count) {
  stage_out<Threads>(reinterpret_cast<cell<word_chunk>*>(tile), reinterpret_cast<word_chunk*>(out),
                     count * words_in<T>);
}

// Elements for each of `width` threads that share `length`, chosen so that a wave's threads walk different
// banks when its lines are an odd number of elements apart.
template <class T>
int items_for(int length, int width) {
  constexpr int per_word = most(1, 4 / size_of<T>);
  const int needed = divide_up(length, width * per_word);
  const int unit = most(1, 128 / most(4, size_of<T>) / width);
  const int apart = (divide_up(needed, unit) | 1) * unit;
  return (apart <= needed + needed / 2 ? apart : needed | 1) * per_word;
}

// Keeps memory streaming into the cache for a later block while this one waits.
template <int Threads, class In>
SURGE_DEVICE void prefetch_run(const In& in, int count) {
  if constexpr (access<In>::bytes > 0) {
    constexpr int step = 128 / access<In>::bytes;
    SURGE_NO_UNROLL
    for (int i = thread_index() * step; i < count; i += Threads * step) access<In>::prefetch(in, i);
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
