// Sizes past 32 bits, and repetition that would expose races. They need a real GPU.
#include <surge/iterator/counting_iterator.h>
#include <surge/reduce.h>
#include <surge/reverse.h>
#include <surge/scan.h>
#include <surge/sort.h>
#include <surge/transform.h>
#include <surge/transform_reduce.h>

#include "support.h"

#if !SURGE_BACKEND_CPU && !EMULATED

namespace {

using namespace support;
using byte = std::uint8_t;

constexpr index_t past_32_bits = (index_t{1} << 32) + 1;
const surge::counting_iterator<index_t> places(0);

// Byte `shift` of (factor * i + term).
struct pattern {
  std::uint64_t factor;
  std::uint64_t term;
  int shift;
  SURGE_HOST_DEVICE byte operator()(index_t i) const {
    return static_cast<byte>((factor * static_cast<std::uint64_t>(i) + term) >> shift);
  }
};

struct differs {
  const byte* data;
  pattern expected;
  SURGE_HOST_DEVICE index_t operator()(index_t i) const { return data[i] != expected(i); }
};

index_t mismatches(const surge::device_vector<byte>& v, pattern expected) {
  return surge::transform_reduce(places, places + static_cast<index_t>(v.size()),
                                 differs{v.data().get(), expected}, 0, surge::plus<>{});
}

TEST(Large, ReducesComputedSequences) {
  const auto ones = surge::make_constant_iterator<std::int64_t>(1);
  EXPECT_EQ(surge::reduce(ones, ones + 10000000000), 10000000000);
  const auto counted = surge::make_counting_iterator(0);
  EXPECT_EQ(surge::reduce(counted, counted + 0x7fffffff, 0, surge::maximum<>{}), 0x7ffffffe);
}

TEST(Large, FillsScansAndReverses) {
  surge::device_vector<byte> v(past_32_bits, 3);
  EXPECT_EQ(mismatches(v, {0, 0, 0}), past_32_bits);
  surge::exclusive_scan(v.begin(), v.end(), v.begin());
  EXPECT_EQ(mismatches(v, {3, 0, 0}), 0);
  surge::transform(places, places + past_32_bits, v.begin(), pattern{2654435761, 0, 29});
  surge::reverse(v.begin(), v.end());
  EXPECT_EQ(mismatches(v, {0 - std::uint64_t{2654435761}, std::uint64_t{2654435761} << 32, 29}), 0);
}

struct byte_less {
  SURGE_HOST_DEVICE bool operator()(byte a, byte b) const { return a < b; }
};

TEST(Large, Sorts) {
  surge::device_vector<byte> v(past_32_bits - 1);
  const auto shuffle = [&] {
    surge::transform(places, places + (past_32_bits - 1), v.begin(), pattern{2654435761, 0, 24});
  };
  shuffle();
  surge::sort(v.begin(), v.end());
  EXPECT_EQ(mismatches(v, {1, 0, 24}), 0);
  shuffle();
  surge::sort(v.begin(), v.end(), byte_less{});
  EXPECT_EQ(mismatches(v, {1, 0, 24}), 0);
}

TEST(Large, RepeatsWithoutARace) {
  constexpr std::int64_t n = 524288;
  const surge::device_vector<bool> flags(n, true);
  surge::device_vector<std::int64_t> counts(n);
  for (std::int64_t run = 0; run < 10000; ++run) {
    surge::inclusive_scan(surge::hip::par_nosync, flags.begin(), flags.end(), counts.begin(), run,
                          surge::plus<>{});
    ASSERT_EQ(surge::reduce(counts.begin(), counts.end()), n * (n + 1) / 2 + n * run);
  }
}

}  // namespace

#endif
