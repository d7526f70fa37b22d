// Inputs that other libraries have got wrong, and repetition under load that would expose races.
#include <surge/device_array.h>
#include <surge/extrema.h>
#include <surge/iterator/zip_iterator.h>
#include <surge/philox.h>
#include <surge/reduce.h>
#include <surge/remove.h>
#include <surge/scan.h>
#include <surge/sequence.h>
#include <surge/statistics.h>

#include "sort_support.h"
#include "streams.h"

namespace {

using namespace support;

// Keeps another stream busy, a little more at each call.
class background_load {
 public:
#if SURGE_BACKEND_CPU
  void add() {}
#else
  void add() { surge::inclusive_scan(other_.nosync(), data_.begin(), data_.end(), data_.begin()); }

 private:
  stream other_;
  surge::device_vector<double> data_{other_.nosync(), on_gpu ? 1U << 24 : 100U};
#endif
};

TEST(Pitfalls, NaNsWithTheSignBitSortLast) {
  for (const index_t n : {32, 33, 129, keeps_small ? 9000 : 1000000}) {
    std::vector<float> keys(n);
    std::iota(keys.begin(), keys.end(), 0.0F);
    std::fill_n(keys.begin(), 6, -std::nanf(""));
    surge::device_vector<float> v = keys;
    surge::sort(v.begin(), v.end());
    std::rotate(keys.begin(), keys.begin() + 6, keys.end());
    EXPECT_TRUE(holds(v, keys));
  }
}

TEST(Pitfalls, ZerosOfBothSignsKeepTheirOrderAndBits) {
  const std::vector<float> zeros = {0.0F, -0.0F, 0.0F, -0.0F};
  surge::device_vector<float> keys = zeros;
  surge::device_vector<int> values = {0, 1, 2, 3};
  surge::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  EXPECT_TRUE(holds(keys, zeros));
  EXPECT_TRUE(holds(values, {0, 1, 2, 3}));
}

TEST(Pitfalls, ASingleNaNIsBothExtremes) {
  const surge::device_vector<float> v(1, std::nanf(""));
  EXPECT_TRUE(std::isnan(surge::find_min(v).value));
  EXPECT_TRUE(std::isnan(surge::find_max(v).value));
}

using scored = surge::tuple<int, int>;

struct larger_or_left {
  SURGE_HOST_DEVICE scored operator()(const scored& a, const scored& b) const {
    return surge::get<0>(b) > surge::get<0>(a) ? b : a;
  }
};

TEST(Pitfalls, AnOperatorThatKeepsTheLeftFindsTheFirst) {
  surge::device_vector<int> v(1000000);
  v[1] = v[163840] = 1;
  const auto pairs = surge::make_zip_iterator(v.begin(), surge::make_counting_iterator(0));
  EXPECT_EQ(surge::get<1>(surge::reduce(pairs, pairs + 1000000, scored(-1, -1), larger_or_left{})), 1);
}

TEST(Pitfalls, ScansRepeatTheirBitsUnderLoad) {
  const surge::device_vector<double> tenths(250000, 0.1);
  surge::device_vector<double> out(tenths.size());
  background_load load;
  for (const bool by_key : {false, true}) {
    std::vector<double> first;
    for (int run = 0; run < (on_gpu ? 100 : 2); ++run) {
      load.add();
      if (by_key) {
        surge::inclusive_scan_by_key(tenths.begin(), tenths.end(), tenths.begin(), out.begin());
      } else {
        surge::inclusive_scan(tenths.begin(), tenths.end(), out.begin());
      }
      if (run == 0) first = download(out);
      ASSERT_TRUE(holds(out, first));
    }
    EXPECT_NEAR(first.back(), 25000, 1e-8);
  }
}

TEST(Pitfalls, CountsOfFlagsRepeatWithoutARace) {
  constexpr std::int64_t n = 524288;
  const surge::device_vector<bool> flags(n, true);
  surge::device_vector<std::int64_t> counts(n);
  for (std::int64_t run = 0; run < (on_gpu ? 10000 : 1); ++run) {
    surge::inclusive_scan(surge::hip::par_nosync, flags.begin(), flags.end(), counts.begin(), run,
                          surge::plus<>{});
    ASSERT_EQ(surge::reduce(counts.begin(), counts.end()), n * (n + 1) / 2 + n * run);
  }
}

// The input changes, so a partial sum left by the run before would show.
TEST(Pitfalls, SumsAlongALongAxisRepeatWithoutARace) {
  surge::device_array<float, 3> a({50000, 2, 16}, 1.0F);
  surge::device_vector<float> sums(32);
  for (int run = 0; run < (on_gpu ? 10000 : 1); ++run) {
    const auto term = static_cast<float>(run % 7 + 1);
    if (run > 0) surge::fill(surge::hip::par_nosync, a.begin(), a.end(), term);
    surge::sum_into(a, surge::view<float, 2>(sums.data(), {2, 16}), surge::axis(0));
    ASSERT_TRUE(holds(sums, std::vector<float>(32, 50000 * term)));
  }
}

struct is_multiple_of_three {
  SURGE_HOST_DEVICE bool operator()(int x) const { return x % 3 == 0; }
};

TEST(Pitfalls, RemovesInPlaceUnderLoad) {
  const int n = on_gpu ? 1 << 24 : 1 << 15;
  std::vector<int> expected;
  for (int i = 0; i < n; ++i) {
    if (i % 3 != 0) expected.push_back(i);
  }
  surge::device_vector<int> v(n);
  background_load load;
  for (int run = 0; run < (on_gpu ? 20 : 1); ++run) {
    surge::sequence(v.begin(), v.end());
    for (int more = 0; more < 4; ++more) load.add();
    const auto kept = surge::remove_if(v.begin(), v.end(), is_multiple_of_three{}) - v.begin();
    ASSERT_TRUE(same_bits(download(v.data().get(), kept), expected));
  }
}

TEST(Pitfalls, NormalNumbersAreFinite) {
  surge::device_vector<float> v(on_gpu ? 1 << 26 : 1 << 14);
  surge::philox generator(1);
  surge::fill_normal(v, generator);
  EXPECT_GT(surge::find_min(v).value, -7);
  EXPECT_LT(surge::find_max(v).value, 7);
}

}  // namespace
