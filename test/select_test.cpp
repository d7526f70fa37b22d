#include <algorithm>
#include <list>
#include <numeric>

#include <surge/compress.h>
#include <surge/equal.h>
#include <surge/find.h>
#include <surge/logical.h>
#include <surge/partition.h>
#include <surge/remove.h>
#include <surge/unique.h>

#include "support.h"

namespace {

using namespace support;

struct below {
  int limit;

  template <class T>
  SURGE_HOST_DEVICE bool operator()(const T& x) const {
    return x < T(limit);
  }
};

// Copies to a place of its own, and then in place.
template <class T>
void check_copy_if(index_t n, int limit, index_t offset = 0) {
  SCOPED_TRACE(testing::Message() << n << " elements below " << limit << " at offset " << offset);
  const std::vector<T> input = random_values<T>(n + offset, 0, 99);
  std::vector<T> expected(n + 2, T(100));
  surge::device_vector<T> in = input;
  surge::device_vector<T> out = expected;
  const auto kept = std::copy_if(input.begin() + offset, input.end(), expected.begin() + 1, below{limit}) -
                    expected.begin() - 1;
  EXPECT_EQ(surge::copy_if(in.begin() + offset, in.end(), out.begin() + 1, below{limit}),
            out.begin() + 1 + kept);
  EXPECT_TRUE(holds(out, expected));

  surge::copy_if(in.begin() + offset, in.end(), in.begin() + offset, below{limit});
  EXPECT_TRUE(same_bits(download(in.data().get() + offset, kept),
                        std::vector<T>(expected.begin() + 1, expected.begin() + 1 + kept)));
}

TEST(CopyIf, AtEveryLengthAndDensity) {
  for (const index_t n : lengths()) check_copy_if<int>(n, 50);
  for (const int limit : {0, 1, 99, 100}) check_copy_if<int>(9001, limit, limit % 4);
  check_copy_if<int>(70001, 30);
}

TEST(CopyIf, TakesAnyElementTypeAndAlignment) {
  for (index_t offset = 0; offset < 16; offset += 3) check_copy_if<std::uint8_t>(4200 + offset, 50, offset);
  check_copy_if<guarded>(5001, 50);
  check_copy_if<wide<100>>(30001, 50);  // so many tiles that they need the tree's upper levels
}

TEST(CopyIf, FollowsAStencilAcrossWaves) {
  std::vector<std::uint8_t> marks(128, 1);
  std::fill(marks.begin() + 32, marks.begin() + 64, marks[127] = 0);
  const surge::device_vector<std::uint8_t> stencil = marks;
  surge::device_vector<int> out(33);
  const surge::counting_iterator<int> places(0);
  EXPECT_EQ(surge::copy_if(places, places + 128, stencil.begin(), out.begin(), below{1}), out.end());
  std::vector<int> expected(33, 127);
  std::iota(expected.begin(), expected.end() - 1, 32);
  EXPECT_TRUE(holds(out, expected));
}

TEST(CopyIf, RejectsAnOutputInsideTheInput) {
  surge::device_vector<int> v = {1, 2, 3, 4, 0, 0};
  EXPECT_TRUE(rejects([&] { surge::copy_if(v.begin(), v.end(), v.begin() + 1, below{3}); }, "copy_if"));
  EXPECT_TRUE(holds(v, {1, 2, 3, 4, 0, 0}));
  // A short output may lie just before the input.
  surge::copy_if(v.begin() + 2, v.end(), v.begin(), below{3});
  EXPECT_TRUE(holds(v, {0, 0, 3, 4, 0, 0}));
}

TEST(Unique, KeepsTheFirstOfEachRun) {
  for (const index_t n : lengths()) {
    SCOPED_TRACE(n);
    std::vector<int> expected = random_values<int>(n, 0, n % 2 == 0 ? 1000 : 1);
    surge::device_vector<int> v = expected;
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    EXPECT_EQ(surge::unique_count(v.begin(), v.end()), std::ssize(expected));
    v.resize(surge::unique(v.begin(), v.end()) - v.begin());
    EXPECT_TRUE(holds(v, expected));
  }
  const surge::device_vector<int> same(9001, 7);
  surge::device_vector<int> one(1);
  EXPECT_EQ(surge::unique_copy(same.begin(), same.end(), one.begin()), one.end());
  EXPECT_TRUE(holds(one, {7}));
}

TEST(Partition, KeepsTheOrderOfBothParts) {
  for (const index_t n : lengths()) {
    SCOPED_TRACE(n);
    const below test{n % 3 == 0 ? 101 : n % 3 == 1 ? 40 : 0};
    std::vector<int> expected = random_values<int>(n);
    surge::device_vector<int> v = expected;
    surge::device_vector<int> parts(n);
    EXPECT_EQ(surge::is_partitioned(v.begin(), v.end(), test),
              std::is_partitioned(expected.begin(), expected.end(), test));
    const auto passing = std::stable_partition(expected.begin(), expected.end(), test) - expected.begin();
    EXPECT_EQ(surge::partition_copy(v.begin(), v.end(), parts.begin(), parts.begin() + passing, test),
              std::pair(parts.begin() + passing, parts.end()));
    EXPECT_TRUE(holds(parts, expected));
    EXPECT_EQ(surge::stable_partition(v.begin(), v.end(), test), v.begin() + passing);
    EXPECT_TRUE(holds(v, expected));
    EXPECT_TRUE(surge::is_partitioned(v.begin(), v.end(), test));
    EXPECT_EQ(surge::partition_point(v.begin(), v.end(), test), v.begin() + passing);
  }
}

TEST(Partition, MovesBytesAtAnyAlignment) {
  for (index_t shift = 0; shift < 16; shift += 5) {
    std::vector<std::uint8_t> expected = random_values<std::uint8_t>(20000 + 3 * shift);
    surge::device_vector<std::uint8_t> v = expected;
    std::stable_partition(expected.begin() + shift, expected.end(), below{30});
    surge::stable_partition(v.begin() + shift, v.end(), below{30});
    EXPECT_TRUE(holds(v, expected)) << shift;
  }
}

TEST(Compress, AgreesWithFindAllAndALoop) {
  std::vector<index_t> all = lengths();
  all.push_back(keeps_small ? 300007 : 20000003);  // tiles of the largest size
  for (const index_t n : all) {
    SCOPED_TRACE(n);
    const std::vector<int> input = random_values<int>(n);
    const std::vector<std::uint8_t> marks = random_values<std::uint8_t>(n, 0, n % 2 == 0 ? 200 : 1);
    std::vector<int> elements;
    std::vector<index_t> indices;
    for (index_t i = 0; i < n; ++i) {
      if (marks[i] == 0) continue;
      elements.push_back(input[i]);
      indices.push_back(i);
    }
    const surge::device_vector<int> x = input;
    const surge::device_vector<std::uint8_t> mask = marks;
    EXPECT_TRUE(holds(surge::compress(x, mask), elements));
    EXPECT_TRUE(holds(surge::find_all(mask), indices));
  }
}

TEST(Find, GivesTheFirstMatchWhereverItLies) {
  std::vector<index_t> all = lengths();
  all.push_back(keeps_small ? 150001 : 20000003);  // several tiles a block
  for (const index_t n : all) {
    surge::device_vector<int> v(n, 5);
    EXPECT_EQ(surge::find_if(v.begin(), v.end(), below{5}), v.end()) << n;
    for (index_t at = n - 1; at >= 0; at = at * 2 / 5 - 1) {
      v[at] = 4;
      ASSERT_EQ(surge::find_if(v.begin(), v.end(), below{5}) - v.begin(), at) << n;
    }
  }
}

struct counted_zero {
  int* tested;

