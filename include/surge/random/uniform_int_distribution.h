#pragma once

#include <surge/random/uniform_real_distribution.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// Integers from low to high, one draw each, so no more of them occur than the engine has results.
template <class T = int>
struct uniform_int_distribution : detail::uniform_base<uniform_int_distribution<T>, T> {
  using uniform_int_distribution::uniform_base::uniform_base;
  SURGE_HOST_DEVICE explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
      : uniform_int_distribution::uniform_base(pair<T, T>(low, high)) {}

  template <class Engine>
  SURGE_HOST_DEVICE static T draw(Engine& engine, T low, T high) {
    const auto span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const double offset = uniform_real_distribution<double>::draw(engine, 0, static_cast<double>(span) + 1);
    return static_cast<T>(static_cast<std::uint64_t>(low) + static_cast<std::uint64_t>(offset));
  }
};

}  // namespace random
SURGE_NAMESPACE_END
