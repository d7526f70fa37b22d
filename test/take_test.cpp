// take, take_along_axis, find_first along an axis, bincount and histogram, against plain loops.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <surge/device_array.h>
#include <surge/find.h>
#include <surge/histogram.h>
#include <surge/take.h>
#include <surge/unique.h>

#include "support.h"

namespace {

using namespace support;

// A 5 x 7 x 12 view whose element (i, j, k) is known, in another order in memory.
struct block {
  static int at(index_t i, index_t j, index_t k) { return static_cast<int>((4 - i) * 12 + j * 60 + k); }

  surge::device_vector<int> memory;
  surge::view<int, 3> x;

  block() {
    std::vector<int> numbers(420);
    std::iota(numbers.begin(), numbers.end(), 0);
    memory = numbers;
    x = surge::view<int, 3>(memory.data(), {7, 5, 12}).permute({1, 0, 2}).flip(0);
  }
};

// The row-major results of element(position).
std::vector<int> tabulated(const surge::dims<3>& shape, auto element) {
  std::vector<int> results;
  for (index_t n = 0; n < shape[0] * shape[1] * shape[2]; ++n)
    results.push_back(
        element(surge::dims<3>(n / shape[2] / shape[1], n / shape[2] % shape[1], n % shape[2])));
  return results;
}

TEST(Take, PutsTheIndicesAxesInPlaceOfAnyAxis) {
  const block source;
  const std::vector<int> picks = {4, 0, -1, 2, 2, -5};
  const surge::device_vector<int> memory = picks;
  const surge::view<const int, 2> indices(memory.data(), {2, 3});
  for (int d = 0; d < 3; ++d) {
    const auto taken = surge::take(source.x, indices, surge::axis(d));
    EXPECT_TRUE(taken.extent(d) == 2 && taken.extent(d + 1) == 3);
    auto shape = source.x.shape();
    const index_t extent = std::exchange(shape[d], 6);
    EXPECT_TRUE(same_bits(download(taken), tabulated(shape, [&](auto at) {
                            at[d] = (picks[at[d]] + extent) % extent;
                            return block::at(at[0], at[1], at[2]);
                          })));
  }
}

TEST(Take, AlongAnAxisBroadcastsTheOthers) {
  const block source;
  const auto picks = random_values<int>(9 * 12, 0, 6);
  const surge::device_vector<int> memory = picks;
  const surge::view<const int, 3> indices(memory.data(), {1, 9, 12});
  const auto taken = surge::take_along_axis(source.x, indices, surge::axis(1));
  EXPECT_TRUE(same_bits(download(taken), tabulated({5, 9, 12}, [&](auto at) {
                          return block::at(at[0], picks[at[1] * 12 + at[2]], at[2]);
                        })));
  EXPECT_TRUE(rejects([&] { surge::take_along_axis(source.x, indices, surge::axis(2)); }, "do not match"));
}

TEST(Take, FromALazyViewAndRejectsBadIndices) {
  const auto x = random_values<int>(1000);
  auto picks = random_values<index_t>(5003, 0, 999);
  const surge::device_vector<int> data = x;
  surge::device_vector<index_t> indices = picks;
  surge::device_vector<int> out(picks.size());
  const auto squares = surge::map(surge::multiplies<int>{}, data, data);
  surge::take_into(squares, indices, out);
  std::vector<int> expected;
  expected.reserve(picks.size());
  for (const index_t i : picks) expected.push_back(x[i] * x[i]);
  EXPECT_TRUE(holds(out, expected));

  for (const index_t bad : {index_t{1000}, index_t{-1001}, std::numeric_limits<index_t>::min()}) {
    indices[4321] = bad;
    EXPECT_THROW(surge::take_into(squares, indices, out), std::out_of_range);
    EXPECT_TRUE(rejects([&] { surge::take_into(squares, indices, out); },
                        ("index " + std::to_string(bad) + " is outside axis 0 of 1000").c_str()));
    if (!SURGE_BACKEND_CPU) surge::take_into(surge::hip::par_nosync, squares, indices, out);
  }
  EXPECT_TRUE(rejects([&] { surge::take_into(squares.slice(0, 0, 0), indices, out); }, "no elements"));
  out.resize(5);
  EXPECT_TRUE(rejects([&] { surge::take_into(squares, indices, out); }, "shape"));
}

struct is_zero {
  SURGE_HOST_DEVICE bool operator()(int x) const { return x == 0; }
};

TEST(FindFirst, AlongAnAxisGivesTheLengthForNoMatch) {
  for (const index_t columns : {0, 5, 300, 20011}) {
    const index_t rows = columns > 1000 ? 3 : 70;
    const auto x = random_values<int>(rows * columns, 0, static_cast<int>(columns));
    const surge::device_vector<int> data = x;
    for (int d = 0; d < 2; ++d) {
      std::vector<index_t> expected(d == 0 ? columns : rows, d == 0 ? rows : columns);
      for (index_t n = rows * columns - 1; n >= 0; --n) {
        if (x[n] == 0) expected[d == 0 ? n % columns : n / columns] = d == 0 ? n / columns : n % columns;
      }
      const surge::view<const int, 2> matrix(data.data(), {rows, columns});
      EXPECT_TRUE(same_bits(download(surge::find_first(matrix, surge::axis(d), is_zero{})), expected));
    }
  }
}

const index_t samples = keeps_small ? 20011 : 3000017;

TEST(Bincount, CountsFewAndManyBins) {
  for (const int bins : {1, 16, 700, 11999, 50000}) {
    auto x = random_values<int>(samples, 0, bins - 1);
    std::fill(x.begin() + 100, x.begin() + samples / 3, bins / 2);
    const surge::device_vector<int> data = x;
    const index_t step = bins % 2 + 1;
    std::vector<index_t> expected(20);
    for (index_t i = 1; i < samples; i += step) {
      expected.resize(std::max<std::size_t>(expected.size(), x[i] + 1));
      ++expected[x[i]];
    }
    const auto values = surge::view<const int, 1>(data.data(), samples).slice(0, 1, samples, step);
    EXPECT_TRUE(same_bits(download(surge::bincount(values, 20)), expected)) << bins << " bins";
  }
}

TEST(Bincount, RejectsValuesOutsideTheBins) {
  const surge::device_vector<int> data = {1, 3, -2, 1};
  const surge::view<const int, 1> all(data.data(), 4);
  surge::device_vector<index_t> counts(3, 9);
  EXPECT_TRUE(rejects([&] { surge::bincount(all); }, "-2 is negative"));
  EXPECT_TRUE(rejects([&] { surge::bincount_into(all.slice(0, 0, 2), counts); }, "3 is outside 3 bins"));
  EXPECT_THROW(surge::bincount_into(all, counts), std::out_of_range);
  EXPECT_TRUE(holds(counts, {0, 2, 0}));
  EXPECT_TRUE(surge::bincount(all.slice(0, 0, 0)).empty());
}

std::vector<index_t> counted_between(const std::vector<float>& x, const std::vector<float>& edges) {
  std::vector<index_t> counts(edges.size() - 1);
  for (const float element : x) {
    if (element >= edges.front() && element <= edges.back())
      ++counts[std::upper_bound(edges.begin(), edges.end() - 1, element) - edges.begin() - 1];
  }
  return counts;
}

TEST(Histogram, EvenBinsAgreeWithTheirEdgesToTheLastBit) {
  const std::tuple<int, double, double> cases[] = {{10, 0.1, 0.7},     {997, -3, 11},    {30000, 0, 1},
                                                   {50, 1e6, 1e6 + 1}, {7, -3e38, 3e38}, {5, 0, 1e-42}};
  for (const auto& [bins, low, high] : cases) {
    std::vector<float> edges;
    std::vector<float> x = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i <= bins; ++i) {
      const volatile double distance = i * ((high - low) / bins);
      edges.push_back(static_cast<float>(i == bins ? high : distance + low));
      x.insert(x.end(), {edges[i], std::nextafter(edges[i], INFINITY), std::nextafter(edges[i], -INFINITY),
                         static_cast<float>(low + (high - low) * std::fmod(i * 0.618, 1))});
    }
    const surge::device_vector<float> data = x;
    const auto result = surge::histogram(data, bins, low, high);
    EXPECT_TRUE(same_bits(download(result.edges), edges)) << bins << " bins";
    EXPECT_TRUE(same_bits(download(result.counts), counted_between(x, edges))) << bins << " bins";
    EXPECT_TRUE(same_bits(download(surge::histogram(data, result.edges)), counted_between(x, edges)));
  }
}