  SURGE_HOST_DEVICE bool operator()(int i) const {
    if (i % 1000 == 0) tested[i / 1000] = 1;
    return i == 0;
  }
};

TEST(Find, StopsEarly) {
  // Only hardware and the forward schedule are sure to start with the first block.
  const char* const schedule = std::getenv("EMULATOR_SCHEDULE");
  if (schedule != nullptr && std::string(schedule) != "forward") GTEST_SKIP();
  constexpr int n = 1 << 30;
  surge::device_vector<int> tested(n / 1000 + 1);
  const surge::counting_iterator<int> places(0);
  EXPECT_TRUE(surge::any_of(places, places + n, counted_zero{tested.data().get()}));
  const std::vector<int> marks = download(tested);
  EXPECT_LT(std::accumulate(marks.begin(), marks.end(), 0), n / 1000 / 10);
}

TEST(Select, GoesPast32BitsAndRepeatsInPlace) {
  if (!on_gpu) GTEST_SKIP();
  constexpr index_t n = (index_t{1} << 32) + 77;
  surge::device_vector<std::uint8_t> v(n);
  v[5] = 9;
  v[n - 2] = 1;
  EXPECT_TRUE(holds(surge::find_all(v), {5, n - 2}));
  EXPECT_EQ(surge::copy_if(v.begin(), v.end(), v.begin(), below{9}), v.end() - 1);
  EXPECT_EQ(surge::find(v.begin(), v.end(), 1), v.end() - 3);
  for (int run = 0; run < 2; ++run) check_copy_if<int>((1 << 24) + run, 67);
}

// The rest goes through the other overloads, to the same kernels. Two quick backends are enough for that.
#if SURGE_BACKEND_CPU || (EMULATED && SURGE_WAVE_SIZE == 32)

struct same_tens {
  SURGE_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

struct takes_numbers {
  int kept;
  int number;

