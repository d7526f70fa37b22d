#include <optional>

#include <surge/map.h>
#include <surge/scan.h>

#include "strided_support.h"

namespace {

using namespace support;
using surge::axis;

template <class T, class Op>
void check_scan(const extents& shape, index_t along, dice& roll, Op op) {
  const bool in_place = roll.below(4) == 0;
  const bool exclusive = roll.below(2) == 0;
  strided<T> x(shape, roll, !in_place);
  strided<T> other(shape, roll);
  strided<T>& out = in_place ? x : other;
  SCOPED_TRACE(x.describe() + ", axis " + std::to_string(along));
  if (exclusive) {
    surge::exclusive_scan(x.view(), out.view(), axis(along), T(5), op);
  } else {
    surge::inclusive_scan(x.view(), out.view(), axis(along), op);
  }
  each_line(shape, {along}, [&](const extents& /*at*/, auto each) {
    std::optional<T> total;
    if (exclusive) total = T(5);
    each([&](const extents& position) {
      const T next = total ? op(*total, x[position]) : x[position];
      out[position] = exclusive && total ? *total : next;
      total = next;
    });
  });
  ASSERT_TRUE(out.device_matches_host());
}

TEST(ViewScan, AlongAnyAxisOfAnyLayout) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    dice roll(seed);
    const extents shape = roll.shape(seed % 2 == 0 ? 3 : 8, size_limit(seed));
    check_scan<unsigned>(shape, roll.below(static_cast<index_t>(shape.size())), roll, std::plus<>{});
    check_scan<affine>(shape, roll.below(static_cast<index_t>(shape.size())), roll, compose{});
  }
}

TEST(ViewScan, LinesLongEnoughForATreeOfPieces) {
  dice roll(1);
  for (const index_t columns : {3, 33}) {
    check_scan<affine>({300000 / columns, columns}, 0, roll, compose{});
    check_scan<unsigned>({600000 / columns, columns}, 0, roll, std::plus<>{});
  }
}

TEST(ViewScan, RowsEndToEndAndManyColumns) {
  const index_t many = on_gpu ? 100000 : 2100;
  for (int seed = 0; seed < 4; ++seed) {
    dice roll(seed, true);
    check_scan<affine>({21, 501}, 1, roll, compose{});
    check_scan<affine>({3, 12345}, 1, roll, compose{});
    check_scan<affine>({43, many}, 0, roll, compose{});
  }
}

TEST(ViewScan, AllElementsInRowMajorOrder) {
  for (int seed = 0; seed < seeds / 3 && !HasFailure(); ++seed) {
    dice roll(seed);
    extents shape = roll.shape(2, size_limit(seed));
    shape.resize(2, 3);
    strided<unsigned> x(shape, roll, true);
    strided<unsigned> out(shape, roll);
    surge::inclusive_scan(surge::view<unsigned, 2>(x.view()), surge::view<unsigned, 2>(out.view()));
    unsigned total = 0;
    each_position(shape, [&](const extents& position) { out[position] = total += x[position]; });
    ASSERT_TRUE(out.device_matches_host()) << x.describe();
  }
}

TEST(ViewScan, ReadsAMapIntoAWiderOutput) {
  surge::device_vector<std::uint8_t> bytes(600, 15);
  surge::device_vector<std::int64_t> out(600);
  surge::inclusive_scan(surge::map(square{}, surge::view<std::uint8_t, 2>(bytes.data(), {300, 2})),
                        surge::view<std::int64_t, 2>(out.data(), {300, 2}), axis(-2));
  EXPECT_EQ(out.back(), 300 * 225);
}

TEST(ViewScan, RejectsBadArguments) {
  surge::device_vector<unsigned> v(16, 1);
  const surge::view<unsigned> x(v.data(), {4, 4});
  EXPECT_TRUE(rejects([&] { surge::inclusive_scan(x, x.permute({1, 0}), axis(0)); }, "overlap"));
  EXPECT_TRUE(
      rejects([&] { surge::inclusive_scan(x, x.slice(0, 0, 3), axis(0)); }, "(4, 4) and the output (3, 4)"));
  EXPECT_TRUE(rejects([&] { surge::inclusive_scan(x, x, axis(extents{0, 1})); }, "needs one axis"));
  EXPECT_TRUE(holds(v, std::vector<unsigned>(16, 1)));
}

}  // namespace
