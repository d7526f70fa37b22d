// Reductions, scans and sorts of segments, against plain loops.
#include <surge/device_array.h>
#include <surge/extrema.h>
#include <surge/norm.h>
#include <surge/reduce.h>
#include <surge/scan.h>
#include <surge/segments.h>

#include "sort_support.h"
#include "streams.h"

namespace {

using namespace support;
using offset_list = std::vector<int>;

// Offsets over about `count` elements, of which some at either end may be in no segment.
offset_list ragged(int kind, int count) {
  std::mt19937 engine(static_cast<unsigned>(kind + count));
  const auto below = [&](int limit) { return static_cast<int>(engine() % static_cast<unsigned>(limit)); };
  offset_list offsets = {kind % 3 == 2 ? below(count / 3 + 1) : 0};
  const int end = kind % 3 == 2 ? count - below(count / 3 + 1) : count;
  while (offsets.back() < end) {
    const int lengths[] = {3,
                           below(1000),
                           static_cast<int>(std::exp2(below(1500) / 100.0)) - 1,
                           offsets.size() == 40 ? count * 3 / 4 : below(8),
                           count,
                           below(3000) == 0 ? below(count / 2 + 2) : 0,
                           1 << below(9),
                           4090 + below(12)};
    offsets.push_back(std::min(end, offsets.back() + lengths[kind]));
  }
  if (kind % 2 == 1) offsets.insert(offsets.end(), 3, end);
  return offsets;
}

// Calls test(offsets, elements) for each kind of lengths. The sizes reach from one tile to a launch that
// finds the tiles.
void for_each_raggedness(std::initializer_list<int> counts, auto test) {
  for (const int count : counts) {
    for (int kind = 0; kind < 8; ++kind) {
      SCOPED_TRACE(testing::Message() << count << " elements, kind " << kind);
      test(ragged(kind, count), count);
    }
  }
}

const int many = keeps_small ? 40003 : on_gpu ? 1000003 : 300007;

void each_segment(const offset_list& offsets, auto visit) {
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) visit(offsets[s], offsets[s + 1]);
}

template <class T>
surge::view<T, 1> view_of(surge::device_vector<T>& vector) {
  return {vector.data(), vector.size()};
}

void check_in_order(const offset_list& offsets, int count) {
  const auto x = random_values<affine>(count);
  const affine init(7);
  std::vector<affine> totals;
  std::vector<affine> before = x;
  each_segment(offsets, [&](int first, int last) {
    totals.push_back(init);
    for (int i = first; i < last; ++i)
      before[i] = std::exchange(totals.back(), compose{}(totals.back(), x[i]));
  });
  const surge::device_vector<int> marks = offsets;
  surge::device_vector<affine> data = x;
  EXPECT_TRUE(
      same_bits(download(surge::reduce(view_of(data), surge::segments(marks), init, compose{})), totals));
  surge::exclusive_scan(data, data, surge::segments(marks), init, compose{});
  EXPECT_TRUE(holds(data, before));
}

TEST(Segments, ReduceAndScanKeepOrderAndApplyInitOnce) {
  for_each_raggedness({0, 1, 1500, many}, check_in_order);
  // Enough tiles for a launch that finds them, and for a tree with inner nodes.
  const int large = on_gpu ? 11000001 : 400001;
  check_in_order(ragged(3, large), large);
}

TEST(Segments, ScanStridedViewsFromAnyAlignment) {
  for_each_raggedness({many}, [](const offset_list& offsets, int count) {
    const auto x = random_values<float>(2 * count + 3, -1, 1);
    surge::device_vector<float> data = x;
    const surge::device_vector<int> marks = offsets;
    for (const int step : {1, 2}) {
      const int start = static_cast<int>(offsets.size() % 4);
      const float init = step == 1 ? 0 : 5;
      std::vector<float> expected(count, 9);
      each_segment(offsets, [&](int first, int last) {
        float sum = init;
        for (int i = first; i < last; ++i) expected[i] = sum += x[start + step * i];
      });
      const auto in = view_of(data).slice(0, start, start + step * count, step);
      surge::device_vector<float> out(count, 9);
      if (step == 1) {
        surge::inclusive_scan(in, out, surge::segments(marks));
      } else {
        surge::inclusive_scan(in, out, surge::segments(marks), init, surge::plus<>{});
      }
      EXPECT_TRUE(holds(out, expected));
    }
  });
}

TEST(Segments, NormsAndMinimaOfEmptySegmentsToo) {
  for_each_raggedness({many / 3}, [](const offset_list& offsets, int count) {
    auto x = random_values<float>(count, -1000, 1000);
    for (float& element : x) element *= 0x1p100F;  // squares overflow
    const surge::device_vector<float> data = x;
    const surge::device_vector<std::uint64_t> marks(offsets.begin(), offsets.end());
    const auto norms = download(surge::norm(data, surge::segments(marks)));
    const auto found = surge::find_min(data, surge::segments(marks));
    std::vector<float> values;
    std::vector<index_t> indices;
    each_segment(offsets, [&](int first, int last) {
      double squares = 0;
      for (int i = first; i < last; ++i) squares += double{x[i]} * x[i];
      ASSERT_NEAR(norms[values.size()], std::sqrt(squares), 1e-5 * std::sqrt(squares));
      indices.push_back(first == last ? count
                                      : std::min_element(x.begin() + first, x.begin() + last) - x.begin());
      values.push_back(first == last ? 0 : x[indices.back()]);
    });
    EXPECT_TRUE(same_bits(download(found.values), values));
    EXPECT_TRUE(same_bits(download(found.indices), indices));
  });
}

