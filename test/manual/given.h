// The names that the manual's samples use without declaring them, and the check of the results that they
// claim.
#pragma once

#include <iostream>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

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

void expect(const auto& elements, const std::vector<double>& claimed, const std::string& place) {
  if (surge::host_vector<double>(elements.begin(), elements.end()) != claimed)
    throw std::logic_error(place + ": the result is not what the comment says");
}

inline void expect(std::optional<surge::index_t> index, const std::vector<double>& claimed,
                   const std::string& place) {
  expect(std::vector{index.value()}, claimed, place);
}
