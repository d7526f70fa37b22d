#include <set>

#include <surge/copy.h>
#include <surge/fill.h>
#include <surge/reverse.h>

#include "strided_support.h"

namespace {

using namespace support;
using surge::axis;

template <class T>
void check_copy(int seed) {
  dice roll(seed);
  const extents shape = roll.shape(seed % 2 == 0 ? 3 : 8, size_limit(seed) / (sizeof(T) > 8 ? 8 : 1));
  strided<T> x(shape, roll, true);
  strided<T> out(shape, roll);
  surge::copy(x.view(), out.view());
  each_position(shape, [&](const extents& position) { out[position] = x[position]; });
  ASSERT_TRUE(out.device_matches_host()) << x.describe();
}

TEST(ViewCopy, BetweenAnyLayouts) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    check_copy<int>(seed);
    check_copy<std::uint8_t>(seed);
    if (seed % 4 == 0) check_copy<guarded>(seed);
    if (seed % 4 == 1) check_copy<wide<8>>(seed);
  }
}

TEST(ViewCopy, TransposesMatricesAtAnyAlignment) {
  for (int seed = 0; seed < seeds / 10 && !HasFailure(); ++seed) {
    dice roll(seed, true);
    const index_t rows = seed % 2 == 0 ? 120 + 8 * roll.below(3) : 240 + roll.below(20);
    const index_t columns = 56 + 64 * roll.below(seed % 4 == 0 ? 4 : 2) + roll.below(9);
    strided<int> x({1 + roll.below(2), rows, 1 + roll.below(2), columns}, roll);
    strided<int> out({x.shape[2], x.shape[0], columns, rows}, roll);
    out.offset += seed % 2 * roll.below(8);
    surge::copy(x.view().permute({2, 0, 3, 1}), out.view());
    each_position(x.shape, [&](const extents& at) { out[{at[2], at[0], at[3], at[1]}] = x[at]; });
    ASSERT_TRUE(out.device_matches_host());
  }
}

TEST(ViewCopy, CrossesMemoriesInAnyLayouts) {
  for (int seed = 0; seed < seeds / 2 && !HasFailure(); ++seed) {
    dice roll(seed);
    const extents shape = roll.shape(4, 3000);
    strided<int> first(shape, roll, true);
    strided<int> middle(shape, roll);
    strided<int> last(shape, roll);
    std::vector<int> received = last.host;
    surge::copy(surge::host_view<int>(first.host.data() + first.offset, shape, first.strides), middle.view());
    surge::copy(middle.view(), surge::host_view<int>(received.data() + last.offset, shape, last.strides));
    each_position(shape,
                  [&](const extents& position) { last[position] = middle[position] = first[position]; });
    ASSERT_TRUE(middle.device_matches_host());
    ASSERT_EQ(received, last.host);
  }
}

TEST(ViewCopy, FillsAndReverses) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    dice roll(seed);
    const extents shape = roll.shape(4, size_limit(seed));
    extents axes = roll.order(shape.size());
    axes.resize(1 + roll.below(static_cast<index_t>(shape.size())));
    strided<int> x(shape, roll);
    strided<int> out(shape, roll);
    SCOPED_TRACE(x.describe() + ", axes " + testing::PrintToString(axes));

    surge::reverse_copy(x.view(), out.view(), axis(axes));
    each_position(shape, [&](const extents& position) {
      extents mirror = position;
      for (const index_t d : axes) mirror[d] = shape[d] - 1 - position[d];
      out[position] = x[mirror];
    });
    ASSERT_TRUE(out.device_matches_host());

    if (seed % 2 == 0) {
      surge::reverse(x.view(), axis(axes));
    } else {
      surge::reverse_copy(x.view(), x.view(), axis(axes));
    }
    each_position(shape, [&](const extents& position) { x[position] = std::exchange(out[position], -1); });
    ASSERT_TRUE(x.device_matches_host());

    surge::fill(out.view(), -1);
    ASSERT_TRUE(out.device_matches_host());
  }
}

// Against the sets of elements themselves: a copy is refused exactly when it would overlap.
TEST(ViewCopy, RefusesTrueOverlapOnly) {
  std::vector<int> memory(400);
  int refused = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    dice roll(seed);
    const extents shape = {1 + roll.below(4), 1 + roll.below(4), 1 + roll.below(3)};
    const auto draw = [&] {
      return surge::host_view<int>(memory.data() + 190 + roll.below(20), shape,
                                   {roll.below(41) - 20, roll.below(41) - 20, roll.below(9) - 4});
    };
    const auto x = draw();
    const auto out = draw();
    std::vector<const int*> read;
    std::vector<const int*> written;
    for (const int& element : x) read.push_back(&element);
    for (const int& element : out) written.push_back(&element);
    const bool repeats = std::set(written.begin(), written.end()).size() < written.size();
    const bool meets = read != written && std::find_first_of(read.begin(), read.end(), written.begin(),
                                                             written.end()) != read.end();
    ASSERT_EQ(static_cast<bool>(rejects([&] { surge::copy(x, out); }, "overlap")), repeats || meets) << seed;
    refused += repeats || meets;
  }
  EXPECT_GT(refused, 500);
  EXPECT_LT(refused, 2500);
}

TEST(ViewCopy, TellsColumnsApartButNotATransposeOfItself) {
  const std::vector<int> values = random_values<int>(16);
  surge::device_vector<int> v = values;
  const surge::view<int> corner = surge::view<int>(v.data(), {4, 4}).slice(0, 0, 3).slice(1, 0, 3);
  EXPECT_TRUE(
      rejects([&] { surge::copy(corner.permute({1, 0}), corner); }, "copy: input and output overlap"));
  EXPECT_TRUE(holds(v, values));
  surge::copy(corner.select(1, 0), corner.select(1, 2));
  EXPECT_EQ(v[10], values[8]);
}

}  // namespace
