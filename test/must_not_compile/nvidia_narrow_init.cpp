// error: gives a wider type than init
#include <surge/transform_reduce.h>

int sum(const int* values) {
  return surge::transform_reduce(
      surge::device, values, values + 4, [] __device__(int x) { return x * 0.5; }, 0, surge::plus<>{});
}
