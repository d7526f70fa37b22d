// Barriers, votes, shuffles and AMD's cross-lane builtins. A last parameter records the place of each call.
#pragma once

#include <cstring>
#include <type_traits>

#include "lanes.h"

inline constexpr int warpSize = EMULATOR_WAVE;

#define EMULATOR_CALL ::emulator::detail::location call = ::emulator::detail::location::current()

namespace emulator::detail {

// The types that HIP's shuffles take; narrower numbers are promoted.
template <class T>
using shuffled_type = std::enable_if_t<std::is_arithmetic_v<T> && sizeof(T) <= 8, decltype(+T())>;

// What lane `source` brought to the exchange, or `otherwise` if there is no such lane in it.
EMULATOR_HOT std::uint64_t brought_by(const exchange& e, int source, std::uint64_t otherwise) {
  return static_cast<unsigned>(source) < wave_size && (e.present >> source & 1) ? e.values[source]
                                                                                : otherwise;
}

// A lane that takes no part gives poison.
template <class T>
T read_lane(T value, int source, location call) {
  using bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  const exchange& e = meet_wave(__builtin_bit_cast(bits, value), call);
  return __builtin_bit_cast(T, static_cast<bits>(brought_by(e, source, ~std::uint64_t{0})));
}

EMULATOR_HOT int this_lane() { return static_cast<int>(running.lane); }

// The lane that a data-parallel-primitive control makes `lane` read, or -1. A row is 16 lanes.
inline int dpp_source(int lane, int control) {
  const int row = lane & ~15, column = lane & 15, amount = control & 15;
  if (control <= 0xff) return (lane & ~3) + (control >> 2 * (lane & 3) & 3);   // quad_perm
  if (control >> 4 == 0x10) return column + amount < 16 ? lane + amount : -1;  // row_shl
  if (control >> 4 == 0x11) return column >= amount ? lane - amount : -1;      // row_shr
  if (control >> 4 == 0x12) return row + ((column - amount) & 15);             // row_ror
  if (control == 0x140) return lane ^ 15;                                      // row_mirror
  if (control == 0x141) return lane ^ 7;                                       // row_half_mirror
  if (wave_size == 64) {                                                       // Only gfx9 has the rest.
    if (control == 0x130) return lane < 63 ? lane + 1 : -1;                    // wave_shl
    if (control == 0x134) return (lane + 1) & 63;                              // wave_rol
    if (control == 0x138) return lane - 1;                                     // wave_shr
    if (control == 0x13c) return (lane - 1) & 63;                              // wave_ror
    if (control == 0x142) return row - 1;                                      // row_bcast:15
    if (control == 0x143) return lane >= 32 ? 31 : -1;                         // row_bcast:31
  }
  die("DPP control %#x does not exist at wave %u", static_cast<unsigned>(control), wave_size);
}

}  // namespace emulator::detail

inline unsigned __lane_id() { return static_cast<unsigned>(emulator::detail::this_lane()); }

inline void __syncthreads(EMULATOR_CALL) { emulator::detail::meet_block(false, call); }

inline int __syncthreads_count(int predicate, EMULATOR_CALL) {
  return static_cast<int>(emulator::detail::meet_block(predicate != 0, call).last_votes);
}

inline int __syncthreads_or(int predicate, EMULATOR_CALL) {
  return __syncthreads_count(predicate, call) != 0;
}

inline int __syncthreads_and(int predicate, EMULATOR_CALL) {
  return __syncthreads_count(!predicate, call) == 0;
}

inline unsigned long long __ballot(int predicate, EMULATOR_CALL) {
  return emulator::detail::meet_wave(predicate != 0, call).votes;
}

inline int __any(int predicate, EMULATOR_CALL) { return __ballot(predicate, call) != 0; }

inline int __all(int predicate, EMULATOR_CALL) { return __ballot(!predicate, call) == 0; }

template <class T, class R = emulator::detail::shuffled_type<T>>
R __shfl(T value, int source, int width = warpSize, EMULATOR_CALL) {
  const int first = emulator::detail::this_lane() & -width;
  return emulator::detail::read_lane<R>(value, first + (source & (width - 1)), call);
}