TEST(Histogram, FindsItsRangeAndRejectsBadOnes) {
  using floats = surge::device_vector<float>;
  const auto spread = surge::histogram(floats{4, 1, 2, 1}, 3);
  EXPECT_TRUE(same_bits(download(spread.counts), {2, 1, 1}));
  EXPECT_TRUE(same_bits(download(spread.edges), {1, 2, 3, 4}));
  EXPECT_TRUE(same_bits(download(surge::histogram(floats{2, 2}, 2).edges), {1.5, 2, 2.5}));
  EXPECT_TRUE(same_bits(download(surge::histogram(floats{}, 2).edges), {0, 0.5, 1}));
  EXPECT_TRUE(rejects([] { surge::histogram(floats{1, NAN}); }, "must be finite"));
  EXPECT_TRUE(rejects([] { surge::histogram(floats{1}, 4, 2e-9, 1e-9); }, "from 2e-09 to 1e-09"));
  EXPECT_TRUE(rejects([] { surge::histogram(floats{1}, 0); }, "cannot be 0 bins"));
  EXPECT_TRUE(
      rejects([] { surge::histogram(floats{1}, floats{0, 2, 1, 3}); }, "do not ascend from number 1"));
}

TEST(UniqueInto, LeavesTheCountOnTheDevice) {
  surge::device_vector<int> keys = {1, 1, 2, 2, 2, 1, 3, 3};
  surge::device_vector<int> values = {0, 1, 2, 3, 4, 4, 6, 7};
  surge::device_vector<int> counts(2);
  surge::unique_by_key_into(surge::hip::par_nosync, keys.begin(), keys.end(), values.begin(), counts.data());
  surge::unique_into(surge::hip::par_nosync, values.begin() + 2, values.end(), counts.data() + 1);
  EXPECT_TRUE(holds(counts, {4, 5}));
  EXPECT_TRUE(same_bits(download(keys.data().get(), 4), {1, 2, 1, 3}));
  EXPECT_TRUE(same_bits(download(values.data().get(), 6), {0, 2, 4, 6, 4, 6}));
}

}  // namespace
