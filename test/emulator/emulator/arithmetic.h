// HIP's integer and bit-cast intrinsics.
#pragma once

inline unsigned __popc(unsigned x) { return static_cast<unsigned>(__builtin_popcount(x)); }
inline unsigned __popcll(unsigned long long x) { return static_cast<unsigned>(__builtin_popcountll(x)); }

inline unsigned __ffs(int x) { return static_cast<unsigned>(__builtin_ffs(x)); }
inline unsigned __ffs(unsigned x) { return __ffs(static_cast<int>(x)); }
inline unsigned __ffsll(long long x) { return static_cast<unsigned>(__builtin_ffsll(x)); }
inline unsigned __ffsll(unsigned long long x) { return __ffsll(static_cast<long long>(x)); }

inline int __clz(int x) { return x ? __builtin_clz(static_cast<unsigned>(x)) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(static_cast<unsigned long long>(x)) : 64; }

inline unsigned __umulhi(unsigned a, unsigned b) {
  return static_cast<unsigned>(static_cast<unsigned long long>(a) * b >> 32);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned long long>(static_cast<__uint128_t>(a) * b >> 64);
}

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
