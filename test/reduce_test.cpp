#include <cmath>
#include <limits>
#include <list>
#include <numeric>
#include <string>

#include <surge/iterator/counting_iterator.h>
#include <surge/reduce.h>
#include <surge/transform_reduce.h>

#include "half.h"
#include "support.h"

namespace {

using namespace support;

template <class T, class Init, class Op = std::plus<>>
void check_reduce(index_t n, Init init, Op op = {}, index_t offset = 0) {
  const std::vector<T> input = random_values<T>(n + offset, 0, 5);
  const surge::device_vector<T> v = input;
  const Init actual = surge::reduce(v.begin() + offset, v.end(), init, op);
  EXPECT_TRUE(same_bits<Init>({actual}, {std::accumulate(input.begin() + offset, input.end(), init, op)}))
      << n << " elements of " << sizeof(T) << " bytes from " << offset;
}

TEST(Reduce, SumsAtEveryLength) {
  for (const index_t n : lengths()) {
    check_reduce<float>(n, 7.0F);
    check_reduce<std::uint8_t>(n, std::int64_t{7});
  }
}

TEST(Reduce, KeepsOrderAndNeedsNoIdentity) {
  for (const index_t n : lengths()) check_reduce<affine>(n, affine(9), compose{}, n % 2);
}

TEST(Reduce, TakesAnyElementType) {
  for (const index_t n : {0, 5, 9001}) {
    check_reduce<guarded>(n, guarded(1));
    check_reduce<wide<40>>(n, wide<40>(1));
  }
}

TEST(Reduce, GivesTheSameBitsAtEveryAlignment) {
  std::vector<float> input = random_values<float>(20000);
  for (float& x : input) x = 1 / (x + 1);
  surge::device_vector<float> v(20016);
  std::vector<float> sums;
  for (index_t offset = 0; offset < 16; ++offset) {
    surge::copy(input.begin(), input.end(), v.begin() + offset);
    sums.push_back(surge::reduce(v.begin() + offset, v.begin() + offset + 20000));
    check_reduce<std::uint8_t>(300, std::int64_t{0}, std::plus<>{}, offset);
  }
  EXPECT_TRUE(same_bits(sums, std::vector<float>(16, sums[0])));
  EXPECT_NEAR(sums[0], std::accumulate(input.begin(), input.end(), 0.0), 1e-3);
}

TEST(Reduce, AccumulatesWideEnough) {
  const surge::device_vector<std::int64_t> large(4, std::int64_t{1} << 40);
  EXPECT_EQ(surge::reduce(large.begin(), large.end(), 0), std::int64_t{1} << 42);

  const surge::device_vector<half> ones(5000, half(1.0F));
  EXPECT_EQ(static_cast<float>(surge::reduce(ones.begin(), ones.end(), half(0.0F), surge::plus<half>{})),
            5000);

  const surge::device_vector<std::uint8_t> bytes(260, 1);
  surge::device_vector<std::int64_t> out(1);
  surge::reduce_into(surge::hip::par_nosync, bytes.begin(), bytes.end(), out.begin());
  EXPECT_EQ(out[0], 260);
}

TEST(Reduce, RoundingErrorStaysSmall) {
  const index_t n = keeps_small ? 1 << 19 : 1 << 27;
  const auto tenths = surge::make_constant_iterator(0.1F);
  EXPECT_NEAR(surge::reduce(tenths, tenths + n) / static_cast<double>(n), 0.1F, 2e-7);
}

TEST(Reduce, ExtremesGiveNaNAndTheFirstOfEquals) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  surge::device_vector<float> v(9000, 1.0F);
  v[4100] = -0.0F;
  v[4101] = v[8200] = 0.0F;
  EXPECT_TRUE(std::signbit(surge::reduce(v.begin(), v.end(), infinity, surge::minimum<float>{})));
  v[8999] = std::nanf("");
  EXPECT_TRUE(std::isnan(surge::reduce(v.begin(), v.end(), infinity, surge::minimum<>{})));
  EXPECT_TRUE(std::isnan(surge::reduce(v.end() - 1, v.end(), 0, surge::maximum<>{})));
}

TEST(Reduce, Transforms) {
  const auto from_one = surge::make_counting_iterator<std::int64_t>(1);
  EXPECT_EQ(surge::transform_reduce(from_one, from_one + 10000, square{}, 0, surge::plus<>{}),
            10000LL * 10001 * 20001 / 6);
  const surge::device_vector<float> v = {0.5F, 1.5F};
  EXPECT_EQ(surge::transform_reduce(v.begin(), v.end(), square{}, v[0], surge::plus<>{}), 3.0F);
}

TEST(Reduce, RunsOnHostContainers) {
  const std::list<std::string> words = {"b", "c"};
  EXPECT_EQ(surge::reduce(words.begin(), words.end(), std::string("a")), "abc");
  const int numbers[] = {1, 2, 3};
  EXPECT_EQ(surge::reduce(surge::host, numbers, numbers + 3), 6);
}

}  // namespace
