#include <algorithm>
#include <cmath>
#include <numbers>

#include <surge/launch.h>
#include <surge/philox.h>

#include "half.h"
#include "streams.h"
#include "support.h"

namespace {

using namespace support;
using words = std::vector<std::uint32_t>;

words next_words(surge::philox rng, std::size_t count) {
  words drawn(count);
  std::generate(drawn.begin(), drawn.end(), rng);
  return drawn;
}

// The known answers that the authors of Philox publish with Random123.
TEST(Philox, GivesTheKnownAnswers) {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  EXPECT_EQ(next_words(surge::philox(0), 4), (words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(next_words(surge::philox(ones, ones, ones), 4),
            (words{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(next_words(surge::philox(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88), 4),
            (words{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(FillUniform, DependsOnStateAndPositionAlone) {
  for (const index_t n : lengths()) {
    SCOPED_TRACE(n);
    surge::philox rng(7, 1, 0xfffffffe);
    std::vector<float> expected(n + 2);
    const words bits = next_words(rng, n);
    const index_t start = n / 2 % 2;
    for (index_t i = 0; i < n; ++i) expected[start + i] = std::ldexp(static_cast<float>(bits[i] >> 8), -24);
    surge::device_vector<float> v(n + 2);
    surge::fill_uniform(surge::view<float, 3>(v.data() + start, {1, n, 1}), rng);
    EXPECT_TRUE(holds(v, expected));
    EXPECT_EQ(rng.offset(), 0xfffffffeU + static_cast<std::uint64_t>(n + 3) / 4);
  }
}

TEST(FillUniform, IgnoresStrides) {
  for (const index_t columns : {8, 7}) {
    std::vector<float> dense(15 * columns);
    surge::fill_uniform(dense, surge::philox(3), -2, 2);
    std::vector<float> expected(2 * dense.size());
    for (index_t i = 0; i < std::ssize(dense); ++i)
      expected[28 - i / columns * 2 + i % columns * 30] = dense[i];
    surge::device_vector<float> v(expected.size());
    surge::fill_uniform(surge::view<float, 3>(v.data() + 28, {3, 5, columns}, {-10, -2, 30}),
                        surge::philox(3), -2, 2);
    EXPECT_TRUE(holds(v, expected));
  }
}

TEST(FillUniform, CoversItsRangeAndNoMore) {
  surge::philox rng(1);
  surge::device_vector<std::int64_t> dice(6000);
  surge::fill_uniform(dice, rng, -2, 3);
  const std::vector<std::int64_t> thrown = download(dice);
  EXPECT_TRUE(std::all_of(thrown.begin(), thrown.end(), [](auto face) { return -2 <= face && face <= 3; }));
  for (int face = -2; face <= 3; ++face)
    EXPECT_LT(std::abs(std::count(thrown.begin(), thrown.end(), face) - 1000), 120);

  std::vector<std::uint64_t> whole(1);
  surge::fill_uniform(whole, surge::philox(0));
  EXPECT_EQ(whole[0], 0xe169c58d6627e8d5);
  surge::fill_uniform(whole, surge::philox(0), 0, ~std::uint64_t{0});
  EXPECT_EQ(whole[0], 0x9b00dbd8bc57ac4c);

  surge::device_vector<bfloat16> coarse(20000);
  surge::fill_uniform(coarse, rng);
  double sum = 0;
  for (const bfloat16 x : download(coarse)) {
    ASSERT_LT(static_cast<float>(x), 1);
    sum += static_cast<float>(x);
  }
  EXPECT_NEAR(sum / 20000, 0.5, 0.01);
}

TEST(FillUniform, RejectsImpossibleParameters) {
  surge::philox rng(1);
  std::vector<std::uint8_t> bytes(4);
  std::vector<float> floats(4);
  EXPECT_TRUE(rejects([&] { surge::fill_uniform(bytes, rng, 0, 256); }, "bound 256 does not fit"));
  EXPECT_TRUE(rejects([&] { surge::fill_uniform(bytes, rng, 2, 1); }, "2 is above the upper 1"));
  EXPECT_TRUE(rejects([&] { surge::fill_uniform(floats, rng, 0, NAN); }, "nan does not fit"));
  EXPECT_TRUE(rejects([&] { surge::fill_normal(floats, rng, 0, -1); }, "is negative"));
  EXPECT_TRUE(rejects([&] { surge::fill_uniform(surge::host_view<float, 1>(floats.data(), {4}, {0}), rng); },
                      "overlaps itself"));
  EXPECT_EQ(rng.offset(), 0U);
}

// The device gives the host's bits, and they are Box and Muller's numbers.
template <class T, class Word>
void check_normals(std::size_t n, double tolerance) {
  surge::device_vector<T> on_device(n);
  std::vector<T> on_host(n);
  std::vector<Word> bits(n);
  surge::fill_normal(on_device, surge::philox(5), 1, 2);
  surge::fill_normal(on_host, surge::philox(5), 1, 2);
  surge::fill_uniform(bits, surge::philox(5));
  EXPECT_TRUE(holds(on_device, on_host));
  const long double step = std::ldexp(1.0L, -8 * static_cast<int>(sizeof(Word)));
  for (std::size_t i = 0; i < n; i += 2) {
    const long double radius = std::sqrt(-2 * std::log((static_cast<long double>(bits[i]) + 0.5L) * step)) *
                               (bits[i + 1] % 2 == 0 ? 1 : -1);
    const long double angle = static_cast<long double>(static_cast<std::make_signed_t<Word>>(bits[i + 1])) *
                              step * std::numbers::pi_v<long double>;
    const long double error = std::hypot((on_host[i] - 1) / 2 - radius * std::cos(angle),
                                         (on_host[i + 1] - 1) / 2 - radius * std::sin(angle));
    ASSERT_LT(error, tolerance * (std::abs(radius) + 1 / std::abs(radius))) << i;
  }
}

TEST(FillNormal, IsAccurateAndTheSameEverywhere) {
  check_normals<float, std::uint32_t>(on_gpu ? 1 << 24 : 20000, 6e-7);
  check_normals<double, std::uint64_t>(20000, 1.5e-15);
}

TEST(FillNormal, IsFiniteAtTheExtremeBits) {
  for (const std::uint32_t word : {0U, 0xffffffffU}) {
    const std::uint32_t bits[] = {word, word, word, word};
    float narrow[2];
    double wide[2];
    surge::detail::normal_pair<float>{}(bits, narrow);
    surge::detail::normal_pair<double>{}(bits, wide);
    EXPECT_NEAR(narrow[0], word == 0 ? 6.764 : 0, 1e-3);
    EXPECT_NEAR(wide[0], word == 0 ? 9.493 : 0, 1e-3);
  }
}

struct draw_in_thread {
  float* out;

  SURGE_HOST_DEVICE void operator()(surge::thread_place place) const {
    surge::philox rng(9, static_cast<std::uint64_t>(place.index()));
    const float first = rng.uniform();
    out[place.index()] = first + rng.normal();
  }
};

TEST(Philox, ServesEachThreadOfAKernel) {
  constexpr int n = 4096;
  surge::device_vector<float> v(n);
  surge::launch(surge::blocks_for(n), draw_in_thread{v.data().get()});
  double sum = 0;
  double squares = 0;
  for (const double x : download(v)) sum += x, squares += (x - 0.5) * (x - 0.5);
  EXPECT_NEAR(sum / n, 0.5, 0.06);
  EXPECT_NEAR(squares / n, 1 + 1.0 / 12, 0.1);
}

TEST(DevicePhilox, FollowsThePlainOneAndDrawsAfreshInAGraph) {
  surge::philox plain(4, 2, 1);
  surge::device_philox stored(4, 2, 1);
  std::vector<float> expected(101);
  surge::device_vector<float> v(101);
  surge::fill_normal(v, stored);
  surge::fill_normal(expected, plain);
  EXPECT_TRUE(holds(v, expected));
#if !SURGE_BACKEND_CPU
  const stream recorder;
  const graph fill(recorder, [&] { surge::fill_normal(recorder.par(), v, stored); });
  for (int replay = 0; replay < 2; ++replay) {
    fill.replay();
    surge::fill_normal(expected, plain);
    EXPECT_TRUE(holds(v, expected));
  }
#endif
  EXPECT_EQ(*stored.offset(), plain.offset());
}

}  // namespace
