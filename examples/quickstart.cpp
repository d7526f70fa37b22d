// Five algorithms on a million numbers, with their results and times.

#include <surge/surge.h>

#include <chrono>
#include <cstdio>
#include <exception>

namespace {

// The microseconds of `call`, after a first call that loads its kernels. `reset` runs before both.
template <class Reset, class Call>
double microseconds(Reset reset, Call call) {
  reset();
  call();
  reset();
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

// Maps 0..size - 1 to 1..size in a scattered order.
struct scatter {
  long long size;
  SURGE_HOST_DEVICE double operator()(long long i) const { return static_cast<double>(i * 7919 % size + 1); }
};

void print_ends(const char* label, double time, const surge::device_vector<double>& v) {
  const surge::host_vector<double> h = v;
  std::printf("%-8s %10.1f us   %.0f %.0f %.0f ... %.0f\n", label, time, h[0], h[1], h[2], h[h.size() - 1]);
}

void run() {
  constexpr long long size = 1'000'000;
  surge::device_vector<double> v(size);
  const auto reset = [&] {
    const surge::counting_iterator<long long> first(0);
    surge::transform(first, first + size, v.begin(), scatter{size});
  };
  std::printf("surge on %s (%s backend), with the numbers 1 to %lld out of order\n\n",
              surge::device_name().c_str(), surge::backend_name, size);

  double value = 0;
  double time = microseconds(reset, [&] { value = surge::reduce(v.begin(), v.end()); });
  std::printf("%-8s %10.1f us   %.0f\n", "reduce", time, value);

  time = microseconds(reset, [&] { surge::inclusive_scan(v.begin(), v.end(), v.begin()); });
  print_ends("scan", time, v);

  time = microseconds(reset, [&] { surge::sort(v.begin(), v.end()); });
  print_ends("sort", time, v);

  time = microseconds(reset, [&] { surge::reverse(v.begin(), v.end()); });
  print_ends("reverse", time, v);

  time = microseconds(reset, [&] { value = surge::norm(v.begin(), v.end()); });
  std::printf("%-8s %10.1f us   %.1f\n", "norm", time, value);
}

}  // namespace

int main() {
  try {
    run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "quickstart: %s\n", error.what());
    return 1;
  }
}
