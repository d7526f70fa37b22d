#pragma once

#include <surge/backend/inverse_erfc.h>
#include <surge/random/distribution.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// One draw each, through the inverse of the distribution function.
template <class T = double>
struct normal_distribution : detail::distribution_base<normal_distribution<T>, T> {
  using normal_distribution::distribution_base::distribution_base;
  SURGE_HOST_DEVICE explicit normal_distribution(T centre = 0, T deviation = 1)
      : normal_distribution::distribution_base(pair<T, T>(centre, deviation)) {}

  SURGE_HOST_DEVICE T mean() const { return this->param().first; }
  SURGE_HOST_DEVICE T stddev() const { return this->param().second; }
  SURGE_HOST_DEVICE T min() const { return std::numeric_limits<T>::lowest(); }
  SURGE_HOST_DEVICE T max() const { return std::numeric_limits<T>::max(); }

  // Both tails are measured from their own end, where floats are dense.
  SURGE_EITHER_SIDE
  template <class Engine>
  SURGE_HOST_DEVICE static T draw(Engine& engine, T centre, T deviation) {
    using range = detail::engine_range<Engine>;
    const auto drawn = engine() - range::least;
    const bool upper = drawn > range::span / 2;
    const T tail =
        (static_cast<T>(upper ? range::span - drawn : drawn) + T(0.5)) / static_cast<T>(range::span);
    return centre +
           deviation * T(upper ? 1.4142135623730951 : -1.4142135623730951) * backend::inverse_erfc(2 * tail);
  }
};

}  // namespace random
SURGE_NAMESPACE_END
