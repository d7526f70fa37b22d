#include <limits>
#include <string>

#include "half.h"
#include "sort_support.h"

namespace {

using namespace support;

TEST(RadixSort, AtEveryLength) {
  for (const index_t n : lengths()) {
    check_ascending<void>(random_bits<float>(n));
    if (!EMULATED || n < 8000) check_descending<int>(random_values<short>(n, -300, 300));
  }
}

TEST(RadixSort, TakesEveryWidth) {
  check_ascending<void>(random_bits<std::int8_t>(8000));
  check_ascending<void>(random_bits<half>(8000));
  check_ascending<void>(random_bits<bfloat16>(300));
  check_descending<void>(random_bits<std::uint64_t>(4000));
  check_ascending<void>(random_bits<double>(4000));
}

TEST(RadixSort, RanksNaNsLastAndZerosEqual) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float kinds[] = {0.0F, -0.0F, std::nanf("1"), -std::nanf("2"), infinity, -infinity, 1e-45F, -1e-45F};
  for (const index_t n : {4, 32, 33, 129, 8000}) {
    std::vector<float> keys;
    for (const int kind : random_values<int>(n, 0, 7)) keys.push_back(kinds[kind]);
    check_ascending<void>(keys);
    check_descending<void>(keys);
  }
}

TEST(RadixSort, CarriesValuesOfAnySize) {
  check_ascending<wide<7>>(random_values<short>(6000));
  check_ascending<guarded>(random_values<std::int8_t>(100));
}

TEST(MergeSort, AtEveryLength) {
  for (const index_t n : lengths()) {
    if (!EMULATED || n < 12000) check_sort<int>(random_values<int>(n, 0, 1000), by_tens{}, by_tens{});
  }
}

TEST(MergeSort, TakesAnyElementType) {
  check_sort<void>(random_values<guarded>(4000), surge::less<>{}, std::less<>{});
  check_sort<int>(random_values<wide<100>>(3000), surge::less<>{}, std::less<>{});
}

struct inconsistent {
  SURGE_HOST_DEVICE bool operator()(int a, int b) const { return (a * 31 + b * 17) % 3 == 0; }
};

TEST(MergeSort, StaysInBoundsWithABrokenComparator) {
  if (SURGE_BACKEND_CPU) GTEST_SKIP() << "the standard library promises nothing here";
  surge::device_vector<int> v = random_values<int>(9000, 1, 100);
  surge::sort(v.begin(), v.end(), inconsistent{});
  for (const int key : download(v)) ASSERT_TRUE(key >= 1 && key <= 100) << key;
}

TEST(Sort, WorksThroughIteratorsAtAnyAlignment) {
  std::vector<short> expected = random_bits<short>(9000);
  surge::device_vector<short> v = expected;
  surge::sort(v.rbegin() + 1, v.rend() - 3);
  std::sort(expected.rbegin() + 1, expected.rend() - 3);
  EXPECT_TRUE(holds(v, expected));
}

TEST(Sort, RunsOnHostContainers) {
  std::vector<float> keys = {2, std::nanf(""), 1, 2};
  std::vector<std::string> names = {"two", "none", "one", "again"};
  surge::sort_by_key(keys.begin(), keys.end(), names.begin());
  EXPECT_EQ(names, (std::vector<std::string>{"one", "two", "again", "none"}));
}

TEST(Sort, RejectsValuesThatAreTheKeys) {
  surge::device_vector<int> v = {2, 1};
  EXPECT_TRUE(rejects([&] { surge::sort_by_key(v.begin(), v.end(), v.begin(), by_tens{}); },
                      "keys and values overlap"));
}

}  // namespace
