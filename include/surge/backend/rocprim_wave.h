// rocPRIM's wave-level sums. They use AMD's cross-lane instructions, and call the operator on idle lanes too.
#pragma once

#include <cstring>
#include <functional>

#include <surge/backend/device.h>
#include <surge/backend/tuned.h>

#if SURGE_BACKEND_AMD && SURGE_COMPILES_KERNELS
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#endif

SURGE_NAMESPACE_BEGIN

template <class T>
struct plus;

namespace backend {

// The route: the built-in sum of numbers, which has no effects and does not mind the order of its operands.
template <class T, class Op>
inline constexpr bool sums_by_rocprim =
    SURGE_BACKEND_AMD && tuned("rocprim.wave_sums", 1) != 0 && std::is_arithmetic_v<T> &&
    (sizeof(T) == 4 || sizeof(T) == 8) && std::is_same_v<Op, plus<T>>;

// The sum of a whole wave, in its first lane.
template <class T>
SURGE_DEVICE T wave_sum(T value) {
#if SURGE_BACKEND_AMD && SURGE_COMPILES_KERNELS
  using reducer = rocprim::warp_reduce<T, wave_size>;
  typename reducer::storage_type unused;
  reducer().reduce(value, value, unused, std::plus<T>{});
#endif
  return value;
}

template <class T>
SURGE_DEVICE T wave_running_sum(T value) {
#if SURGE_BACKEND_AMD && SURGE_COMPILES_KERNELS
  using scanner = rocprim::warp_scan<T, wave_size>;
  typename scanner::storage_type unused;
  scanner().inclusive_scan(value, value, unused, std::plus<T>{});
#endif
  return value;
}

}  // namespace backend
SURGE_NAMESPACE_END
