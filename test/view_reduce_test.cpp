#include <cmath>
#include <optional>

#include <surge/device_array.h>
#include <surge/extrema.h>
#include <surge/norm.h>
#include <surge/reduce.h>
#include <surge/statistics.h>

#include "half.h"
#include "strided_support.h"

namespace {

using namespace support;
using surge::axis;

// Views of rank 3 at most keep the kernels for several axes quick to compile.
template <class T>
surge::view<T, 3> in_three_axes(surge::view<T> x) {
  extents shape(3, 1);
  std::copy_backward(x.shape().begin(), x.shape().end(), shape.end());
  return x.broadcast_to(shape);
}

template <class T, class Op>
void check_along_one_axis(const extents& shape, index_t along, dice& roll, Op op) {
  strided<T> x(shape, roll, true);
  strided<T> out(without(shape, {along}), roll);
  SCOPED_TRACE(x.describe() + ", axis " + std::to_string(along));
  surge::reduce_into(x.view(), out.view(), axis(along), T(5), op);
  each_line(shape, {along}, [&](const extents& at, auto each) {
    T total(5);
    each([&](const extents& position) { total = op(total, x[position]); });
    out[at] = total;
  });
  ASSERT_TRUE(out.device_matches_host());
}

template <class T, class Op>
void check_along_several_axes(int seed, Op op) {
  dice roll(seed);
  extents shape = roll.shape(3, size_limit(seed));
  shape.resize(3, 2);
  extents axes = roll.order(3);
  axes.resize(roll.below(4));
  strided<T> x(shape, roll, true);
  strided<T> out(without(shape, axes), roll);
  SCOPED_TRACE(x.describe() + ", axes " + testing::PrintToString(axes));
  surge::reduce_into(surge::view<T, 3>(x.view()), out.view(), axis(axes), T(5), op);
  each_line(shape, axes, [&](const extents& at, auto each) {
    T total(5);
    each([&](const extents& position) { total = op(total, x[position]); });
    out[at] = total;
  });
  ASSERT_TRUE(out.device_matches_host());

  T total(5);
  each_position(shape, [&](const extents& position) { total = op(total, x[position]); });
  ASSERT_EQ(surge::reduce(surge::view<T, 3>(x.view()), T(5), op), total);
}

TEST(ViewReduce, AlongAnyAxisOfAnyLayout) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    dice roll(seed);
    const extents shape = roll.shape(8, size_limit(seed));
    check_along_one_axis<int>(shape, roll.below(static_cast<index_t>(shape.size())), roll, std::plus<>{});
    check_along_one_axis<affine>(shape, roll.below(static_cast<index_t>(shape.size())), roll, compose{});
  }
}

TEST(ViewReduce, LinesLongEnoughForSeveralLevelsOfParts) {
  dice roll(1);
  for (const index_t along : {0, 1}) {
    extents shape = {70, 70};
    shape[along] = 5000;
    check_along_one_axis<affine>(shape, along, roll, compose{});
  }
}

// Neighbours in the output are megabytes apart in the input.
TEST(ViewReduce, IntoATransposedOutput) {
  constexpr index_t length = 127;
  constexpr index_t columns = 4201;
  const std::vector<int> values = random_values<int>(3 * length * columns);
  std::vector<int> expected(3 * columns, 5);
  for (index_t i = 0; i < std::ssize(values); ++i)
    expected[i % columns * 3 + i / (length * columns)] += values[i];
  surge::device_vector<int> x = values;
  surge::device_vector<int> out(expected.size());
  surge::reduce_into(surge::view<int>(x.data(), extents{3, length, columns}),
                     surge::view<int>(out.data(), extents{3, columns}, extents{1, 3}), axis(1), 5,
                     std::plus<>{});
  EXPECT_TRUE(holds(out, expected));
}

TEST(ViewReduce, AlongSeveralAxesOrAll) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    check_along_several_axes<int>(seed, std::plus<>{});
    check_along_several_axes<affine>(seed, compose{});
  }
}

