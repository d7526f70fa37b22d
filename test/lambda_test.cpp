// Device lambdas. nvcc bans them in the bodies of tests, so each is in a function of its own.
#include <surge/for_each.h>
#include <surge/iterator/transform_iterator.h>
#include <surge/scan.h>
#include <surge/sort.h>
#include <surge/transform.h>
#include <surge/transform_reduce.h>

#include "support.h"

#if SURGE_BACKEND_CPU
#define DEVICE
#else
#define DEVICE __device__
#endif

namespace lambdas {

using floats = surge::device_vector<float>;

void halve_and_shift(floats& v, float shift) {
  surge::transform(v.begin(), v.end(), v.begin(), [] DEVICE(float x) { return x / 2; });
  surge::for_each(v.begin(), v.end(), [shift] DEVICE(float& x) { x += shift; });
}

void sort_and_scan(floats& v) {
  surge::sort(v.begin(), v.end(), [] DEVICE(float a, float b) { return a > b; });
  const auto doubled =
      surge::make_transform_iterator(v.begin(), [] DEVICE(float x) -> float { return 2 * x; });
  surge::inclusive_scan(doubled, doubled + 3, v.begin(), [] DEVICE(float a, float b) { return a + b; });
}

float sum_of_quarters(const floats& v) {
  return surge::transform_reduce(
      v.begin(), v.end(), [] DEVICE(float x) { return x / 4; }, 0.0F,
      [] DEVICE(float a, float b) { return a + b; });
}

TEST(Lambdas, KeepTheirResultTypes) {
  floats v = {1, 2, 3};
  halve_and_shift(v, 0.25F);
  EXPECT_TRUE(support::holds(v, {0.75F, 1.25F, 1.75F}));
  sort_and_scan(v);
  EXPECT_TRUE(support::holds(v, {3.5F, 6.0F, 7.5F}));
  EXPECT_EQ(sum_of_quarters(v), 4.25F);
}

}  // namespace lambdas
