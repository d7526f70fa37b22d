#include <algorithm>
#include <complex>
#include <list>

#include <surge/copy.h>
#include <surge/fill.h>
#include <surge/for_each.h>
#include <surge/iterator/transform_iterator.h>
#include <surge/launch.h>
#include <surge/reverse.h>
#include <surge/sequence.h>
#include <surge/transform.h>

#include "support.h"

namespace {

using namespace support;

static_assert(std::random_access_iterator<surge::counting_iterator<int>>);
static_assert(std::random_access_iterator<surge::constant_iterator<int>>);
static_assert(std::random_access_iterator<surge::transform_iterator<square, surge::device_ptr<int>>>);

struct add_one {
  SURGE_HOST_DEVICE void operator()(int& x) const { ++x; }
};

struct first_word {
  SURGE_HOST_DEVICE int& operator()(wide<3>& item) const { return item.words[0]; }
};

struct write_index {
  index_t* out;
  index_t count;
  SURGE_HOST_DEVICE void operator()(surge::thread_place at) const {
    if (at.index() < count) out[at.index()] = at.index();
  }
};

TEST(Map, FillsCountsAndTransforms) {
  for (const index_t n : lengths()) {
    surge::device_vector<int> a(n);
    surge::device_vector<int> b(n);
    surge::device_vector<double> out(n);
    surge::fill(a.begin(), a.end(), 3);
    surge::sequence(b.begin(), b.end(), 5, 2);
    surge::for_each(a.begin(), a.end(), add_one{});
    surge::transform(a.begin(), a.end(), a.begin(), square{});
    EXPECT_EQ(surge::transform(a.begin(), a.end(), b.begin(), out.begin(), surge::minus<int>{}), out.end());
    std::vector<double> expected;
    for (index_t i = 0; i < n; ++i) expected.push_back(static_cast<double>(16 - (5 + 2 * i)));
    EXPECT_TRUE(holds(out, expected));
  }
}

template <class T>
void check_reversals(index_t n, index_t in_offset, index_t out_offset) {
  SCOPED_TRACE(testing::Message() << sizeof(T) << " bytes, offsets " << in_offset << " and " << out_offset);
  std::vector<T> input = random_values<T>(n + 16);
  std::vector<T> expected(n + 16, T(101));
  surge::device_vector<T> in = input;
  surge::device_vector<T> out = expected;
  surge::reverse_copy(in.begin() + in_offset, in.begin() + in_offset + n, out.begin() + out_offset);
  std::reverse_copy(input.begin() + in_offset, input.begin() + in_offset + n, expected.begin() + out_offset);
  EXPECT_TRUE(holds(out, expected));
  surge::reverse(in.begin() + in_offset, in.begin() + out_offset + n);
  std::reverse(input.begin() + in_offset, input.begin() + out_offset + n);
  EXPECT_TRUE(holds(in, input));
}

TEST(Reverse, AtEveryLength) {
  for (const index_t n : lengths()) check_reversals<float>(n, 0, 0);
  check_reversals<wide<3>>(1000, 1, 2);
  check_reversals<wide<100>>(300, 1, 2);
  check_reversals<guarded>(1000, 1, 2);
}

TEST(Reverse, AtEveryAlignment) {
  for (index_t from = 0; from < 16; ++from) {
    for (index_t to = 0; to < 16; to += keeps_small ? 5 : 1) {
      // Only long ranges are staged in shared memory.
      const index_t count = (from + to) % 3 != 0 ? 150 : on_gpu ? 600001 : 17001;
      check_reversals<std::uint8_t>(count, from, to);
      if (from < 8) check_reversals<short>(count, from, to);
      if (from < 4) check_reversals<float>(count, from, to);
      if (from < 2) check_reversals<double>(count, from, to);
    }
  }
}

template <int Words>
void check_records_at(int offset) {
  const int count = offset == 0 ? 300 : on_gpu ? 600001 : 17001;
  const std::vector<int> input = random_values<int>(Words * count + offset);
  surge::device_vector<int> words = input;
  auto* const items = reinterpret_cast<wide<Words>*>(words.data().get() + offset);
  surge::reverse(surge::device, items, items + count);
  std::vector<int> expected = input;
  for (int i = 0; i < Words * count; ++i)
    expected[offset + i] = input[offset + (count - 1 - i / Words) * Words + i % Words];
  EXPECT_TRUE(holds(words, expected));
}

TEST(Reverse, MovesElementsAlignedBelowTheirSize) {
  for (const int offset : {0, 1, 2}) {
    check_records_at<4>(offset);
    check_records_at<6>(offset);
  }
}

TEST(Reverse, MovesStdComplex) {
  surge::device_vector<std::complex<float>> v(3, {1, 2});
  v[0] = std::complex<float>(3, 4);
  surge::reverse(v.begin(), v.end());
  EXPECT_TRUE(holds(v, {{1, 2}, {1, 2}, {3, 4}}));
}

TEST(Map, AcceptsAnOutputThatIsTheInputAndRejectsOtherOverlap) {
  surge::device_vector<int> v = {1, 2, 3, 4};
  surge::reverse_copy(v.begin(), v.end(), v.begin());
  surge::copy(v.begin(), v.end(), v.begin());
  EXPECT_TRUE(rejects([&] { surge::reverse_copy(v.begin(), v.end() - 1, v.begin() + 1); },
                      "reverse_copy: input and output overlap"));
  EXPECT_TRUE(
      rejects([&] { surge::transform(v.begin() + 1, v.end(), v.begin(), square{}); }, "-4 bytes apart"));
  EXPECT_TRUE(rejects([&] { surge::copy(v.begin(), v.end() - 1, v.begin() + 1); }, "copy"));
  EXPECT_TRUE(rejects([&] { surge::fill(v.end(), v.begin(), 0); }, "fill: the range ends 4 elements before"));
  EXPECT_TRUE(holds(v, {4, 3, 2, 1}));
}

TEST(Copy, CrossesMemoriesWithAnyIterators) {
  const std::list<int> list = {1, 2, 3};
  surge::device_vector<int> v(3);
  surge::copy(list.begin(), list.end(), v.rbegin());
  EXPECT_TRUE(holds(v, {3, 2, 1}));

  std::vector<long> squares;
  const auto squared = surge::make_transform_iterator(v.begin(), square{});
  surge::copy(surge::make_reverse_iterator(squared + 3), surge::make_reverse_iterator(squared),
              std::back_inserter(squares));
  EXPECT_EQ(squares, (std::vector<long>{1, 4, 9}));
  EXPECT_EQ(squared[0], 9);

  surge::copy_n(surge::make_counting_iterator(7), 3, v.begin());
  surge::copy_n(surge::make_constant_iterator(0), 1, v.begin());
  int on_host[3] = {};
  EXPECT_EQ(surge::copy(v.begin(), v.end(), on_host), on_host + 3);
  surge::copy(on_host + 1, on_host + 3, on_host);
  EXPECT_EQ(std::vector<int>(on_host, on_host + 3), (std::vector<int>{8, 9, 9}));
}

TEST(Map, WritesThroughATransformThatGivesAReference) {
  surge::device_vector<wide<3>> items(2, wide<3>(1));
  const auto firsts = surge::make_transform_iterator(items.data().get(), first_word{});
  surge::sequence(surge::device, firsts, firsts + 2, 8);
  const auto result = download(items);
  EXPECT_EQ(result[1].words[0], 9);
  EXPECT_EQ(result[1].words[1], 2);
}

TEST(Launch, TellsEachThreadItsPlace) {
  surge::device_vector<index_t> out(1000);
  surge::launch(surge::blocks_for<96>(1000), write_index{out.data().get(), 1000});
  surge::launch(surge::blocks(0), write_index{nullptr, 1});
  const auto result = download(out);
  for (index_t i = 0; i < 1000; ++i) ASSERT_EQ(result[i], i);
}

}  // namespace
