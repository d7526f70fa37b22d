// error: trailing return type
#include <surge/iterator/transform_iterator.h>

void halves(const float* values) {
  surge::make_transform_iterator(values, [] __device__(float x) { return x / 2; });
}
