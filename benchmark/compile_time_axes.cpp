// The along-axis program that scripts/compile-time builds.

#include <surge/device_array.h>
#include <surge/reduce.h>
#include <surge/scan.h>

int main() {
  surge::device_array<float, 2> x({1000, 512}, 1.0F);
  surge::inclusive_scan(x, x, surge::axis(1));
  const auto sums = surge::reduce(x, surge::axis(0));
  return sums.view().at(511) == 512000.0F ? 0 : 1;
}
