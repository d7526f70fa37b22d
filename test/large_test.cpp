// Sizes past 32 bits, which need a real GPU. Inputs are functions of the place, so kernels can check results.
#include <surge/surge.h>

#include "support.h"

#if !SURGE_BACKEND_CPU && !EMULATED

// nvcc allows no device lambda in a test's body, so each test calls a function.
namespace large {

using namespace support;
using byte = std::uint8_t;
using bytes = surge::device_vector<byte>;
using surge::axis;

constexpr index_t two_to_32 = index_t{1} << 32;
constexpr index_t past_32_bits = two_to_32 + 1;

// Byte `shift` of (factor * i + term).
struct pattern {
  std::uint64_t factor;
  std::uint64_t term;
  int shift;
  SURGE_HOST_DEVICE byte operator()(index_t i) const {
    return static_cast<byte>((factor * static_cast<std::uint64_t>(i) + term) >> shift);
  }
};

// It does not repeat after 2^32 places, so an index that is cut short shows.
SURGE_HOST_DEVICE byte noise(index_t i) { return pattern{0x9e3779b97f4a7c15, 0, 56}(i); }

void write(bytes& v, pattern source = {0x9e3779b97f4a7c15, 0, 56}) {
  surge::tabulate(v.begin(), v.end(), source);
}

template <class Right>
struct note_wrong {
  Right right;
  index_t* place;

  SURGE_HOST_DEVICE void operator()(surge::thread_place thread) const {
    for (index_t i = thread.index(); i < place[1]; i += index_t{4096} * thread.block_size) {
      if (!right(i)) place[0] = i;
    }
  }
};

// Whether right(i) holds for every i below `count`.
template <class Right>
testing::AssertionResult everywhere(index_t count, Right right) {
  surge::device_vector<index_t> place = {-1, count};
  surge::launch(surge::blocks<>(4096), note_wrong<Right>{right, place.data().get()});
  return place[0] == -1 ? testing::AssertionSuccess()
                        : testing::AssertionFailure() << "wrong at " << place[0];
}

struct follows {
  const byte* data;
  pattern expected;
  SURGE_HOST_DEVICE bool operator()(index_t i) const { return data[i] == expected(i); }
};

testing::AssertionResult matches(const bytes& v, pattern expected) {
  return everywhere(std::ssize(v), follows{v.data().get(), expected});
}

#define RIGHT_AT(i) [=] SURGE_HOST_DEVICE(index_t i) -> bool

#define LARGE_TEST(name)       \
  void name();                 \
  TEST(Large, name) {          \
    if (!on_gpu) GTEST_SKIP(); \
    name();                    \
    surge::release_cache();    \
  }                            \
  void name()

LARGE_TEST(ReducesComputedSequences) {
  const auto ones = surge::make_constant_iterator<std::int64_t>(1);
  EXPECT_EQ(surge::reduce(ones, ones + 10000000000), 10000000000);
  const auto counted = surge::make_counting_iterator(0);
  EXPECT_EQ(surge::reduce(counted, counted + 0x7fffffff, 0, surge::maximum<>{}), 0x7ffffffe);
}

LARGE_TEST(FillsReducesScansAndReverses) {
  bytes v(past_32_bits, 3);
  EXPECT_TRUE(matches(v, {0, 3, 0}));
  v.back() = 2;
  EXPECT_EQ(surge::sum(v), 3 * past_32_bits - 1);
  EXPECT_DOUBLE_EQ(surge::norm(v), std::sqrt(9.0 * past_32_bits - 5));
  EXPECT_EQ(surge::find_min(v).index, two_to_32);
  EXPECT_EQ(surge::top_k(v, 1, surge::less<>{}).indices(0), two_to_32);
  surge::exclusive_scan(v.begin(), v.end(), v.begin());
  EXPECT_TRUE(matches(v, {3, 0, 0}));
  write(v, {2654435761, 0, 29});
  surge::reverse(v.begin(), v.end());
  EXPECT_TRUE(matches(v, {0 - std::uint64_t{2654435761}, std::uint64_t{2654435761} << 32, 29}));

  write(v);
  surge::adjacent_difference(v.begin(), v.end(), v.begin());
  const byte* const x = v.data().get();
  const auto is_difference = RIGHT_AT(i) { return x[i] == byte(noise(i) - (i == 0 ? 0 : noise(i - 1))); };
  EXPECT_TRUE(everywhere(past_32_bits, is_difference));
}

struct byte_less {
  SURGE_HOST_DEVICE bool operator()(byte a, byte b) const { return a < b; }
};

LARGE_TEST(Sorts) {
  bytes v(two_to_32);
  write(v, {2654435761, 0, 24});
  surge::sort(v.begin(), v.end());
  EXPECT_TRUE(matches(v, {1, 0, 24}));
  write(v, {2654435761, 0, 24});
  surge::sort(v.begin(), v.end(), byte_less{});
  EXPECT_TRUE(matches(v, {1, 0, 24}));

  v = bytes(2 * two_to_32);
  write(v, {2654435761, 0, 25});
  surge::sort(v.begin(), v.end());
  EXPECT_TRUE(matches(v, {1, 0, 25}));
}

// Of 2^33 bytes, each value 2^25 times in a row.
LARGE_TEST(WorksOnSortedRuns) {
  bytes v(2 * two_to_32, surge::no_init);
  write(v, {1, 0, 25});
  bytes values(256);
  write(values, {1, 0, 0});
  surge::device_vector<index_t> numbers(256);
  const index_t* const number = numbers.data().get();
  surge::lower_bound(v.begin(), v.end(), values.begin(), values.end(), numbers.begin());
  const auto is_start = RIGHT_AT(i) { return number[i] == i << 25; };
  EXPECT_TRUE(everywhere(256, is_start));

  const surge::constant_iterator<index_t> ones(1);
  EXPECT_EQ(surge::reduce_by_key(v.begin(), v.end(), ones, values.begin(), numbers.begin()).first,
            values.end());
  EXPECT_TRUE(holds(numbers, std::vector<index_t>(256, 1 << 25)));

  bytes out(v.size(), surge::no_init);
  surge::inclusive_scan_by_key(v.begin(), v.end(), v.begin(), out.begin());
  const byte* const sums = out.data().get();
  const auto is_sum = RIGHT_AT(i) { return sums[i] == byte((i >> 25) * (i + 1)); };
  EXPECT_TRUE(everywhere(std::ssize(v), is_sum));

  out = bytes(2 * v.size(), surge::no_init);
  surge::merge(v.begin(), v.end(), v.begin(), v.end(), out.begin());
  EXPECT_TRUE(matches(out, {1, 0, 26}));
  out.resize(v.size());
  EXPECT_EQ(surge::set_union(v.begin(), v.end(), v.begin() + two_to_32, v.end(), out.begin()), out.end());
  EXPECT_TRUE(matches(out, {1, 0, 25}));
}

struct is_high {
  SURGE_HOST_DEVICE bool operator()(byte x) const { return x >= 128; }
};

LARGE_TEST(PartitionsAndDraws) {
  bytes v(2 * two_to_32, surge::no_init);
  write(v, {1, 0, 25});
  EXPECT_EQ(surge::partition(v.begin(), v.end(), is_high{}), v.begin() + two_to_32);
  EXPECT_TRUE(matches(v, {1, two_to_32, 25}));

  // A fill continues where the one before it stopped.
  surge::philox whole(3);
  surge::philox in_parts(3);
  bytes part(two_to_32 / 2, surge::no_init);
  surge::fill_uniform(v, whole);
  for (index_t first = 0; first < std::ssize(v); first += std::ssize(part)) {
    surge::fill_uniform(part, in_parts);
    EXPECT_TRUE(surge::equal(part.begin(), part.end(), v.begin() + first));
  }
}

// The lines of a row-major matrix.
struct lines {
  index_t count;
  index_t length;
  int axis;