TEST(Segments, FloatScansRepeatTheirBitsAndStayAccurate) {
  const offset_list offsets = ragged(3, many);
  const surge::device_vector<int> marks = offsets;
  surge::device_vector<float> data(many, 0.1F);
  surge::device_vector<float> out(many);
  surge::inclusive_scan(view_of(data), out, surge::segments(marks));
  const auto first_run = download(out);
  const double giant = double{0.1F} * (offsets[40] - offsets[39]);
  EXPECT_NEAR(first_run[offsets[40] - 1], giant, 2e-6 * giant);
  for (int run = 0; run < (on_gpu ? 30 : 2); ++run) {
    surge::inclusive_scan(view_of(data), out, surge::segments(marks));
    ASSERT_TRUE(holds(out, first_run));
  }
}

std::vector<int> sorting_order(const offset_list& offsets, int count, auto before) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  each_segment(offsets, [&](int first, int last) {
    std::stable_sort(order.begin() + first, order.begin() + last, before);
  });
  return order;
}

template <class T>
std::vector<T> in_order(const std::vector<T>& x, const std::vector<int>& order) {
  std::vector<T> result;
  result.reserve(order.size());
  for (const int i : order) result.push_back(x[i]);
  return result;
}

// Keys alone have kernels of their own, and argsort shares sort_by_key's.
void check_float_sorts(const offset_list& offsets, int count, int distribution) {
  const auto x = distributed<float>(count, distribution);
  const bool descends = distribution % 2 == 1;
  const auto order = sorting_order(offsets, count, [&](int a, int b) {
    return descends ? ranks_below(x[b], x[a]) : ranks_below(x[a], x[b]);
  });
  const surge::device_vector<int> marks = offsets;
  surge::device_vector<float> keys = x;
  surge::device_vector<int> places(count);
  if (descends) {
    surge::device_vector<float> alone = x;
    surge::sort(alone, surge::segments(marks), surge::greater<>{});
    EXPECT_TRUE(holds(alone, in_order(x, order)));
    surge::argsort_into(keys, places, surge::segments(marks), surge::greater<>{});
    EXPECT_TRUE(holds(keys, x));
  } else {
    places = sorting_order({}, count, std::less<>{});
    surge::sort_by_key(keys, places, surge::segments(marks));
    EXPECT_TRUE(holds(keys, in_order(x, order)));
  }
  EXPECT_TRUE(holds(places, order));
}

TEST(Segments, SortsAreStableAtEveryLength) {
  int distribution = 0;
  for_each_raggedness({0, 700, many / 2}, [&](const offset_list& offsets, int count) {
    check_float_sorts(offsets, count, distribution++ % distributions);
  });
  check_float_sorts(ragged(1, many / 2), many / 2, 9);  // zeros and NaNs, which ranks cannot tell apart
  // Segments that need one level of sample sort beside some that need two: few, or among many empty ones.
  for (distribution = keeps_small ? 5 : 0; distribution < (keeps_small ? 6 : distributions); ++distribution) {
    offset_list offsets = {2, 9000, 9003, 540000, 545000};
    offsets.resize(distribution % 2 == 0 ? 5 : 5000, offsets.back());
    check_float_sorts(offsets, 545001, distribution);
  }
  if (on_gpu) check_float_sorts({5, 700000, 700000, 2000000, 2100000, 5000000}, 5000000, 6);
}

// A wave sorts its segments in registers unless one is longer than 20.
TEST(Segments, TinyOnesAreSortedBesideOthers) {
  offset_list offsets = {3};
  for (int s = 1; s < 3000; ++s)
    offsets.push_back(offsets.back() + (s % 500 == 0 ? 21 : s < 200 ? 20 : s * 8 % 21));
  for (const int distribution : {5, 6, 9}) check_float_sorts(offsets, offsets.back() + 2, distribution);
}

TEST(Segments, FewOfEveryKindAreSortedTogether) {
  const offset_list offsets = {1, 1, 2, 4, 21, 277, 534, 4630, 8727, 8760};
  for (const int distribution : {5, 6, 9}) check_float_sorts(offsets, 8761, distribution);
#if EMULATED
  surge::device_vector<float> keys(9000);
  const surge::device_vector<int> marks = {0, 100, 4196, 8000};
  emulator::reset_counters();
  surge::sort(keys, surge::segments(marks), surge::greater<>{});
  EXPECT_EQ(emulator::counts().launches, 1U) << "none is long";
#endif
}

