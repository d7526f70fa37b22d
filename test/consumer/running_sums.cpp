#include "running_sums.h"

#include <surge/surge.h>

int sum_of_running_sums(surge::device_vector<int>& values) {
  surge::inclusive_scan(values.begin(), values.end(), values.begin());
  return surge::reduce(values.begin(), values.end());
}
