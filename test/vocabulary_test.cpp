// Tuples, placeholders, complex numbers and random engines, against the standard library's.
#include <complex>
#include <random>
#include <sstream>
#include <tuple>

#include <gtest/gtest.h>

#include <surge/complex.h>
#include <surge/random.h>
#include <surge/system/system_error.h>
#include <surge/version.h>

namespace {

static_assert(std::is_trivially_copyable_v<surge::tuple<int, float>> &&
              std::is_trivially_copyable_v<surge::pair<int, float>>);
static_assert(alignof(surge::complex<float>) == 8 && SURGE_MAJOR_VERSION == 3);

TEST(Tuple, ActsLikeTheStandardOne) {
  int a = 0;
  double b = 0;
  surge::tie(a, b) = surge::make_pair(1, 2.5F);
  const auto [x, y] = surge::tuple<long, double>(std::make_tuple(a, b));
  EXPECT_EQ(x, 1);
  EXPECT_EQ(y, 2.5);
  EXPECT_TRUE(surge::tie(a, b) < surge::make_tuple(1, 3.0) && surge::tie(a, b) >= surge::make_tuple(0, 3.0));
  surge::pair<int, int> p = std::make_pair(3, 4);
  surge::pair<int, int> q;
  surge::swap(p, q);
  const std::pair<int, long> standard = q;
  EXPECT_TRUE(standard == std::make_pair(3, 4L) && p == surge::make_pair(0, 0));
}

TEST(Placeholders, ComputeAndAssign) {
  using namespace surge::placeholders;
  EXPECT_EQ((2.5F * _1 + _2)(2, 1), 6.0F);
  EXPECT_FALSE((_1 != 0 && 10 / _1 > 1)(0));
  int x = 1;
  (_1 += _2 << 1)(x, 3);
  (_1 = -_1)(x);
  EXPECT_EQ(x, -7);
  EXPECT_TRUE(surge::not_fn(surge::less<int>{})(2, 1));
}

TEST(Complex, MatchesTheStandardOne) {
  const double parts[] = {-30, -2, -1, -0.3, -1e-9, -0.0, 0, 1e-9, 0.6, 1, 7};
  for (const double re : parts) {
    for (const double im : parts) {
      const surge::complex<double> z(re, im);
      const std::complex<double> standard = z;
      const auto check = [&](const char* name, std::complex<double> ours, std::complex<double> expected) {
        if (std::isfinite(std::abs(expected))) {
          EXPECT_LE(std::abs(ours - expected), 1e-13 * std::abs(expected)) << name << z << " gives " << ours;
        }
      };
#define CHECK(f) check(#f, surge::f(z), std::f(standard))
      CHECK(abs), CHECK(arg), CHECK(norm), CHECK(conj), CHECK(proj), CHECK(exp), CHECK(log), CHECK(log10);
      CHECK(sqrt), CHECK(sin), CHECK(cos), CHECK(tan), CHECK(sinh), CHECK(cosh), CHECK(tanh), CHECK(asin);
      CHECK(acos), CHECK(atan), CHECK(asinh), CHECK(acosh), CHECK(atanh);
      check("pow", pow(z, 2.5), std::pow(standard, 2.5));
      check("arithmetic", (z * z - 3) / (surge::complex<float>(1, 2) + z),
            (standard * standard - 3.0) / (std::complex<double>(1, 2) + standard));
    }
  }
  std::stringstream text;
  text << surge::complex<float>(std::complex<double>(1, -2)) << " 3 (4";
  surge::complex<float> first;
  surge::complex<float> second;
  text >> first >> second;
  EXPECT_TRUE(first == surge::complex<float>(1, -2) && second == 3);
  EXPECT_FALSE(text >> first);
}

// The 10000th result from the default seed is published for each engine.
template <class Engine>
void check_engine(typename Engine::result_type expected) {
  Engine stepped;
  for (int i = 1; i < 10000; ++i) stepped();
  Engine skipped;
  skipped.discard(9999);
  std::stringstream text;
  text << skipped;
  Engine restored(5);
  EXPECT_TRUE(restored != skipped);
  text >> restored;
  EXPECT_TRUE(restored == stepped);
  EXPECT_EQ(restored(), expected);
}

TEST(Engines, GiveThrustsSequences) {
  check_engine<surge::minstd_rand0>(1043618065);
  check_engine<surge::minstd_rand>(399268537);
  check_engine<surge::ranlux24_base>(7937952);
  check_engine<surge::ranlux48_base>(192113843633948);
  check_engine<surge::ranlux24>(9901578);
  check_engine<surge::ranlux48>(88229545517833);
  check_engine<surge::random::taus88>(3535848941);
}

TEST(Distributions, HaveTheirMoments) {
  surge::default_random_engine engine(9);
  surge::uniform_int_distribution<int> die(-3, 2);
  surge::uniform_real_distribution<float> uniform(2, 4);
  surge::normal_distribution<double> normal(1, 3);
  constexpr int draws = 30000;
  int faces[6] = {};
  double uniform_sum = 0;
  double squares = 0;
  for (int i = 0; i < draws; ++i) {
    ++faces[die(engine) + 3];
    uniform_sum += uniform(engine);
    squares += std::pow(normal(engine) - 1, 2);
  }
  for (const int count : faces) EXPECT_NEAR(count, draws / 6.0, 300);
  EXPECT_NEAR(uniform_sum / draws, 3, 0.02);
  EXPECT_NEAR(squares / draws, 9, 0.3);
  std::mt19937 standard;
  EXPECT_LT(uniform(standard), uniform.b());
}

TEST(SystemError, HasThrustsNames) {
  const surge::system::system_error error(2, surge::cuda_category(), "mine");
  EXPECT_TRUE(error.code() == surge::error_code(2, surge::hip_category()));
}

}  // namespace