#if EMULATED || SURGE_BACKEND_CPU  // the GPU compilers are slow over one more kind of sort
TEST(Segments, SortAReversedViewUnderAComparator) {
  for_each_raggedness({many / 3}, [](const offset_list& offsets, int count) {
    const auto x = random_values<int>(count, 0, 3000);
    const auto expected =
        in_order(x, sorting_order(offsets, count, [&](int a, int b) { return x[a] / 10 < x[b] / 10; }));
    const surge::device_vector<int> marks = offsets;
    surge::device_vector<int> keys(x.rbegin(), x.rend());
    surge::sort(view_of(keys).flip(0), surge::segments(marks), by_tens{});
    EXPECT_TRUE(holds(keys, std::vector<int>(expected.rbegin(), expected.rend())));
  });
}
#endif

TEST(Segments, BadOffsetsThrowAndLoseNothing) {
  const int count = keeps_small ? 9000 : many;
  const auto x = random_values<float>(count);
  surge::device_vector<float> data = x;
  surge::device_vector<int> places(count);
  surge::device_vector<affine> maps(count, affine(1));
  const auto check = [&](const offset_list& offsets, const char* text) {
    const surge::device_vector<int> marks = offsets;
    const auto along = surge::segments(marks);
    EXPECT_TRUE(rejects([&] { surge::reduce(view_of(maps), along, affine(1), compose{}); }, text));
    EXPECT_TRUE(rejects([&] { surge::inclusive_scan(data, data, along); }, text));
    EXPECT_TRUE(rejects([&] { surge::sort_by_key(data, places, along); }, text));
    if (!SURGE_BACKEND_CPU) surge::sort_by_key(surge::hip::par_nosync, data, places, along);
    EXPECT_TRUE(holds(data, x));
  };
  check({0, 5, 4, count}, "offset 2 is 4, below the 5 before it");
  check({-1, count}, "offset 0 is -1, outside 0 to");
  check({0, count + 1}, "offset 1 is");
  check({count, 0}, "offset 1 is 0, below");
  check({0, std::numeric_limits<int>::max(), std::numeric_limits<int>::min(), 3}, "offset 1 is 2147483647");
  check(random_values<int>(5000, -count, 2 * count), "offset");
  offset_list nearly = ragged(0, count);
  for (const std::size_t place : {std::size_t{320}, std::size_t{321}, nearly.size() - 2}) {
    std::swap(nearly[place], nearly[place - 1]);
    check(nearly, ("offset " + std::to_string(place) + " is").c_str());
    std::swap(nearly[place], nearly[place - 1]);
  }
}

TEST(Segments, RejectBadShapesAndOverlap) {
  surge::device_vector<int> marks = {0, 1, 2, 4};
  surge::device_vector<float> none;
  surge::device_vector<float> data(4);
  surge::device_vector<int> no_marks;
  EXPECT_TRUE(rejects([&] { surge::segments(no_marks); }, "no offsets"));
  EXPECT_TRUE(rejects([&] { surge::segments(view_of(marks).flip(0)); }, "stride -1"));
  EXPECT_TRUE(rejects([&] { surge::inclusive_scan(data, none, surge::segments(marks)); }, "shape"));
  EXPECT_TRUE(rejects([&] { surge::sort_by_key(data, marks, surge::segments(marks)); },
                      "offsets and output overlap"));
  EXPECT_TRUE(rejects([&] { surge::sort_by_key(none, no_marks, surge::segments(marks)); }, "outside 0 to 0"));
}

#if !SURGE_BACKEND_CPU

TEST(Segments, GraphsReplayOnNewOffsets) {
  const int count = many / 3;
  offset_list offsets(200);
  surge::device_vector<int> marks = offsets;
  surge::device_vector<float> keys(count);
  surge::device_vector<int> places(count);
  const stream recorder;
  const graph sort_and_scan(recorder, [&] {
    surge::sort_by_key(recorder.par(), keys, places, surge::segments(marks));
    surge::inclusive_scan(recorder.par(), keys, keys, surge::segments(marks));
  });

  const auto x = random_values<float>(count, -2, 2);
  for (const int reach : {-count, count, count / 50}) {  // the first replay has bad offsets
    offsets = random_values<int>(200, std::min(reach, 0), std::abs(reach));
    std::sort(offsets.begin(), offsets.end());
    if (reach > 0) offsets.back() = count;
    surge::copy(offsets.begin(), offsets.end(), marks.begin());
    surge::copy(x.begin(), x.end(), keys.begin());
    sort_and_scan.replay();
    std::vector<float> expected = x;
    each_segment(reach > 0 ? offsets : offset_list{}, [&](int first, int last) {
      std::sort(expected.begin() + first, expected.begin() + last);
      std::partial_sum(expected.begin() + first, expected.begin() + last, expected.begin() + first);
    });
    EXPECT_TRUE(holds(keys, expected));
  }
  surge::release_cache_and_graph_scratch();
}

#endif

}  // namespace
