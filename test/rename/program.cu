#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/detail/execution_policy.h>

// Links roc::rocthrust or Thrust::Thrust.
using namespace thrust::placeholders;
constexpr int MAX_THRUST_N = 3;

int main() {
  const int thrust = 2, thrust_allocator = 1;
  ::thrust::device_vector<int> v(MAX_THRUST_N);
  thrust::sequence(thrust::cuda::par.on(nullptr), v.begin(), v.end());
  thrust::transform(v.begin(), v.end(), v.begin(), thrust * _1 + thrust_allocator);
#if THRUST_VERSION >= 200000
  return thrust::reduce(v.begin(), v.end()) == 9 ? 0 : 1;
#else
  return 1;
#endif
}
