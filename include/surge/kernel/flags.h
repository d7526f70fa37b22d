// Reading a sequence of flags as bits.
#pragma once

#include <surge/kernel/cursor_access.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// No load is under a condition: the compiler would then give every byte of a packet a register of its own.
template <int N, int Count, bool Aligned, class Flags>
SURGE_DEVICE word64 fetch_bits(const Flags& flags, int first, int stride, int valid) {
  decltype(access<Flags>::template fetch<N, Aligned>(flags, 0)) fetched[Count] = {};
  SURGE_UNROLL
  for (int p = 0; p < Count; ++p)
    fetched[p] = access<Flags>::template fetch<N, Aligned>(flags, first + least(p, valid - 1) * stride);
  word64 bits = 0;
  SURGE_UNROLL
  for (int p = 0; p < Count; ++p) {
    if (p >= valid) continue;
    unsigned field = 0;
    SURGE_UNROLL
    for (int k = 0; k < N; ++k)
      field |= convert<bool>(access<Flags>::template get<N>(flags, fetched[p], k)) ? 1U << k : 0;
    bits |= word64{field} << (p * N);
  }
  return bits;
}

// Bit p * N + k is flag k of the packet at first + p * stride, for the first `valid` of `Count` packets.
template <int N, int Count, class Flags>
SURGE_DEVICE word64 flag_bits(const Flags& flags, int first, int stride, int valid) {
  static_assert(N * Count <= 64);
  if (valid <= 0) return 0;
  if constexpr (N > 1) {
    if (access<Flags>::template aligned<N>(flags))
      return fetch_bits<N, Count, true>(flags, first, stride, valid);
  }
  constexpr int at_once = N > 4 ? 1 : Count;
  word64 bits = 0;
  SURGE_NO_UNROLL
  for (int p = 0; p < least(valid, Count); p += at_once)
    bits |= fetch_bits<N, at_once, false>(flags, first + p * stride, stride, valid - p) << (p * N);
  return bits;
}

}  // namespace kernel
SURGE_NAMESPACE_END
