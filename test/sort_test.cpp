#include <limits>
#include <string>

#include <surge/launch.h>

#include "half.h"
#include "sort_support.h"

namespace {

using namespace support;

TEST(SortByRanks, AtEveryLength) {
  for (const index_t n : lengths()) {
    check_ascending<void>(random_bits<float>(n));
    if (!keeps_small || n < 8000) check_descending<int>(random_values<short>(n, -300, 300));
  }
}

TEST(SortByRanks, TakesEveryWidth) {
  check_ascending<void>(random_bits<std::int8_t>(8000));
  check_descending<void>(random_bits<half>(8000));
  check_ascending<void>(random_bits<bfloat16>(300));
  check_descending<void>(random_bits<std::uint64_t>(4000));
  check_ascending<void>(random_bits<double>(4000));
}

TEST(SortByRanks, RanksNaNsLastAndZerosEqual) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float kinds[] = {0.0F, -0.0F, std::nanf("1"), -std::nanf("2"), infinity, -infinity, 1e-45F, -1e-45F};
  for (const index_t n : {4, 32, 33, 129, 8000}) {
    std::vector<float> keys;
    for (const int kind : random_values<int>(n, 0, 7)) keys.push_back(kinds[kind]);
    check_ascending<void>(keys);
    check_descending<void>(keys);
  }
}

// Each way to cut segments and to finish tiles has keys that suit it.
TEST(SortByRanks, OnAnyDistribution) {
  const std::vector<index_t> sizes =
      on_gpu ? std::vector<index_t>{3000, 30011, 500009, 2000003} : std::vector<index_t>{3000, 13001};
  for (const index_t n : sizes) {
    for (int kind = 0; kind < distributions; ++kind) {
      SCOPED_TRACE("distribution " + std::to_string(kind));
      check_ascending<void>(distributed<float>(n, kind));
      check_descending<void>(distributed<float>(n, kind));
      check_descending<int>(distributed<short>(n, kind));
      check_descending<void>(distributed<std::uint64_t>(n, kind));
      if (!keeps_small) check_ascending<void>(distributed<double>(n, kind));
    }
  }
}

TEST(SortByRanks, NarrowKeysGoByteByByte) {
  check_ascending<void>(random_bits<std::int8_t>(530000));
  if (!keeps_small) check_descending<int>(random_bits<short>(600000));
  // Zeros and NaNs must keep their bits and their order, while other keys are only counted.
  std::vector<half> halves = random_bits<half>(530000);
  for (std::size_t i = 0; i < halves.size(); i += 97) halves[i] = half(i % 2 == 0 ? 0.0F : -0.0F);
  check_descending<void>(halves);
  if (!keeps_small) check_ascending<void>(halves);
}

TEST(SortByRanks, TakesTuplesOfNumbers) {
  using key = std::tuple<std::int8_t, double, float>;
  const std::vector<float> lasts = distributed<float>(9000, 9);
  std::vector<key> keys;
  for (const float last : lasts)
    keys.emplace_back(keys.size() % 3 - 1, -0.5 * static_cast<double>(keys.size() % 5), last);
  surge::device_vector<key> sorted = keys;
  surge::sort(sorted.begin(), sorted.end());
  std::stable_sort(keys.begin(), keys.end(), [](const key& a, const key& b) {
    const auto head = [](const key& of) { return std::pair(std::get<0>(of), std::get<1>(of)); };
    return head(a) != head(b) ? head(a) < head(b) : ranks_below(std::get<2>(a), std::get<2>(b));
  });
  const auto bits = [](const key& of) {
    return std::tuple(std::get<0>(of), std::get<1>(of), std::bit_cast<unsigned>(std::get<2>(of)));
  };
  const std::vector<key> found = download(sorted);
  for (std::size_t i = 0; i < keys.size(); ++i) ASSERT_EQ(bits(found[i]), bits(keys[i])) << i;
}

