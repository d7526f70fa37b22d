// HIP's 16-bit float: it converts implicitly to and from every number type.
#pragma once

#include <type_traits>

struct __half_raw {
  unsigned short x;
};

struct __half {
  __half() = default;
  __half(__half_raw raw) : value_(__builtin_bit_cast(_Float16, raw.x)) {}
  __half(_Float16 value) : value_(value) {}

  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  __half(T value) : value_(static_cast<_Float16>(value)) {}

  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  operator T() const {
    return static_cast<T>(value_);
  }
  operator __half_raw() const { return {__builtin_bit_cast(unsigned short, value_)}; }

  __half operator+() const { return *this; }
  __half operator-() const {
    return __half_raw{static_cast<unsigned short>(__builtin_bit_cast(unsigned short, value_) ^ 0x8000)};
  }

  friend __half operator+(const __half& a, const __half& b) { return a.widened() + b.widened(); }
  friend __half operator-(const __half& a, const __half& b) { return a.widened() - b.widened(); }
  friend __half operator*(const __half& a, const __half& b) { return a.widened() * b.widened(); }
  friend __half operator/(const __half& a, const __half& b) { return a.widened() / b.widened(); }

  __half& operator+=(const __half& other) { return *this = *this + other; }
  __half& operator-=(const __half& other) { return *this = *this - other; }
  __half& operator*=(const __half& other) { return *this = *this * other; }
  __half& operator/=(const __half& other) { return *this = *this / other; }
  __half& operator++() { return *this += 1; }
  __half& operator--() { return *this -= 1; }
  __half operator++(int) {
    const __half old = *this;
    ++*this;
    return old;
  }
  __half operator--(int) {
    const __half old = *this;
    --*this;
    return old;
  }

  friend bool operator==(const __half& a, const __half& b) { return a.widened() == b.widened(); }
  friend bool operator!=(const __half& a, const __half& b) { return a.widened() != b.widened(); }
  friend bool operator<(const __half& a, const __half& b) { return a.widened() < b.widened(); }
  friend bool operator>(const __half& a, const __half& b) { return a.widened() > b.widened(); }
  friend bool operator<=(const __half& a, const __half& b) { return a.widened() <= b.widened(); }
  friend bool operator>=(const __half& a, const __half& b) { return a.widened() >= b.widened(); }

 private:
  float widened() const { return static_cast<float>(value_); }

  _Float16 value_;
};

using half = __half;

inline __half __float2half(float x) { return x; }
inline __half __float2half_rn(float x) { return x; }
inline float __half2float(__half x) { return x; }
inline unsigned short __half_as_ushort(__half x) { return __builtin_bit_cast(unsigned short, x); }
inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline bool __hisnan(__half x) { return (__half_as_ushort(x) & 0x7fff) > 0x7c00; }