TEST(ViewReduce, KeepsRowMajorOrderAcrossMemory) {
  const extents shape = {3, keeps_small ? 1201 : 50001, 19};
  const std::vector<affine> values = random_values<affine>(shape[0] * shape[1] * shape[2]);
  surge::device_vector<affine> memory = values;
  for (const extents& strides : {extents{shape[1], -1, 3 * shape[1]}, extents{1, 3, 3 * shape[1]}}) {
    const index_t origin = strides[1] < 0 ? shape[1] - 1 : 0;
    affine total(5);
    each_position(shape, [&](const extents& at) {
      total = compose{}(total, values[origin + at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2]]);
    });
    EXPECT_EQ(
        surge::reduce(surge::view<affine, 3>(memory.data() + origin, shape, strides), affine(5), compose{}),
        total);
  }
}

TEST(ViewReduce, FindsTheFirstMinimumOrNaN) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    dice roll(seed);
    const extents shape = roll.shape(3, size_limit(seed));
    const index_t along = roll.below(static_cast<index_t>(shape.size()));
    strided<float> x(shape, roll, true);
    for (int i = 0; i < seed % 3; ++i)
      x.host[roll.below(static_cast<index_t>(x.host.size()))] = std::nanf("");
    x.device = x.host;
    strided<float> values(without(shape, {along}), roll);
    strided<int> indices(values.shape, roll);
    SCOPED_TRACE(x.describe() + ", axis " + std::to_string(along));
    const auto first_minimum = [&](auto each) {
      std::pair<float, int> best(99, 0);
      int index = 0;
      each([&](const extents& position) {
        if (!std::isnan(best.first) && (x[position] < best.first || std::isnan(x[position])))
          best = {x[position], index};
        ++index;
      });
      return best;
    };
    surge::find_min_into(x.view(), values.view(), indices.view(), axis(along));
    each_line(shape, {along},
              [&](const extents& at, auto each) { std::tie(values[at], indices[at]) = first_minimum(each); });
    ASSERT_TRUE(values.device_matches_host());
    ASSERT_TRUE(indices.device_matches_host());
    ASSERT_EQ(surge::find_min(in_three_axes(x.view())).index,
              first_minimum([&](auto visit) { each_position(shape, visit); }).second);
  }
}

TEST(ViewReduce, NormsAndMomentsOfAnyLayout) {
  for (int seed = 0; seed < seeds / 3 && !HasFailure(); ++seed) {
    dice roll(seed);
    const extents shape = roll.shape(3, size_limit(seed));
    const index_t along = roll.below(static_cast<index_t>(shape.size()));
    strided<float> x(shape, roll, true);
    for (float& value : x.host)
      value = std::ldexp(value + 10000, 50);  // squares overflow, and the mean dwarfs the spread
    x.device = x.host;
    SCOPED_TRACE(x.describe() + ", axis " + std::to_string(along));
    const auto norms = surge::norm(x.view(), axis(along));
    const auto moments = surge::mean_variance(x.view(), axis(along));
    const auto results = {download(norms), download(moments.mean), download(moments.variance)};
    std::size_t line = 0;
    each_line(shape, {along}, [&](const extents& /*at*/, auto each) {
      double sum = 0;
      double squares = 0;
      double deviations = 0;
      const auto count = static_cast<double>(shape[along]);
      each([&](const extents& position) { sum += x[position], squares += std::pow(x[position], 2); });
      each([&](const extents& position) { deviations += std::pow(x[position] - sum / count, 2); });
      ASSERT_NEAR(results.begin()[0][line] / std::sqrt(squares), 1, 1e-6);
      ASSERT_NEAR(results.begin()[1][line] / (sum / count), 1, 1e-6);
      if (deviations < 3e38) {
        ASSERT_NEAR(results.begin()[2][line], deviations / count, 0x1p100 * 0.02);
      }
      ++line;
    });
  }
}

