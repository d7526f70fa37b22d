// Vendor and compiler types that surge recognises without including their headers.
#pragma once

#include <type_traits>

#include <surge/backend/config.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half;
struct __nv_bfloat16;
struct __hip_bfloat16;
struct hip_bfloat16;
// NOLINTEND(bugprone-reserved-identifier)

SURGE_NAMESPACE_BEGIN
namespace backend {

template <class T>
inline constexpr bool is_half = std::is_same_v<T, __half>;
#if defined(__FLT16_MAX__) && !defined(__NVCC__)
template <>
inline constexpr bool is_half<_Float16> = true;
#endif

template <class T>
inline constexpr bool is_bfloat16 =
    std::is_same_v<T, __nv_bfloat16> || std::is_same_v<T, __hip_bfloat16> || std::is_same_v<T, hip_bfloat16>;

// nvcc accepts arithmetic on libstdc++'s std::complex in device code and computes something else.
#if defined(__NVCC__)
template <class T>
inline constexpr bool is_miscompiled = requires(const T& z) { z.__rep(); };
#else
template <class T>
inline constexpr bool is_miscompiled = false;
#endif

// nvcc's host pass takes a [] __device__ lambda without a trailing return type to return int.
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
template <class F>
inline constexpr bool hides_result_type = __nv_is_extended_device_lambda_closure_type(F) &&
                                          !__nv_is_extended_device_lambda_with_preserved_return_type(F);
#else
template <class F>
inline constexpr bool hides_result_type = false;
#endif

}  // namespace backend
SURGE_NAMESPACE_END
