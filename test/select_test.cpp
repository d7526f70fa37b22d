#include <algorithm>
#include <list>
#include <numeric>

#include <surge/remove.h>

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
  check_copy_if<wide<100>>(301, 50);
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

TEST(Select, TakesForwardAndOutputIteratorsOnTheHost) {
  std::list<std::string> words = {"a", "long enough to live on the heap", "a", "b"};
  std::vector<std::string> rest;
  surge::remove_copy(words.begin(), words.end(), std::back_inserter(rest), "a");
  words.erase(surge::remove(words.begin(), words.end(), "a"), words.end());
  EXPECT_EQ(rest, (std::vector<std::string>{"long enough to live on the heap", "b"}));
  EXPECT_TRUE(std::equal(words.begin(), words.end(), rest.begin(), rest.end()));
}

}  // namespace