template <class T, class R = emulator::detail::shuffled_type<T>>
R __shfl_up(T value, unsigned delta, int width = warpSize, EMULATOR_CALL) {
  const int lane = emulator::detail::this_lane();
  const bool inside = delta <= static_cast<unsigned>(lane & (width - 1));
  return emulator::detail::read_lane<R>(value, inside ? lane - static_cast<int>(delta) : lane, call);
}

template <class T, class R = emulator::detail::shuffled_type<T>>
R __shfl_down(T value, unsigned delta, int width = warpSize, EMULATOR_CALL) {
  const int lane = emulator::detail::this_lane();
  const bool inside = delta < static_cast<unsigned>(width - (lane & (width - 1)));
  return emulator::detail::read_lane<R>(value, inside ? lane + static_cast<int>(delta) : lane, call);
}

template <class T, class R = emulator::detail::shuffled_type<T>>
R __shfl_xor(T value, int mask, int width = warpSize, EMULATOR_CALL) {
  const int lane = emulator::detail::this_lane();
  const bool inside = (lane ^ mask) < (lane & -width) + width;
  return emulator::detail::read_lane<R>(value, inside ? lane ^ mask : lane, call);
}

inline void __builtin_amdgcn_wave_barrier(EMULATOR_CALL) { emulator::detail::meet_wave(0, call); }

inline int __builtin_amdgcn_readlane(int value, int source, EMULATOR_CALL) {
  return __shfl(value, source, warpSize, call);
}

inline int __builtin_amdgcn_readfirstlane(int value, EMULATOR_CALL) {
  const auto& e = emulator::detail::meet_wave(static_cast<unsigned>(value), call);
  return static_cast<int>(e.values[__builtin_ctzll(e.present)]);
}

inline int __builtin_amdgcn_ds_bpermute(int byte_address, int value, EMULATOR_CALL) {
  return __shfl(value, byte_address >> 2, warpSize, call);
}

// Each lane sends its value. The highest sender to a lane wins, and a lane with no sender gets 0.
inline int __builtin_amdgcn_ds_permute(int byte_address, int value, EMULATOR_CALL) {
  const auto target = static_cast<std::uint64_t>(byte_address >> 2 & (warpSize - 1));
  const auto& e = emulator::detail::meet_wave(target << 32 | static_cast<unsigned>(value), call);
  for (int sender = warpSize - 1; sender >= 0; --sender) {
    const std::uint64_t sent = emulator::detail::brought_by(e, sender, ~std::uint64_t{0});
    if (sent >> 32 == __lane_id()) return static_cast<int>(sent);
  }
  return 0;
}

// The pattern is a quad permutation if bit 15 is set, and otherwise three 5-bit masks: and, or, xor.
inline int __builtin_amdgcn_ds_swizzle(int value, int pattern, EMULATOR_CALL) {
  const int lane = emulator::detail::this_lane();
  const int source = pattern & 0x8000
                         ? emulator::detail::dpp_source(lane, pattern & 0xff)
                         : (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  return emulator::detail::read_lane(value, source, call);
}

inline int __builtin_amdgcn_update_dpp(int old, int value, int control, int row_mask, int bank_mask,
                                       bool zero_if_no_source, EMULATOR_CALL) {
  const int lane = emulator::detail::this_lane();
  const auto& e = emulator::detail::meet_wave(static_cast<unsigned>(value), call);
  if (!(row_mask >> lane / 16 & 1) || !(bank_mask >> lane / 4 % 4 & 1)) return old;
  const int source = emulator::detail::dpp_source(lane, control);
  return static_cast<int>(
      emulator::detail::brought_by(e, source, zero_if_no_source ? 0 : static_cast<unsigned>(old)));
}

inline int __builtin_amdgcn_mov_dpp(int value, int control, int row_mask, int bank_mask,
                                    bool zero_if_no_source, EMULATOR_CALL) {
  return __builtin_amdgcn_update_dpp(-1, value, control, row_mask, bank_mask, zero_if_no_source, call);
}

// `base` plus the set bits of a mask's low or high half that belong to lanes below this one.
inline unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned base) {
  return base + static_cast<unsigned>(__builtin_popcountll(mask & ((1ull << __lane_id()) - 1)));
}

inline unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned base) {
  return base + static_cast<unsigned>(__builtin_popcountll(mask & ((1ull << __lane_id()) - 1) >> 32));
}

#undef EMULATOR_CALL
