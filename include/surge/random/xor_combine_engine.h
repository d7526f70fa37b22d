#pragma once

#include <bit>

#include <surge/random/engine.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// The exclusive or of two engines' results, each shifted up.
template <class First, std::size_t FirstShift, class Second, std::size_t SecondShift = 0>
class xor_combine_engine
    : public detail::engine_base<xor_combine_engine<First, FirstShift, Second, SecondShift>> {
 public:
  using base1_type = First;
  using base2_type = Second;
  using result_type = std::common_type_t<typename First::result_type, typename Second::result_type>;
  static constexpr std::size_t shift1 = FirstShift;
  static constexpr std::size_t shift2 = SecondShift;
  static constexpr result_type min = 0;
  static constexpr result_type max =
      detail::low_bits<result_type>(std::bit_width(First::max - First::min)) << FirstShift |
      detail::low_bits<result_type>(std::bit_width(Second::max - Second::min)) << SecondShift;

  xor_combine_engine() = default;
  SURGE_HOST_DEVICE xor_combine_engine(const First& first, const Second& second)
      : first_(first), second_(second) {}
  SURGE_HOST_DEVICE xor_combine_engine(result_type value)
      : first_(static_cast<typename First::result_type>(value)),
        second_(static_cast<typename Second::result_type>(value)) {}

  SURGE_HOST_DEVICE void seed() { *this = xor_combine_engine(); }
  SURGE_HOST_DEVICE void seed(result_type value) { *this = xor_combine_engine(value); }

  SURGE_HOST_DEVICE result_type operator()() {
    return result_type{first_() - First::min} << FirstShift ^ result_type { second_() - Second::min }
                                                                  << SecondShift;
  }

  SURGE_HOST_DEVICE const First& base1() const { return first_; }
  SURGE_HOST_DEVICE const Second& base2() const { return second_; }

  SURGE_EITHER_SIDE
  template <class Visit, class... Engines>
  SURGE_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    First::each_word(visit, engines.first_...);
    Second::each_word(visit, engines.second_...);
  }

 private:
  First first_;
  Second second_;
};

}  // namespace random
SURGE_NAMESPACE_END
