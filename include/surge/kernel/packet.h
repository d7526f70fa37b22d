// Neighbouring elements in registers, and the wide accesses that move them.
#pragma once

#include <bit>

#include <surge/kernel/collective.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class T, int N>
struct packet {
  cell<T> items[N];

  SURGE_DEVICE T& operator[](int k) { return items[k].value; }
};

template <class T>
concept packable = std::is_trivially_copyable_v<T> && sizeof(T) <= 16 && std::has_single_bit(sizeof(T));

// Elements in a packet, for sequences whose widest element has `bytes`; 0 stands for none in memory.
constexpr int packet_size(int bytes) { return bytes > 0 && bytes <= 16 && 16 % bytes == 0 ? 16 / bytes : 1; }

// Elements narrower than a register stay packed until each is used. Otherwise the compiler unpacks all that
// are in flight, a register each.
template <class T, int N>
struct narrow_packet {
  chunk<N * sizeof(T)> bits;  // first, so that either kind of packet starts with its elements' bytes
  packet<T, N> unpacked;

  SURGE_DEVICE T& operator[](int k) {
    const int byte = k * size_of<T>;
    const auto own = static_cast<typename chunk<sizeof(T)>::word>(bits.words[byte / 4] >> byte % 4 * 8);
    memcpy(static_cast<void*>(unpacked.items + k), &own, sizeof(T));
    return unpacked[k];
  }
};

template <class T, int N>
using fetched_packet =
    std::conditional_t<packable<T> && sizeof(T) < 4 && N * sizeof(T) >= 4, narrow_packet<T, N>, packet<T, N>>;

template <class T, int N>
SURGE_DEVICE fetched_packet<T, N> as_fetched(const packet<T, N>& elements) {
  if constexpr (std::is_same_v<fetched_packet<T, N>, packet<T, N>>) {
    return elements;
  } else {
    fetched_packet<T, N> fetched;
    memcpy(&fetched.bits, static_cast<const void*>(&elements), sizeof(elements));
    return fetched;
  }
}

SURGE_HOST_DEVICE inline std::uintptr_t address(const void* place) {
  return reinterpret_cast<std::uintptr_t>(place);
}

// The four bytes that start `offset` bytes into two neighbouring words.
SURGE_DEVICE unsigned bytes_from(unsigned low, unsigned high, unsigned offset) {
  return static_cast<unsigned>((word64{high} << 32 | low) >> 8 * offset);
}

// The compiler moves a record in pieces of its alignment, and each piece is a trip to the second-level cache.
// Most arrays of records are aligned for wider pieces.
template <class T>
inline constexpr int widest_piece = sizeof(T) % 16 == 0  ? 16
                                    : sizeof(T) % 8 == 0 ? 8
                                                         : 1;

template <class T>
concept underaligned = detail::plain<T> && sizeof(T) <= 128 && alignof(T) < widest_piece<T>;

template <underaligned T>
SURGE_DEVICE cell<T> load_record(const T* from) {
  using piece = chunk<widest_piece<T>>;
  cell<T> record;
  if (address(from) % sizeof(piece) != 0) return record = *from;
  piece pieces[sizeof(T) / sizeof(piece)];
  SURGE_UNROLL
  for (std::size_t k = 0; k < sizeof(T) / sizeof(piece); ++k)
    pieces[k] = reinterpret_cast<const piece*>(from)[k];
  memcpy(static_cast<void*>(&record), pieces, sizeof(T));
  return record;
}

// it[i] = value
template <class Iterator, class Value>
SURGE_DEVICE void store_at(const Iterator& it, index_t i, Value&& value) {
  using T = std::remove_pointer_t<Iterator>;
  if constexpr (std::is_pointer_v<Iterator> && std::is_same_v<T, std::remove_cvref_t<Value>> &&
                underaligned<T>) {
    using piece = chunk<widest_piece<T>>;
    if (address(it) % sizeof(piece) == 0) {
      piece pieces[sizeof(T) / sizeof(piece)];
      memcpy(pieces, static_cast<const void*>(&value), sizeof(T));
      SURGE_UNROLL
      for (std::size_t k = 0; k < sizeof(T) / sizeof(piece); ++k)
        reinterpret_cast<piece*>(it + i)[k] = pieces[k];
      return;
    }
  }
  assign(it[i], static_cast<Value&&>(value));
}

}  // namespace kernel
SURGE_NAMESPACE_END
