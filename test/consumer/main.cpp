// Plain C++ in any project: it owns a device container and leaves the kernels to running_sums.cpp.

#include <surge/runtime.h>

#include <iostream>
#include <string_view>
#include <vector>

#include "running_sums.h"

#if defined(__CUDACC__) || defined(__HIP__)
#error "Linking surge::surge forced a plain C++ file into device mode"
#endif

int main(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[1]) != surge::backend_name) {
    std::cerr << "unexpected backend " << surge::backend_name << '\n';
    return 1;
  }
  if (!SURGE_BACKEND_CPU && surge::device_count() == 0) {
    std::cout << "built and started; there is no GPU to run the kernels on\n";
    return 0;
  }
  const std::vector<int> input{1, 2, 3};
  surge::device_vector<int> values(input.begin(), input.end());
  const int sum = sum_of_running_sums(values);
  std::cout << "1 + 3 + 6 = " << sum << '\n';
  return sum == 10 ? 0 : 1;
}
