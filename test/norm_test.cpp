#include <cmath>
#include <complex>
#include <limits>

#include <surge/norm.h>

#include "half.h"
#include "support.h"

namespace {

// A user's number: a multiple of 1/4.
struct quarters {
  int count;
};

}  // namespace

template <>
struct surge::number_traits<quarters> {
  SURGE_HOST_DEVICE static std::array<float, 1> components(quarters x) {
    return {static_cast<float>(x.count) / 4};
  }
};

namespace {

using namespace support;

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T, class... P>
auto norm_of(const std::vector<T>& values, P... p) {
  const surge::device_vector<T> v = values;
  return surge::norm(v.begin(), v.end(), p...);
}

// In long double, whose range holds every power that the tests take.
template <class T>
long double reference(const std::vector<T>& values, double p) {
  long double result = p == -infinity ? std::numeric_limits<long double>::infinity() : 0;
  for (const T& value : values) {
    const long double x = std::abs(static_cast<long double>(value));
    if (std::isinf(p)) {
      result = p > 0 ? std::max(result, x) : std::min(result, x);
    } else {
      result += p == 0 ? x != 0 : std::pow(x, p);
    }
  }
  return std::isinf(p) || p == 0 ? result : std::pow(result, 1 / static_cast<long double>(p));
}

template <class T>
void check_norm(const std::vector<T>& values, double p) {
  const auto expected = static_cast<T>(reference(values, p));
  const T actual = norm_of(values, p);
  const double tolerance = 16 * std::numeric_limits<T>::epsilon() / (p == 0 ? 1 : std::min(1.0, std::abs(p)));
  EXPECT_TRUE(actual == expected || std::abs(actual - expected) <= tolerance * expected)
      << actual << ", expected " << expected << "; p = " << p << ", " << values.size() << " elements";
}

TEST(Norm, AtEveryLength) {
  for (const index_t n : lengths()) check_norm(random_values<float>(n, -9, 9), 2);
}

TEST(Norm, NeitherOverflowsNorUnderflows) {
  EXPECT_FLOAT_EQ(norm_of<float>({1e20F, 1, 1}), 1e20F);
  EXPECT_FLOAT_EQ(norm_of<float>({1e-20F}), 1e-20F);
  EXPECT_EQ(norm_of<float>({1e-45F}), 1e-45F);
  for (const double p : {2.0, 1.0, 0.0, infinity, -infinity, 3.0, 0.5, -1.5}) {
    for (int exponent = -140; exponent <= 116; exponent += keeps_small ? 32 : 4) {
      std::vector<float> floats = random_values<float>(5, 1, 9);
      for (float& x : floats) x = std::ldexp(x, std::max(exponent, -120));
      check_norm(floats, p);
      std::vector<double> doubles = random_values<double>(300, -9, 9);
      for (double& x : doubles) x = std::ldexp(x + 0.5, exponent * 7);
      check_norm(doubles, p);
    }
    check_norm<float>({}, p);
    check_norm<float>({0, 0}, p);
    check_norm<float>({0, 3, 1e30F}, p);
    check_norm<float>({1, static_cast<float>(infinity), 2, -static_cast<float>(infinity)}, p);
  }
  check_norm<float>({1e-40F, 1e20F}, 0.03125);
  check_norm(std::vector<float>(32, 1e-30F), 0.03125);
}

TEST(Norm, IsNaNIfAnElementIs) {
  std::vector<float> values(5000, static_cast<float>(infinity));
  values[4321] = std::nanf("");
  for (const double p : {2.0, 1.0, 0.0, infinity, -infinity, 3.0, -1.0}) {
    EXPECT_TRUE(std::isnan(norm_of(values, p))) << p;
    EXPECT_TRUE(std::isnan(norm_of<float>({std::nanf("")}, p))) << p;
  }
  EXPECT_TRUE(rejects([&] { norm_of(values, std::nan("")); }, "norm: p is NaN"));
}

TEST(Norm, TakesEveryKindOfNumber) {
  EXPECT_EQ(norm_of<half>({half(600.0F), half(800.0F)}), 1000.0F);
  EXPECT_EQ(norm_of<int>({std::numeric_limits<int>::min(), 0}), 2147483648.0);
  EXPECT_FLOAT_EQ(norm_of<std::complex<float>>({{3e30F, 0}, {0, -4e30F}}), 5e30F);
  EXPECT_EQ(norm_of<quarters>({{12}, {-16}}), 5.0F);
  EXPECT_EQ(surge::norm(std::complex<float>(3, 4)), 25.0F);
  const std::vector<std::complex<double>> on_host = {{3, 4}, {-5, 12}};
  EXPECT_EQ(surge::norm(on_host.begin(), on_host.end(), 1), 18.0);
}

TEST(Norm, WritesToTheDevice) {
  surge::device_vector<float> v = {3, 4, 0};
  surge::norm_into(v.begin(), v.begin() + 2, v.begin() + 2);
  EXPECT_EQ(v[2], 5.0F);
}

}  // namespace