  surge::dims<2> shape(index_t size) const { return {axis == 0 ? size : count, axis == 0 ? count : size}; }
  SURGE_HOST_DEVICE index_t step() const { return axis == 0 ? count : 1; }
  SURGE_HOST_DEVICE index_t position(index_t i) const { return axis == 0 ? i / count : i % length; }
  SURGE_HOST_DEVICE index_t place(index_t line, index_t k) const {
    return axis == 0 ? k * count + line : line * length + k;
  }
};

void scan_and_reverse(lines all) {
  bytes v(all.count * all.length, surge::no_init);
  const byte* const x = v.data().get();
  const surge::view<byte, 2> matrix(v.data(), all.shape(all.length));
  write(v);
  surge::inclusive_scan(matrix, matrix, axis(all.axis));
  const auto is_sum = RIGHT_AT(i) {
    return x[i] == byte(noise(i) + (all.position(i) == 0 ? 0 : x[i - all.step()]));
  };
  EXPECT_TRUE(everywhere(std::ssize(v), is_sum));

  write(v);
  surge::reverse(matrix, axis(all.axis));
  const auto is_mirrored = RIGHT_AT(i) {
    return x[i] == noise(i + (all.length - 1 - 2 * all.position(i)) * all.step());
  };
  EXPECT_TRUE(everywhere(std::ssize(v), is_mirrored));
}

void reduce_and_sort(lines all) {
  bytes v(all.count * all.length, surge::no_init);
  const byte* const x = v.data().get();
  const surge::view<byte, 2> matrix(v.data(), all.shape(all.length));
  write(v);
  const auto sums = surge::sum(matrix, axis(all.axis));
  const auto least = surge::find_min(matrix, axis(all.axis));
  const auto best = surge::top_k(matrix, 1, axis(all.axis), surge::less<>{});
  surge::sort(matrix, axis(all.axis));
  const auto* const sum = sums.data().get();
  const index_t* const least_at = least.indices.data().get();
  const index_t* const best_at = best.indices.data().get();
  const auto is_right = RIGHT_AT(line) {
    std::uint64_t total = 0;
    std::uint64_t unmatched = 0;  // a sum that does not depend on the order
    index_t first = 0;
    for (index_t k = 0; k < all.length; ++k) {
      const index_t i = all.place(line, k);
      total += noise(i);
      unmatched += noise(noise(i)) - noise(x[i]);
      if (noise(i) < noise(all.place(line, first))) first = k;
      if (k > 0 && x[i] < x[i - all.step()]) return false;
    }
    return std::uint64_t(sum[line]) == total && least_at[line] == first && best_at[line] == first &&
           unmatched == 0;
  };
  EXPECT_TRUE(everywhere(all.count, is_right));
}

LARGE_TEST(WorksAlongEitherAxis) {
  for (const int along : {0, 1}) {
    for (const lines all : {lines{65539, 65537, along}, lines{two_to_32 / 20 + 1, 21, along}}) {
      SCOPED_TRACE(std::to_string(all.count) + " lines along axis " + std::to_string(along));
      scan_and_reverse(all);
      reduce_and_sort(all);
    }
  }
}

LARGE_TEST(WorksAlongLinesPast32Bits) {
  for (const int along : {0, 1}) {
    SCOPED_TRACE(along);
    const lines two{2, past_32_bits + 2, along};
    scan_and_reverse(two);
    surge::device_array<byte, 2> a(two.shape(two.length), 2);
    a.data()[two.place(1, past_32_bits)] = 1;
    EXPECT_EQ(surge::sum(a, axis(along))(1), 2 * two.length - 1);
    EXPECT_DOUBLE_EQ(surge::norm(a, axis(along))(1), std::sqrt(4.0 * (past_32_bits + 2) - 3));
    EXPECT_EQ(surge::find_min(a, axis(along)).indices(1), past_32_bits);
    EXPECT_EQ(surge::top_k(a, 1, axis(along), surge::less<>{}).indices.data()[1], past_32_bits);
    surge::sort(a, axis(along));
    EXPECT_EQ(surge::find_min(a, axis(along)).indices(1), 0);
    EXPECT_EQ(surge::sum(a, axis(along))(1), 2 * two.length - 1);
  }
}

// One segment is longer than 2^32, and the last ones start past that.
LARGE_TEST(WorksOnSegmentsAndCounts) {
  constexpr index_t size = two_to_32 + 5000;
  const surge::device_vector<index_t> offsets = {0, 3, past_32_bits + 9, past_32_bits + 9, size};
  const auto ragged = surge::segments(offsets);
  bytes v(size, 2);
  v[past_32_bits] = v[size - 1] = 1;
  const auto counts = surge::bincount(v);
  EXPECT_EQ(counts(1), 2);
  EXPECT_EQ(counts(2), size - 2);
  surge::sort(v, ragged);
  const surge::device_vector<index_t> last_start = {past_32_bits + 9};
  EXPECT_EQ(surge::take(v, last_start)(0), 1);
  EXPECT_EQ(v[3], 1);
  const auto sums = surge::sum(v, ragged);
  EXPECT_EQ(sums(1), 2 * (past_32_bits + 6) - 1);
  EXPECT_EQ(sums(3), 2 * 4990 - 1);

  write(v);
  surge::inclusive_scan(v, v, ragged);
  const byte* const x = v.data().get();
  const auto is_sum = RIGHT_AT(i) {
    return x[i] == byte(noise(i) + (i == 0 || i == 3 || i == past_32_bits + 9 ? 0 : x[i - 1]));
  };
  EXPECT_TRUE(everywhere(size, is_sum));
}

LARGE_TEST(ScansAlongAnAxisOfOneElement) {
  const surge::dims<3> shape(309504, 1, 16384);
  const surge::device_array<byte, 3> zeros(shape);
  bytes out(zeros.size(), 1);
  surge::inclusive_scan(zeros, surge::view<byte, 3>(out.data(), shape), axis(1));
  EXPECT_TRUE(matches(out, {0, 0, 0}));
}

LARGE_TEST(Transposes) {
  for (const index_t side : {65536, 65539}) {
    bytes v(side * side, surge::no_init);
    write(v);
    const surge::device_array<byte, 2> turned(surge::view<byte, 2>(v.data(), {side, side}).permute({1, 0}));
    const byte* const x = turned.data().get();
    const auto is_turned = RIGHT_AT(i) { return x[i] == noise(i % side * side + i / side); };
    EXPECT_TRUE(everywhere(side * side, is_turned));
  }
}

}  // namespace large

#endif