  SURGE_HOST_DEVICE takes_numbers& operator=(int value) {
    number = value;
    return *this;
  }
};

TEST(CopyIf, UsesTheOutputsOwnAssignment) {
  const surge::device_vector<int> in = {1, 7, 2, 0, 9};
  surge::device_vector<takes_numbers> out(3, takes_numbers{5, -1});
  surge::copy_if(in.begin(), in.end(), out.begin(), below{3});
  EXPECT_TRUE(holds(out, {{5, 1}, {5, 2}, {5, 0}}));
}

TEST(Unique, CarriesValuesAlong) {
  const std::vector<int> input = random_values<int>(9001, 0, 29);
  std::vector<int> expected_keys;
  std::vector<double> expected_values;
  std::vector<double> places(input.size());
  std::iota(places.begin(), places.end(), 0);
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (i > 0 && input[i - 1] / 10 == input[i] / 10) continue;
    expected_keys.push_back(input[i]);
    expected_values.push_back(places[i]);
  }
  surge::device_vector<int> keys = input;
  surge::device_vector<double> values = places;
  surge::device_vector<int> keys_out(expected_keys.size());
  surge::device_vector<double> values_out(expected_keys.size());
  EXPECT_EQ(surge::unique_by_key_copy(keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                                      values_out.begin(), same_tens{}),
            std::pair(keys_out.end(), values_out.end()));
  EXPECT_TRUE(holds(keys_out, expected_keys));
  EXPECT_TRUE(holds(values_out, expected_values));
  values.resize(surge::unique_by_key(keys.begin(), keys.end(), values.begin(), same_tens{}).second -
                values.begin());
  EXPECT_TRUE(holds(values, expected_values));

