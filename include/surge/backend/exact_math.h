// Operations that are exact or correctly rounded, and so give the same bits on every backend.
#pragma once

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// nvcc's own widening multiplication by a constant ends in an addition of zero.
SURGE_HOST_DEVICE inline std::uint64_t wide_product(std::uint32_t a, std::uint32_t b) {
#ifdef __CUDA_ARCH__
  std::uint64_t product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
#else
  return std::uint64_t{a} * b;
#endif
}

// a * b + c, rounded once.
SURGE_HOST_DEVICE inline float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SURGE_HOST_DEVICE inline double fused(double a, double b, double c) { return __builtin_fma(a, b, c); }

// The square root of a positive normal number. On NVIDIA this is sqrtf without its test for other numbers.
SURGE_HOST_DEVICE inline float root(float x) {
#ifdef __CUDA_ARCH__
  float inverse;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  const float guess = x * inverse;
  return fused(fused(-guess, guess, x), 0.5F * inverse, guess);
#elif defined(__HIP_DEVICE_COMPILE__)
  return static_cast<float>(__builtin_sqrt(static_cast<double>(x)));  // some releases approximate sqrtf
#else
  return __builtin_sqrtf(x);
#endif
}
SURGE_HOST_DEVICE inline double root(double x) { return __builtin_sqrt(x); }

}  // namespace backend
SURGE_NAMESPACE_END
