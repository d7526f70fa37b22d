// Unmodified rocPRIM on the emulator, against the standard library.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // rocPRIM copies the unloaded part of a last tile.
#endif

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <rocprim/device/device_merge_sort.hpp>
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <vector>

#include "test_support.h"

namespace {

using Rocprim = every_schedule;
INSTANTIATE_FOR_EVERY_SCHEDULE(Rocprim);

template <class T>
std::vector<T> random_values(std::size_t size, int limit) {
  std::mt19937 random(size);
  std::vector<T> values(size);
  for (T& x : values) x = static_cast<T>(std::uniform_int_distribution(-limit, limit)(random));
  return values;
}

// Calls a rocPRIM algorithm once to size its scratch, and once to run.
template <class Algorithm>
void run_with_scratch(Algorithm algorithm) {
  std::size_t bytes = 0;
  EXPECT_HIP(algorithm(nullptr, bytes));
  const buffer<char> scratch(bytes);
  EXPECT_HIP(algorithm(scratch.data(), bytes));
}

template <unsigned Width, class T>
__global__ void reduce_and_scan(const T* in, T* sums, T* prefixes) {
  using reduce = rocprim::warp_reduce<T, Width, true>;
  using scan = rocprim::warp_scan<T, Width>;
  __shared__ typename reduce::storage_type reduce_storage;
  __shared__ typename scan::storage_type scan_storage;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  reduce().reduce(in[i], sums[i], reduce_storage);
  scan().inclusive_scan(in[i], prefixes[i], scan_storage);
}

template <unsigned Width, class T>
void check_wave_primitives() {
  constexpr std::size_t size = 512;
  const auto values = random_values<T>(size, 1000);
  const buffer<T> in(values), sums(size), prefixes(size);
  hipLaunchKernelGGL(reduce_and_scan<Width>, 2, size / 2, 0, nullptr, in.data(), sums.data(),
                     prefixes.data());

  std::vector<T> expected_sums(size), expected_prefixes(size);
  for (std::size_t i = 0; i < size; i += Width) {
    std::partial_sum(&values[i], &values[i] + Width, &expected_prefixes[i]);
    std::fill_n(&expected_sums[i], Width, expected_prefixes[i + Width - 1]);
  }
  EXPECT_EQ(sums.read(), expected_sums) << "width " << Width;
  EXPECT_EQ(prefixes.read(), expected_prefixes) << "width " << Width;
}

TEST_P(Rocprim, WarpReduceAndScan) {
  check_wave_primitives<warpSize, int>();
  check_wave_primitives<warpSize, double>();
  check_wave_primitives<32, float>();
  check_wave_primitives<8, short>();
}

TEST_P(Rocprim, RadixSortKeys) {
  for (const std::size_t size : {100, 5000}) {
    auto keys = random_values<float>(size, 1 << 20);
    const buffer<float> in(keys), out(size);
    run_with_scratch([&](void* scratch, std::size_t& bytes) {
      return rocprim::radix_sort_keys(scratch, bytes, in.data(), out.data(), size);
    });
    std::sort(keys.begin(), keys.end());
    EXPECT_EQ(out.read(), keys);
  }
}

TEST_P(Rocprim, RadixSortPairsDescendingIsStable) {
  constexpr std::size_t size = 5000;
  const auto keys = random_values<short>(size, 300);
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  const buffer<short> keys_in(keys), keys_out(size);
  const buffer<int> order_in(order), order_out(size);
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
    return rocprim::radix_sort_pairs_desc(scratch, bytes, keys_in.data(), keys_out.data(), order_in.data(),
                                          order_out.data(), size);
  });
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return keys[a] != keys[b] ? keys[a] > keys[b] : a < b; });
  EXPECT_EQ(order_out.read(), order);
}

// By default rocPRIM sorts fewer than about a million keys by merging, so this lowers that limit.
TEST_P(Rocprim, RadixSortByDigitPasses) {
  using shape = rocprim::kernel_config<256, 2>;
  using config = rocprim::radix_sort_config<6, 4, shape, shape, shape, shape, 1>;
  constexpr std::size_t size = 3000;
  auto keys = random_values<short>(size, 30000);
  const buffer<short> in(keys), out(size);
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
    return rocprim::radix_sort_keys_desc<config>(scratch, bytes, in.data(), out.data(), size);
  });
  std::sort(keys.rbegin(), keys.rend());
  EXPECT_EQ(out.read(), keys);
}

TEST_P(Rocprim, MergeSort) {
  constexpr std::size_t size = 5000;
  auto keys = random_values<int>(size, 1 << 20);
  const buffer<int> in(keys), out(size);
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
    return rocprim::merge_sort(scratch, bytes, in.data(), out.data(), size, std::greater<int>());
  });
  std::sort(keys.begin(), keys.end(), std::greater<int>());
  EXPECT_EQ(out.read(), keys);
}

}  // namespace
