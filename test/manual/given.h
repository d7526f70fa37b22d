// The names that the manual's samples use without declaring them.
#pragma once

#include <iostream>

#include <surge/surge.h>

#if WITH_THRUST
#include <thrust/device_vector.h>
#endif

inline constexpr int n = 1000;
inline constexpr int rows = 30;
inline constexpr int columns = 20;
inline constexpr int width = 3;
inline const surge::stream_t stream{};
inline int row[width] = {3, 1, 2};
inline surge::device_vector<int> v(n);
inline surge::device_allocator<char> pool;
