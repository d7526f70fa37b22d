// The program that scripts/compile-time builds, with LIBRARY set to surge or thrust.

#ifndef LIBRARY
#define LIBRARY surge
#endif

// clang-format off
#define HEADER(name) <LIBRARY/name.h>
// clang-format on

#include HEADER(device_vector)
#include HEADER(reduce)
#include HEADER(reverse)
#include HEADER(scan)
#include HEADER(sort)

int main() {
  LIBRARY::device_vector<float> v(1000, 1.0F);
  LIBRARY::sort(v.begin(), v.end());
  LIBRARY::inclusive_scan(v.begin(), v.end(), v.begin());
  LIBRARY::reverse(v.begin(), v.end());
  return LIBRARY::reduce(v.begin(), v.end()) == 500500.0F ? 0 : 1;
}
