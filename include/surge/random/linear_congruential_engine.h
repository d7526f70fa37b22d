#pragma once

#include <surge/random/engine.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// x -> (A * x + C) mod M, where an M of 0 stands for one more than the largest UInt.
template <class UInt, UInt A, UInt C, UInt M>
class linear_congruential_engine : public detail::engine_base<linear_congruential_engine<UInt, A, C, M>> {
 public:
  using result_type = UInt;
  static constexpr UInt multiplier = A;
  static constexpr UInt increment = C;
  static constexpr UInt modulus = M;
  static constexpr UInt min = C == 0 ? 1 : 0;
  static constexpr UInt max = static_cast<UInt>(M - 1);
  static constexpr UInt default_seed = 1;

  SURGE_HOST_DEVICE explicit linear_congruential_engine(UInt value = default_seed) { seed(value); }

  SURGE_HOST_DEVICE void seed(UInt value = default_seed) {
    state_ = step(1, value, 0);
    if (state_ == 0 && step(1, C, 0) == 0) state_ = 1;
  }

  SURGE_HOST_DEVICE UInt operator()() { return state_ = step(A, state_, C); }

  // Takes time in proportion to the logarithm of `count`.
  SURGE_HOST_DEVICE void discard(unsigned long long count) {
    for (UInt a = A, c = C; count > 0; count >>= 1) {
      if ((count & 1) != 0) state_ = step(a, state_, c);
      c = step(a, c, c);
      a = step(a, a, 0);
    }
  }

  SURGE_EITHER_SIDE
  template <class Visit, class... Engines>
  SURGE_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    visit(engines.state_...);
  }

 private:
  SURGE_HOST_DEVICE static UInt step(UInt a, UInt x, UInt c) {
    using wide = std::conditional_t<M <= std::uint64_t{1} << 32, std::uint64_t, __uint128_t>;
    const wide sum = wide{a} * x + c;
    if constexpr (M == 0) {
      return static_cast<UInt>(sum);
    } else {
      return static_cast<UInt>(sum % M);
    }
  }

  UInt state_;
};

using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 2147483647>;

}  // namespace random
SURGE_NAMESPACE_END
