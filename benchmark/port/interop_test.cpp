// surge and Thrust in one file, as they are while a program is ported call by call.
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>

#include <gtest/gtest.h>

#include <surge/surge.h>

namespace interop {

template <class Iterator, class System>
constexpr bool lies_in = std::is_same_v<surge::iterator_system_t<Iterator>, System>;

static_assert(lies_in<thrust::device_vector<int>::const_iterator, surge::device_system_tag>);
static_assert(lies_in<thrust::host_vector<int>::iterator, surge::host_system_tag>);
static_assert(lies_in<thrust::counting_iterator<int>, surge::any_system_tag>);
static_assert(std::is_same_v<surge::detail::unwrapped_t<thrust::device_vector<int>::iterator>, int*>);

struct increment {
  __host__ __device__ void operator()(int& x) const { ++x; }
};

struct product {
  __host__ __device__ int operator()(thrust::tuple<int, int> t) const {
    return thrust::get<0>(t) * thrust::get<1>(t);
  }
};

TEST(Interop, TakesThrustsIterators) {
  thrust::device_vector<int> v = {3, 1, 2};
  surge::inclusive_scan(v.rbegin(), v.rend(), v.rbegin());
  surge::for_each(v.rbegin(), v.rend(), increment{});
  EXPECT_TRUE(v == (thrust::device_vector<int>{7, 4, 3}));
  EXPECT_EQ(surge::min_element(v.begin(), v.end()), v.begin() + 2);
  EXPECT_EQ(surge::reduce(v), 14);
  const auto indexed = thrust::make_zip_iterator(v.begin(), thrust::make_counting_iterator(1));
  EXPECT_EQ(surge::transform_reduce(indexed, indexed + 3, product{}, 0, thrust::plus<int>()), 24);

  const surge::device_vector<int> ours(v.begin(), v.end());
  thrust::host_vector<int> back(3);
  surge::copy(ours.begin(), ours.end(), back.begin());
  EXPECT_TRUE(back == v);
}

// One number from each of Thrust's three distributions.
template <class Engine, class Integers, class Uniform, class Normal>
struct draws {
  __host__ __device__ double operator()(std::ptrdiff_t i) const {
    Engine engine(7);
    engine.discard(static_cast<unsigned long long>(i));
    return i % 3 == 0   ? Integers(3, 1000)(engine)
           : i % 3 == 1 ? Uniform(-1, 2)(engine)
                        : Normal(1, 2)(engine);
  }
};

template <class Ours, class Theirs>
void check_engine() {
  Ours ours(12345);
  Theirs theirs(12345);
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(ours(), theirs());

  surge::device_vector<double> on_device(300);
  const draws<Ours, surge::uniform_int_distribution<int>, surge::uniform_real_distribution<float>,
              surge::normal_distribution<double>>
      by_surge;
  const draws<Theirs, thrust::uniform_int_distribution<int>, thrust::uniform_real_distribution<float>,
              thrust::normal_distribution<double>>
      by_thrust;
  surge::tabulate(on_device.begin(), on_device.end(), by_surge);
  const surge::host_vector<double> drawn = on_device;
  for (int i = 0; i < 300; ++i) {
    EXPECT_NEAR(drawn[i], by_thrust(i), 1e-6);
    EXPECT_NEAR(by_surge(i), by_thrust(i), 1e-9);
  }
}

TEST(Interop, DrawsThrustsNumbers) {
  check_engine<surge::minstd_rand, thrust::minstd_rand>();
  check_engine<surge::ranlux48, thrust::ranlux48>();
  check_engine<surge::taus88, thrust::taus88>();
}

template <class Complex>
struct formula {
  __host__ __device__ Complex operator()(std::ptrdiff_t i) const {
    const Complex z(0.1F * static_cast<float>(i) - 2, 0.5F);
    return pow(sqrt(z) / exp(z), 2) + asin(z) * tanh(z) - log(z) * norm(z) + atanh(z);
  }
};

TEST(Interop, ComputesThrustsComplexNumbers) {
  surge::device_vector<surge::complex<float>> v(40);
  surge::tabulate(v.begin(), v.end(), formula<surge::complex<float>>{});
  thrust::complex<float> expected = 0;
  for (int i = 0; i < 40; ++i) expected += formula<thrust::complex<float>>{}(i);
  EXPECT_LT(abs(surge::reduce(v.begin(), v.end()) - surge::complex<float>(expected)), 1e-5F * abs(expected));
}

}  // namespace interop
