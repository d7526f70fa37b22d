// The sorts that go to rocPRIM on AMD, which tunes them for each card.
#pragma once

#include <cstring>
#include <type_traits>

#include <surge/backend/call.h>
#include <surge/backend/tuned.h>

// rocPRIM launches its own grids, so a user's launch settings keep sorts on surge's kernels.
#if SURGE_BACKEND_AMD && SURGE_COMPILES_KERNELS && SURGE_ROCPRIM_SORT && SURGE_GRID_LIMIT >= 0x7fffffff && \
    !SURGE_BLOCK_SIZE && !SURGE_MIN_WAVES_PER_EU
#define SURGE_SORTS_BY_ROCPRIM 1
#include <iostream>  // rocPRIM uses it without including it

#include <rocprim/device/device_merge_sort.hpp>
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/rocprim_version.hpp>

// The radix sort of ROCm 5.3 waits for no block. Those of 5.7 and 6.4 wait for blocks by their index, which
// has hung cards that processes share. That of 7.2 takes tickets on those cards.
#define SURGE_RADIX_SORTS_BY_ROCPRIM ((ROCPRIM_VERSION) < 201100 || (ROCPRIM_VERSION) >= 400200)
#else
#define SURGE_SORTS_BY_ROCPRIM 0
#define SURGE_RADIX_SORTS_BY_ROCPRIM 0
#endif

SURGE_NAMESPACE_BEGIN
namespace backend {

template <class Iterator>
inline constexpr bool is_small_trivial_array = false;
template <class T>
inline constexpr bool is_small_trivial_array<T*> = std::is_trivial_v<T> && sizeof(T) <= 16;

// `Values` is an empty class if there are none. Floating-point keys never take the radix route, which orders
// NaNs and zeros by their bits.
template <class Keys, class Values, bool Radix>
inline constexpr bool may_sort_by_rocprim =
    SURGE_SORTS_BY_ROCPRIM && is_small_trivial_array<Keys> &&
    (std::is_empty_v<Values> || is_small_trivial_array<Values>) &&
    (!Radix || (SURGE_RADIX_SORTS_BY_ROCPRIM && std::is_integral_v<std::remove_pointer_t<Keys>> &&
                !std::is_same_v<Keys, bool*>));

// rocPRIM narrows some sizes to 32 bits.
constexpr bool sorts_by_rocprim(index_t count) {
  constexpr index_t shortest = SURGE_ROCPRIM_SORT_MIN;
  return count >= shortest && count < 1 << 30;
}

template <bool Descending, class Key, class Values>
void rocprim_radix_sort(auto& call, Key* keys, Values values, index_t count);
template <class Key, class Values, class Compare>
void rocprim_merge_sort(auto& call, Key* keys, Values values, index_t count, Compare compare);

#if SURGE_SORTS_BY_ROCPRIM

template <bool Descending, class Key, class Values>
void rocprim_radix_sort(auto& call, Key* keys, Values values, index_t count) {
  constexpr bool has_values = std::is_pointer_v<Values>;
  using Value = std::conditional_t<has_values, std::remove_pointer_t<Values>, char>;
  rocprim::double_buffer<Key> key_buffers(keys, keys);
  rocprim::double_buffer<Value> value_buffers;
  const auto size = static_cast<unsigned>(count);
  std::size_t bytes = 0;
  const auto sort = [&](void* storage) {
    const auto with = [&](auto&... buffers) {
      const auto run = [&](auto... rest) {
        if constexpr (has_values && Descending)
          return rocprim::radix_sort_pairs_desc(storage, bytes, buffers..., rest...);
        if constexpr (has_values && !Descending)
          return rocprim::radix_sort_pairs(storage, bytes, buffers..., rest...);
        if constexpr (!has_values && Descending)
          return rocprim::radix_sort_keys_desc(storage, bytes, buffers..., rest...);
        if constexpr (!has_values && !Descending)
          return rocprim::radix_sort_keys(storage, bytes, buffers..., rest...);
      };
      check(run(size, 0U, unsigned{8 * sizeof(Key)}, call.stream(), bool{SURGE_DEBUG_SYNC}), call.what());
    };
    if constexpr (has_values) {
      with(key_buffers, value_buffers);
    } else {
      with(key_buffers);
    }
  };
  forget_last_error();
  sort(nullptr);

  scratch_stack::serve(call, [&](scratch_stack scratch) {
    char* const storage = scratch.take<char>(static_cast<index_t>(bytes));
    key_buffers = {keys, scratch.take<Key>(count)};
    if constexpr (has_values) value_buffers = {values, scratch.take<Value>(count)};
    if (!scratch.measures()) sort(storage);
  });

  const auto bring_back = [&]<class T>(T* to, const T* from) {
    if (from != to) copy_bytes(to, from, size * sizeof(T), call.stream());
  };
  bring_back(keys, key_buffers.current());
  if constexpr (has_values) bring_back(values, value_buffers.current());
}

template <class Key, class Values, class Compare>
void rocprim_merge_sort(auto& call, Key* keys, Values values, index_t count, Compare compare) {
  const auto size = static_cast<std::size_t>(count);
  std::size_t bytes = 0;
  const auto sort = [&](void* storage) {
    if constexpr (std::is_pointer_v<Values>) {
      return rocprim::merge_sort(storage, bytes, keys, keys, values, values, size, compare, call.stream(),
                                 SURGE_DEBUG_SYNC);
    } else {
      return rocprim::merge_sort(storage, bytes, keys, keys, size, compare, call.stream(), SURGE_DEBUG_SYNC);
    }
  };
  forget_last_error();
  check(sort(nullptr), call.what());
  check(sort(call.bulk(bytes)), call.what());
}

#endif

}  // namespace backend
SURGE_NAMESPACE_END
