// HIP's bfloat16, the high half of a float: it converts explicitly from float and implicitly to it.
#pragma once

#include <cstdint>
#include <iostream>  // rocPRIM uses std::cout, and counts on a HIP header to declare it.

struct hip_bfloat16 {
  std::uint16_t data;

  enum truncate_t { truncate };

  hip_bfloat16() = default;
  explicit hip_bfloat16(float value) : data(narrowed(value, true)) {}
  explicit hip_bfloat16(float value, truncate_t) : data(narrowed(value, false)) {}

  operator float() const { return __builtin_bit_cast(float, std::uint32_t{data} << 16); }

  static hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }
  static hip_bfloat16 round_to_bfloat16(float value, truncate_t) { return hip_bfloat16(value, truncate); }

 private:
  // Ties round to even, and a NaN stays one even if its payload is all in the low half.
  static std::uint16_t narrowed(float value, bool to_nearest) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    const std::uint32_t high = bits >> 16, low = bits & 0xffff;
    if (__builtin_isnan(value)) return static_cast<std::uint16_t>(high | (low != 0));
    return static_cast<std::uint16_t>(high + (to_nearest && low + (high & 1) > 0x8000));
  }
};

#define EMULATOR_ARITHMETIC(op, assign)                                  \
  inline hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {      \
    return hip_bfloat16(static_cast<float>(a) op static_cast<float>(b)); \
  }                                                                      \
  inline hip_bfloat16& operator assign(hip_bfloat16 & a, hip_bfloat16 b) { return a = a op b; }
EMULATOR_ARITHMETIC(+, +=)
EMULATOR_ARITHMETIC(-, -=)
EMULATOR_ARITHMETIC(*, *=)
EMULATOR_ARITHMETIC(/, /=)
#undef EMULATOR_ARITHMETIC

inline hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
inline hip_bfloat16 operator-(hip_bfloat16 a) {
  a.data ^= 0x8000;
  return a;
}

inline hip_bfloat16& operator++(hip_bfloat16& a) { return a += hip_bfloat16(1.0f); }
inline hip_bfloat16& operator--(hip_bfloat16& a) { return a -= hip_bfloat16(1.0f); }
inline hip_bfloat16 operator++(hip_bfloat16& a, int) {
  const hip_bfloat16 old = a;
  ++a;
  return old;
}
inline hip_bfloat16 operator--(hip_bfloat16& a, int) {
  const hip_bfloat16 old = a;
  --a;
  return old;
}

// As in HIP, <= and >= negate > and <, so they hold for a NaN.
inline bool operator==(hip_bfloat16 a, hip_bfloat16 b) {
  return static_cast<float>(a) == static_cast<float>(b);
}
inline bool operator!=(hip_bfloat16 a, hip_bfloat16 b) { return !(a == b); }
inline bool operator<(hip_bfloat16 a, hip_bfloat16 b) {
  return static_cast<float>(a) < static_cast<float>(b);
}
inline bool operator>(hip_bfloat16 a, hip_bfloat16 b) { return b < a; }
inline bool operator<=(hip_bfloat16 a, hip_bfloat16 b) { return !(a > b); }
inline bool operator>=(hip_bfloat16 a, hip_bfloat16 b) { return !(a < b); }
