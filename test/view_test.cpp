#include <sstream>

#include <surge/device_array.h>
#include <surge/launch.h>
#include <surge/map.h>
#include <surge/print.h>
#include <surge/reverse.h>

#include "strided_support.h"

namespace {

using namespace support;
using ints = std::vector<int>;

static_assert(std::is_trivially_copyable_v<surge::view<float, 2>>);
static_assert(sizeof(surge::view<float, 2>) == 5 * 8);
static_assert(std::random_access_iterator<surge::host_view<int, 3>::iterator>);
static_assert(std::is_convertible_v<surge::view<int, 2>, surge::view<const int, 2>>);
static_assert(!std::is_convertible_v<surge::view<const int, 2>, surge::view<int, 2>>);
static_assert(!std::is_convertible_v<surge::host_view<int, 2>, surge::view<int, 2>>);

class View : public testing::Test {
 protected:
  View() { std::iota(memory.begin(), memory.end(), 0); }

  template <class X>
  static ints listed(const X& elements) {
    return {elements.begin(), elements.end()};
  }

  ints memory = ints(24);
  surge::host_view<int, 3> x{memory.data(), {2, std::size_t{3}, short{4}}};
};

TEST_F(View, SlicesSelectsFlipsAndPermutes) {
  EXPECT_EQ(x(1, 2, 3), 23);
  const auto row = x.select(0, -1).select(0, 1);
  EXPECT_EQ(listed(row), (ints{16, 17, 18, 19}));
  EXPECT_EQ(listed(row.slice(0, 1, 4, 2)), (ints{17, 19}));
  EXPECT_EQ(listed(row.slice(0, -3, -1)), (ints{17, 18}));
  EXPECT_EQ(listed(row.slice(0, 3, 0, -2)), (ints{19, 17}));
  EXPECT_EQ(listed(row.flip(-1)), (ints{19, 18, 17, 16}));
  EXPECT_TRUE(row.slice(0, 4, 4).flip(0).empty());
  EXPECT_EQ(row.select(0, 2)(), 18);
  EXPECT_EQ(x.permute({2, 0, 1}).shape(), surge::dims<3>(4, 2, 3));
  EXPECT_EQ(x.permute({2, 0, 1})(3, 1, 0), x(1, 0, 3));
  EXPECT_EQ(listed(row.slice(0, 0, 2).broadcast_to({2, 2})), (ints{16, 17, 16, 17}));
}

TEST_F(View, ReshapesWithoutCopying) {
  EXPECT_EQ(x.reshape({4, -1})(3, 5), 23);
  EXPECT_EQ(x.reshape(extents{1, 24, 1}).rank(), 3);
  const auto gapped = x.slice(2, 0, 2);
  EXPECT_EQ(listed(gapped.reshape({3, 1, 2, 2})), listed(gapped));
  EXPECT_EQ(listed(x.slice(2, 0, 4, 2).reshape({12})), listed(x.slice(2, 0, 4, 2)));
  EXPECT_TRUE(rejects([&] { gapped.reshape({12}); }, "copy the view first"));
  EXPECT_TRUE(rejects([&] { x.reshape({5, 5}); }, "24 elements do not fill a shape of 25"));
}

TEST_F(View, RejectsBadArguments) {
  EXPECT_TRUE(rejects([&] { x.flip(3); }, "axis 3 is out of range for rank 3"));
  EXPECT_TRUE(rejects([&] { x.slice(1, 0, 4); }, "0 to 4 is not a range of an axis of 3"));
  EXPECT_TRUE(rejects([&] { x.slice(1, 0, 1, 0); }, "step is 0"));
  EXPECT_TRUE(rejects([&] { x.select(0, 2); }, "index 2 is outside axis 0"));
  EXPECT_TRUE(rejects([&] { x.permute({0, 1, 1}); }, "axis 1 is given twice"));
  EXPECT_TRUE(rejects([&] { x.broadcast_to({2, 3, 5}); }, "cannot become 5"));
  EXPECT_TRUE(rejects([&] { x.at(0, 3, 0); }, "index 3 is outside axis 1 of 3"));
  EXPECT_TRUE(rejects([&] { surge::host_view<int, 2>(x.data(), {-1, 2}); }, "negative extent -1"));
  EXPECT_TRUE(rejects([&] { surge::host_view<int, 2>(x.data(), {~0ULL, 2}); }, "does not fit"));
  EXPECT_TRUE(rejects([&] { surge::device_array<int, 2>({1LL << 40, 1LL << 40}); }, "overflows"));
  EXPECT_TRUE(rejects([&] { surge::host_view<int, 2>(x.data(), extents{1, 2, 3}); },
                      "3 numbers were given where the rank is 2"));
  EXPECT_TRUE(rejects([&] { surge::host_view<int>(x.data(), extents(9, 1)); }, "rank of 9"));
}

// What std::mdspan offers, column-major.
struct span_like {
  int* first;
  static constexpr std::size_t rank() { return 2; }
  int* data_handle() const { return first; }
  static unsigned extent(std::size_t d) { return d == 0 ? 4 : 6; }
  static unsigned stride(std::size_t d) { return d == 0 ? 1 : 4; }
};

TEST_F(View, ConvertsFromSpansAndRunTimeLists) {
  const surge::host_view<const int, 2> from_span = span_like{memory.data()};
  EXPECT_EQ(from_span(1, 2), 9);
  const surge::host_view<int> dynamic(memory.data(), std::vector<unsigned>{4, 6}, ints{1, 4});
  const surge::host_view<int, 2> fixed = dynamic;
  EXPECT_EQ(listed(fixed), listed(from_span));
  EXPECT_EQ(listed(dynamic.select(1, 1)), (ints{4, 5, 6, 7}));
}

struct transpose_rows {
  surge::view<const int, 2> from;
  surge::view<int, 2> to;

