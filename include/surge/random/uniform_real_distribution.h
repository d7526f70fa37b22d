#pragma once

#include <cmath>

#include <surge/random/distribution.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// Numbers in [low, high), one draw each.
template <class T = double>
struct uniform_real_distribution : detail::uniform_base<uniform_real_distribution<T>, T> {
  using uniform_real_distribution::uniform_base::uniform_base;
  SURGE_HOST_DEVICE explicit uniform_real_distribution(T low = 0, T high = 1)
      : uniform_real_distribution::uniform_base(pair<T, T>(low, high)) {}

  SURGE_EITHER_SIDE
  template <class Engine>
  SURGE_HOST_DEVICE static T draw(Engine& engine, T low, T high) {
    using range = detail::engine_range<Engine>;
    const T fraction = static_cast<T>(engine() - range::least) / (1 + static_cast<T>(range::span));
    const T drawn = fraction * (high - low) + low;
    return drawn == high ? std::nextafter(high, low) : drawn;
  }
};

}  // namespace random
SURGE_NAMESPACE_END