  surge::device_vector<int> count(1);
  surge::unique_by_key_copy_into(keys_out.begin(), keys_out.end(), values.begin(), keys.begin(),
                                 values_out.begin(), count, same_tens{});
  EXPECT_EQ(count[0], std::ssize(expected_keys));
  surge::unique_copy_into(keys.begin(), keys.begin() + 1, keys.begin(), count);
  EXPECT_EQ(count[0], 1);
}

TEST(Remove, ByValueAndByStencil) {
  surge::device_vector<int> v = {3, 1, 3, 2, 5, 3};
  surge::device_vector<int> out(3);
  EXPECT_EQ(surge::remove_copy(v.begin(), v.end(), out.begin(), 3), out.end());
  EXPECT_TRUE(holds(out, {1, 2, 5}));
  v.erase(surge::remove(v.begin(), v.end(), v[0]), v.end());
  EXPECT_TRUE(holds(v, {1, 2, 5}));
  EXPECT_EQ(surge::remove_copy_if(v.begin(), v.end(), out.begin(), v.begin(), below{2}), v.end() - 1);
  EXPECT_EQ(surge::remove_if(out.begin(), out.end(), v.begin(), below{3}), out.end() - 1);
  EXPECT_TRUE(holds(out, {2, 5, 5}));
}

TEST(CopyIf, LeavesItsCountOnTheDevice) {
  surge::device_vector<int> v = {5, 1, 7, 2};
  surge::device_vector<short> count(2, -1);
  surge::copy_if_into(surge::hip::par_nosync, v.begin(), v.end(), v.begin(), count.begin(), below{3});
  EXPECT_TRUE(holds(v, {1, 2, 7, 2}));
  EXPECT_TRUE(holds(count, {2, -1}));
  surge::remove_copy_if_into(v.begin(), v.begin(), v.begin(), count.begin() + 1, below{3});
  EXPECT_TRUE(holds(count, {2, 0}));
  surge::device_vector<int> many(40000);
  EXPECT_TRUE(
      rejects([&] { surge::copy_if_into(many.begin(), many.end(), v.begin(), count.begin(), below{3}); },
              "up to 40000 do not fit"));
}

TEST(Partition, FollowsAStencil) {
  surge::device_vector<int> stencil = {9, 0, 9, 0, 0};
  surge::device_vector<int> v = {1, 2, 3, 4, 5};
  surge::device_vector<int> out(6);
  EXPECT_EQ(surge::partition(v.begin(), v.end(), stencil.begin(), below{5}), v.begin() + 3);
  EXPECT_TRUE(holds(v, {2, 4, 5, 1, 3}));
  surge::partition_copy_into(v.begin(), v.end(), stencil.begin(), out.begin(), out.begin() + 3,
                             out.begin() + 5, below{5});
  EXPECT_TRUE(holds(out, {4, 1, 3, 2, 5, 3}));
}

TEST(Compress, ReadsViewsInRowMajorOrderAndWritesWhatFits) {
  const surge::device_vector<int> values = {0, 1, 2, 3, 4, 5};
  const surge::device_vector<std::uint8_t> marks = {1, 1, 0, 0, 1, 1};
  const auto x = surge::view<const int>(values.data(), {2, 3}).permute({1, 0}).reshape({3, 2});
  const surge::view<const std::uint8_t, 2> mask(marks.data(), {3, 2});
  surge::device_vector<int> out(6, -1);
  surge::device_vector<index_t> count(1);
  surge::compress_into(x, mask, surge::view<int, 1>(out.data(), {3}, {2}), count);
  EXPECT_TRUE(holds(out, {0, -1, 3, -1, 2, -1}));
  EXPECT_EQ(count[0], 4);

  surge::device_vector<index_t> indices(4);
  surge::find_all_into(mask.permute({1, 0}), indices, count.begin());
  EXPECT_TRUE(holds(indices, {0, 2, 3, 5}));

  EXPECT_TRUE(rejects([&] { surge::compress_into(x, mask.permute({1, 0}), out, count); },
                      "(3, 2) and the mask (2, 3)"));
  EXPECT_TRUE(rejects([&] { surge::compress_into(x, mask, out, indices); }, "one element"));
  EXPECT_TRUE(rejects([&] { surge::find_all_into(mask, indices, indices.begin() + 3); }, "overlap"));
  const surge::view<const int, 2> own(out.data(), {3, 2});
  EXPECT_TRUE(rejects([&] { surge::compress_into(own, mask, out, count); }, "overlap"));
}

TEST(Find, AnswersEveryKindOfQuestion) {
  surge::device_vector<int> a = {4, 2, 7, 2, 0, 9};
  surge::device_vector<int> b = {4, 2, 8};
  EXPECT_EQ(surge::find(a.begin(), a.end(), 2), a.begin() + 1);
  EXPECT_EQ(surge::find_if_not(a.begin(), a.end(), below{5}), a.begin() + 2);
  EXPECT_TRUE(surge::all_of(a.begin(), a.end(), below{10}));
  EXPECT_FALSE(surge::all_of(a.begin(), a.end(), below{9}));
  EXPECT_FALSE(surge::any_of(a.begin(), a.begin(), below{10}));
  EXPECT_TRUE(surge::none_of(a.begin(), a.end(), below{0}));
  EXPECT_FALSE(surge::none_of(a.begin(), a.end(), below{1}));
  EXPECT_EQ(surge::mismatch(b.begin(), b.end(), a.begin()), std::pair(b.begin() + 2, a.begin() + 2));
  EXPECT_EQ(surge::mismatch(a.begin(), a.end(), b.begin(), b.begin() + 1).first, a.begin() + 1);
  EXPECT_TRUE(surge::equal(b.begin(), b.end() - 1, a.begin()));
  EXPECT_FALSE(surge::equal(b.begin(), b.end(), a.begin()));

  const auto columns = surge::view<int, 2>(a.data(), {2, 3}).permute({1, 0});
  EXPECT_EQ(surge::find_first(columns, below{1}), 3);
  EXPECT_EQ(surge::find_first(columns, below{0}), std::nullopt);
  surge::find_first_into(columns, b.begin(), below{1});
  surge::find_first_into(columns, b.begin() + 1, below{0});
  EXPECT_TRUE(holds(b, {3, 6, 8}));
}

TEST(Select, TakesForwardAndOutputIteratorsOnTheHost) {
  std::list<std::string> words = {"a", "long enough to live on the heap", "a", "b"};
  std::vector<std::string> rest;
  surge::remove_copy(words.begin(), words.end(), std::back_inserter(rest), "a");
  words.erase(surge::remove(words.begin(), words.end(), "a"), words.end());
  EXPECT_EQ(rest, (std::vector<std::string>{"long enough to live on the heap", "b"}));
  EXPECT_TRUE(std::equal(words.begin(), words.end(), rest.begin(), rest.end()));

  words = {"b", "b", rest[0], rest[0], "c"};
  EXPECT_EQ(surge::unique_count(words.begin(), words.end()), 3);
  words.erase(surge::unique(words.begin(), words.end()), words.end());
  const auto is_short = [](const std::string& word) { return word.size() == 1; };
  EXPECT_EQ(*surge::partition(words.begin(), words.end(), is_short), rest[0]);
  EXPECT_EQ(words, (std::list<std::string>{"b", "c", rest[0]}));
  EXPECT_EQ(surge::find(words.begin(), words.end(), "c"), std::next(words.begin()));
}

#endif

}  // namespace
