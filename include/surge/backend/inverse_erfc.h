#pragma once

#include <cmath>

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// The x for which erfc(x) is y, for y in (0, 1].
template <class T>
SURGE_HOST_DEVICE T inverse_erfc(T y) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  if constexpr (sizeof(T) == 4) {
    return ::erfcinvf(y);
  } else {
    return ::erfcinv(y);
  }
#else
  // A rough start (Abramowitz and Stegun, 26.2.22), then Halley's steps.
  const double t = std::sqrt(-2 * std::log(double{y} / 2));
  double x = (t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t))) / std::sqrt(2.0);
  for (int step = 0; step < 3; ++step) {
    const double newton = (std::erfc(x) - double{y}) * std::exp(x * x) * 0.886226925452758;  // sqrt(pi) / 2
    x += newton / (1 - x * newton);
  }
  return static_cast<T>(x);
#endif
}

}  // namespace backend
SURGE_NAMESPACE_END