TEST(ViewReduce, GivesNumPysTypes) {
  const std::vector<std::uint8_t> bytes = {200, 100, 250, 50, 200, 200};
  const surge::host_view<const std::uint8_t, 2> x(bytes.data(), {2, 3});
  static_assert(std::is_same_v<decltype(surge::sum(x)), std::uint64_t>);
  static_assert(std::is_same_v<decltype(surge::mean(x, axis(0))), surge::host_array<double, 1>>);
  EXPECT_EQ(surge::sum(x, axis(-1))(0), 550U);
  EXPECT_EQ(surge::mean(x, axis(0))(2), 225);
  EXPECT_EQ(surge::variance(x, axis(1), 1)(1), 7500);
  EXPECT_EQ(surge::find_max(x, axis(1)).indices(1), 1);
  EXPECT_EQ(surge::norm(x.slice(1, 0, 3, 2), 1), 700);

  const surge::device_vector<half> halves(5000, half(100.0F));
  static_assert(std::is_same_v<decltype(surge::mean(halves)), half>);
  EXPECT_EQ(static_cast<float>(surge::mean(halves)), 100);
}

struct difference_squared {
  SURGE_HOST_DEVICE int operator()(int a, short b) const { return (a - b) * (a - b); }
};

TEST(ViewReduce, ReadsLazyBroadcastingMaps) {
  surge::device_vector<int> rows = {0, 10};
  for (const int columns : {3, 100}) {
    const std::vector<short> values = random_values<short>(columns);
    const surge::device_vector<short> v = values;
    std::vector<int> expected(2);
    for (const int value : values)
      expected = {expected[0] + value * value, expected[1] + (10 - value) * (10 - value)};
    const auto table = surge::map(difference_squared{}, surge::view<int, 2>(rows.data(), {2, 1}), v);
    EXPECT_EQ(download(surge::reduce(table.permute({1, 0}), axis(0))), expected);
  }
  EXPECT_TRUE(
      rejects([&] { surge::map(difference_squared{}, rows, surge::device_vector<short>(3)); }, "(2,) (3,)"));
}

TEST(ViewReduce, EmptyAndRankZeroViews) {
  surge::device_array<int, 2> none({0, 2});
  const auto x = surge::view<int>(none.view());
  EXPECT_EQ(download(surge::reduce(x, axis(0), 7, std::plus<>{})), (std::vector<int>{7, 7}));
  const surge::host_array<float, 2> floats({0, 2});
  EXPECT_EQ(surge::sum(floats), 0);
  EXPECT_TRUE(std::isnan(surge::mean(floats)));
  EXPECT_TRUE(surge::find_min(floats, axis(1)).values.empty());
  EXPECT_TRUE(rejects([&] { surge::find_min(floats, axis(0)); }, "find_min: there are no elements"));
  const surge::device_array<int, 0> single({}, 42);
  EXPECT_EQ(surge::reduce(single), 42);
}

TEST(ViewReduce, RejectsBadArguments) {
  surge::device_array<int> x({300, 3});
  surge::device_array<int> out(surge::dims<surge::dynamic_rank>(3), 1);
  EXPECT_TRUE(rejects([&] { surge::reduce_into(x, out, axis(2)); },
                      "reduce_into: axis 2 is out of range for rank 2"));
  EXPECT_TRUE(rejects([&] { surge::reduce_into(x, out, axis(1)); }, "shape (300,) and the output (3,)"));
  EXPECT_TRUE(rejects([&] { surge::reduce_into(x, x.view().select(0, 1), axis(0)); }, "overlap"));
  EXPECT_TRUE(
      rejects([&] { surge::reduce_into(x, out.view().slice(0, 0, 1).broadcast_to(out.shape()), axis(0)); },
              "overlaps itself"));
  EXPECT_EQ(download(out), (std::vector<int>{1, 1, 1}));

  std::vector<float> line(300);
  float value = 0;
  std::int8_t index = 0;
  EXPECT_TRUE(rejects([&] { surge::find_min_into(line, &value, &index); }, "up to 299 do not fit"));
  EXPECT_TRUE(rejects([&] { surge::sum(line, axis(0, -1)); }, "name one axis twice"));
}

}  // namespace
