#pragma once

#include <surge/random/engine.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// Tausworthe's generator for the trinomial x^K + x^Q + 1, in words of `Bits` bits, `Step` bits at a time.
template <class UInt, std::size_t Bits, std::size_t K, std::size_t Q, std::size_t Step>
class linear_feedback_shift_engine
    : public detail::engine_base<linear_feedback_shift_engine<UInt, Bits, K, Q, Step>> {
 public:
  using result_type = UInt;
  static constexpr std::size_t word_size = Bits;
  static constexpr std::size_t exponent1 = K;
  static constexpr std::size_t exponent2 = Q;
  static constexpr std::size_t step_size = Step;
  static constexpr UInt min = 0;
  static constexpr UInt max = detail::low_bits<UInt>(Bits);
  static constexpr UInt default_seed = 341;

  SURGE_HOST_DEVICE explicit linear_feedback_shift_engine(UInt value = default_seed) : state_(value) {}

  SURGE_HOST_DEVICE void seed(UInt value = default_seed) { state_ = value; }

  SURGE_HOST_DEVICE UInt operator()() {
    const UInt fed_back = (((state_ << Q) ^ state_) & max) >> (K - Step);
    const UInt kept = state_ & max & ~detail::low_bits<UInt>(Bits - K);
    return state_ = (kept << Step) ^ fed_back;
  }

  SURGE_EITHER_SIDE
  template <class Visit, class... Engines>
  SURGE_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    visit(engines.state_...);
  }

 private:
  UInt state_;
};

}  // namespace random
SURGE_NAMESPACE_END