  SURGE_HOST_DEVICE void operator()(surge::thread_place at) const {
    if (at.index() >= from.extent(0)) return;
    index_t j = 0;
    for (const int element : from.select(0, at.index())) to(j++, at.index()) = element + from.at(0, 0);
  }
};

TEST_F(View, WorksInKernelsAndThroughIterators) {
  const surge::device_array<int, 2> a(x.select(0, 1));
  surge::device_array<int, 2> b({4, 3});
  EXPECT_EQ(b(3, 2), 0);
  surge::launch(surge::blocks_for(3), transpose_rows{a, b});
  EXPECT_EQ(b(3, 1), 19 + 12);
  const auto part = b.view().slice(1, 0, 2);
  surge::reverse(part.begin() + 1, part.end());
  EXPECT_EQ(listed(part), (ints{24, 31, 27, 30, 26, 29, 25, 28}));
  EXPECT_TRUE(rejects([&] { surge::copy(part.begin(), part.end() - 1, part.begin() + 1); }, "overlap"));

  surge::device_array<int, 2> c = b;
  c(0, 0) = 1;
  EXPECT_EQ(b(0, 0), 24);
  if (!SURGE_BACKEND_CPU) {
    EXPECT_TRUE(rejects([&] { part(0, 0); }, "use x.at(i, j)"));
  }
}

template <class X>
std::string text(const X& x) {
  std::ostringstream out;
  out << x;
  return out.str();
}

template <class T>
std::string text_of(std::vector<T> values) {
  return text(surge::host_view<T, 1>(values.data(), values.size()));
}

// The expected texts are NumPy's.
TEST_F(View, PrintsLikeNumPy) {
  EXPECT_EQ(text(x.slice(1, 0, 2).slice(2, 0, 2)), "[[[ 0  1]\n  [ 4  5]]\n\n [[12 13]\n  [16 17]]]");
  EXPECT_EQ(text(surge::device_array<int, 2>({0, 3})), "[]");
  EXPECT_EQ(text(surge::device_array<int, 2>({100, 100}, 7)),
            "[[7 7 7 ... 7 7 7]\n [7 7 7 ... 7 7 7]\n [7 7 7 ... 7 7 7]\n ...\n"
            " [7 7 7 ... 7 7 7]\n [7 7 7 ... 7 7 7]\n [7 7 7 ... 7 7 7]]");
  EXPECT_EQ(
      text(surge::map(square{}, x.reshape({24}))),
      "[  0   1   4   9  16  25  36  49  64  81 100 121 144 169 196 225 256 289\n 324 361 400 441 484 529]");
  EXPECT_EQ(text_of<double>({1, -2.5, 1.0 / 3}), "[ 1.         -2.5         0.33333333]");
  EXPECT_EQ(text_of<double>({1.5e10, 1, std::nan("")}), "[1.5e+10 1.0e+00     nan]");
  EXPECT_EQ(text(surge::host_array<bool, 1>(2, true)), "[ True  True]");
  EXPECT_EQ(text(surge::host_array<double, 0>({}, 2)), "2.0");
}

}  // namespace