#if !SURGE_BACKEND_CPU
struct raise_sample {
  int* keys;
  index_t count;
  int sample_size;

  SURGE_DEVICE void operator()(surge::thread_place place) const {
    const surge::kernel::sample_tile<256> tile{{0, sample_size}, count};
    if (place.thread < sample_size) *tile.place(keys, place.thread) = 100000 + 10 * place.thread;
  }
};

TEST(Sort, SurvivesASampleThatMisleads) {
  const int sample_size = on_gpu ? 1024 : 512;
  const index_t n = index_t{37} * sample_size;  // too many to merge by ranks
  surge::device_vector<int> keys = random_values<int>(n, 0, 1000);
  surge::launch(surge::blocks<1024>(1), raise_sample{keys.data().get(), n, sample_size});
  check_sort<int>(download(keys), by_tens{}, by_tens{});
}
#endif

TEST(Sort, PartlyAndToTheNthElement) {
  std::vector<float> expected = random_values<float>(5000, 0, 100000);
  surge::device_vector<float> head = expected;
  surge::device_vector<float> split = expected;
  surge::partial_sort(head.begin(), head.begin() + 10, head.end());
  surge::nth_element(split.begin(), split.begin() + 2500, split.end());
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(same_bits(download(head.data().get(), 10), {expected.begin(), expected.begin() + 10}));
  const std::vector<float> found = download(split);
  EXPECT_EQ(found[2500], expected[2500]);
  EXPECT_LE(*std::max_element(found.begin(), found.begin() + 2500), found[2500]);
  EXPECT_GE(*std::min_element(found.begin() + 2500, found.end()), found[2500]);
  EXPECT_TRUE(rejects([&] { surge::nth_element(head.begin() + 2, head.begin(), head.end()); },
                      "ends 2 elements before"));
}

TEST(SortByRanks, CarriesValuesOfAnySize) {
  check_ascending<wide<7>>(random_values<short>(6000));
  check_ascending<guarded>(random_values<std::int8_t>(100));
}

TEST(SortByComparator, AtEveryLength) {
  for (const index_t n : lengths()) {
    if (!keeps_small || n < 12000) check_sort<int>(random_values<int>(n, 0, 1000), by_tens{}, by_tens{});
  }
  for (int kind = 0; kind < distributions; ++kind)
    check_sort<int>(distributed<int>(on_gpu ? 700001 : 5000, kind), by_tens{}, by_tens{});
}

TEST(SortByComparator, TakesAnyElementType) {
  for (const index_t n : {500, 4000, on_gpu ? 40000 : 0})
    check_sort<void>(random_values<guarded>(n), surge::less<>{}, std::less<>{});
  check_sort<int>(random_values<wide<100>>(3000), surge::less<>{}, std::less<>{});
}

struct inconsistent {
  SURGE_HOST_DEVICE bool operator()(int a, int b) const { return (a * 31 + b * 17) % 3 == 0; }
};

TEST(SortByComparator, StaysInBoundsWithABrokenComparator) {
  if (SURGE_BACKEND_CPU) GTEST_SKIP() << "the standard library promises nothing here";
  for (const index_t n : {20, 500, 1000, 9000, on_gpu ? 90000 : 0}) {
    surge::device_vector<int> v = random_values<int>(n, 1, 100);
    surge::sort(v.begin(), v.end(), inconsistent{});
    for (const int key : download(v)) ASSERT_TRUE(key >= 1 && key <= 100) << key;
  }
}

#if EMULATED  // the GPU compilers are slow over one more kind of sort
TEST(SortByComparator, GivesOnlyRealPositionsWithABrokenComparator) {
  for (const int n : {20, 500, 1000}) {
    const surge::device_vector<int> keys = random_values<int>(n, 1, 100);
    surge::device_vector<int> positions(n, -1);
    surge::argsort_into(keys, positions, inconsistent{});
    for (const int position : download(positions)) ASSERT_TRUE(position >= 0 && position < n) << position;
  }
}
#endif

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
