#pragma once

#include <surge/core/mapped.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Calls a device lambda whose result type the host cannot see. The host has had to assume `Init`; the device
// compiler, which does see it, confirms that nothing is lost.
template <class Init, class F>
struct assumed_to_give {
  F f;

  SURGE_EITHER_SIDE
  template <class... Elements>
  SURGE_HOST_DEVICE Init operator()(Elements&&... elements) {
    [[maybe_unused]] constexpr bool fits =
        std::is_same_v<common_t<std::remove_cvref_t<decltype(f(elements...))>, Init>, Init>;
    SURGE_BY_SIDE(
        static_assert(fits,
                      "surge: this [] __device__ lambda gives a wider type than init. Widen init, or "
                      "give the lambda a trailing return type."), );
    return convert<Init>(f(elements...));
  }
};

// F, in a form whose result type the host knows.
template <class Init, class F>
using with_known_result = std::conditional_t<backend::hides_result_type<F>, assumed_to_give<Init, F>, F>;

}  // namespace detail
SURGE_NAMESPACE_END
