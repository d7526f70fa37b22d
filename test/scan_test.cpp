#include <numeric>

#include <surge/iterator/counting_iterator.h>
#include <surge/iterator/transform_iterator.h>
#include <surge/scan.h>

#include "half.h"
#include "support.h"

namespace {

using namespace support;

template <class T, class Op = std::plus<>>
void check_scans(index_t n, Op op = {}, index_t in_offset = 0, index_t out_offset = 0) {
  SCOPED_TRACE(testing::Message() << n << " elements of " << sizeof(T) << " bytes, offsets " << in_offset
                                  << " and " << out_offset);
  const auto exact = [&](const T& a, const T& b) { return static_cast<T>(op(a, b)); };
  std::vector<T> input = random_values<T>(n + in_offset, 0, 5);
  std::vector<T> expected(n + out_offset + 1, T(77));
  surge::device_vector<T> in = input;
  surge::device_vector<T> out = expected;

  EXPECT_EQ(surge::inclusive_scan(in.begin() + in_offset, in.end(), out.begin() + out_offset, op),
            out.end() - 1);
  std::partial_sum(input.begin() + in_offset, input.end(), expected.begin() + out_offset, exact);
  EXPECT_TRUE(holds(out, expected));

  surge::exclusive_scan(in.begin() + in_offset, in.end(), in.begin() + in_offset, T(3), op);
  T running(3);
  for (index_t i = in_offset; i < n + in_offset; ++i)
    input[i] = std::exchange(running, exact(running, input[i]));
  EXPECT_TRUE(holds(in, input));
}

TEST(Scan, SumsAtEveryLength) {
  for (const index_t n : lengths()) check_scans<float>(n);
}

TEST(Scan, KeepsOrderAndNeedsNoIdentity) {
  for (const index_t n : lengths()) check_scans<affine>(n, compose{});
  check_scans<affine>(200003, compose{});  // more than one group of tiles
}

TEST(Scan, TakesAnyElementType) {
  check_scans<guarded>(9001);
  check_scans<wide<3>>(9001);
  check_scans<wide<100>>(1001);
}

TEST(Scan, AtEveryAlignment) {
  for (index_t from = 0; from < 16; ++from) {
    for (index_t to = 0; to < 16; to += keeps_small ? 5 : 1) {
      check_scans<std::uint8_t>(150, std::plus<>{}, from, to);
      if (from < 4 && to < 6) check_scans<float>(4500, std::plus<>{}, from, to);
    }
  }
}

TEST(Scan, AccumulatesWideEnough) {
  std::vector<std::uint64_t> expected(5000);
  std::iota(expected.begin(), expected.end(), 1);
  surge::device_vector<std::uint64_t> out(5000);
  const surge::device_vector<std::uint8_t> bytes(5000, 1);
  surge::inclusive_scan(bytes.begin(), bytes.end(), out.begin());
  EXPECT_TRUE(holds(out, expected));
  const surge::device_vector<bool> flags(5000, true);
  surge::exclusive_scan(flags.begin(), flags.end(), out.begin(), true);
  EXPECT_TRUE(holds(out, expected));

  surge::device_vector<half> halves(5000, half(1.0F));
  surge::inclusive_scan(halves.begin(), halves.end(), halves.begin());
  EXPECT_EQ(static_cast<float>(halves.back().get()), 5000);
}

TEST(Scan, ReadsFancyIteratorsAndWritesBackwards) {
  const auto squares = surge::make_transform_iterator(surge::make_counting_iterator(1), square{});
  surge::device_vector<int> out(1001);
  surge::inclusive_scan(squares, squares + 1001, out.rbegin(), 10, surge::plus<>{});
  std::vector<int> expected;
  for (int n = 1001; n > 0; --n) expected.push_back(10 + n * (n + 1) / 2 * (2 * n + 1) / 3);
  EXPECT_TRUE(holds(out, expected));
}

TEST(Scan, RepeatsItsBitsAndRoundsLittle) {
  const index_t n = keeps_small ? 50000 : 10000000;
  const surge::device_vector<float> tenths(n, 0.1F);
  surge::device_vector<float> out(n);
  surge::inclusive_scan(tenths.begin(), tenths.end(), out.begin());
  const std::vector<float> first = download(out);
  for (index_t i = 0; i < n; i += 997) ASSERT_NEAR(first[i] / static_cast<double>(i + 1), 0.1F, 2e-7) << i;
  for (int run = 0; run < (on_gpu ? 20 : 1); ++run) {
    surge::inclusive_scan(tenths.begin(), tenths.end(), out.begin());
    ASSERT_TRUE(holds(out, first));
  }
}

TEST(Scan, RejectsAShiftedOutput) {
  surge::device_vector<float> v = {1, 2, 3};
  EXPECT_TRUE(
      rejects([&] { surge::inclusive_scan(v.begin(), v.end() - 1, v.begin() + 1); }, "inclusive_scan"));
  EXPECT_TRUE(holds(v, {1, 2, 3}));
}

}  // namespace
