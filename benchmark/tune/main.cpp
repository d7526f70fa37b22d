// The program that scripts/tune builds for each candidate. It checks the primitives that it was linked with,
// and then prints for each argument N the geometric mean of their times in microseconds on 2^N elements.
#include <chrono>
#include <cmath>
#include <iostream>

#include <surge/runtime.h>
#include <surge/tabulate.h>

#include "primitives/trial.h"

namespace {

using namespace primitives;

// Random keys, or two ascending halves of `half` each.
struct input_at {
  index_t half;

  SURGE_HOST_DEVICE element operator()(index_t i) const {
    auto bits = static_cast<std::uint64_t>(i) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9 >> 32;
    // No element is the one that a search stops at.
    return static_cast<element>(half == 0 ? bits | 8 : static_cast<std::uint64_t>(i % half) * 4 + bits % 4);
  }
};

void check(const primitive& call, index_t length) {
  for (const problem posed : {problem{1, 37, 1}, problem{3, length, 1, 1U << 31}, problem{length, 3, 0},
                              problem{length / 100, 301, 0}, problem{301, length / 100, 1, 7}}) {
    trial work(call, posed);
    work.run(surge::device);
    if (const std::string fault = work.fault(); !fault.empty()) throw std::runtime_error(fault);
  }
}

// The best of several batches, each of a few milliseconds.
double microseconds(const primitive& call, const operands& x) {
  const auto batch = [&](int calls) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call.run(x);
    surge::synchronize();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
           calls;
  };
  batch(1);
  double best = batch(1);
  const int calls = 1 + static_cast<int>(3000 / best);
  for (int round = 0; round < 7; ++round) best = std::min(best, batch(calls));
  return best;
}

double mean_time(int bits) {
  const index_t size = index_t{1} << bits;
  surge::device_vector<element> in(size, surge::no_init);
  surge::device_vector<element> values(size + spare, surge::no_init);
  surge::device_vector<index_t> places(size + spare, surge::no_init);
  const surge::view<const element, 2> matrix(in.data(), {index_t{1} << bits / 2, size >> bits / 2});
  double logs = 0;
  int count = 0;
  for (const primitive& call : all()) {
    surge::tabulate(in.begin(), in.end(), input_at{call.is.on_halves ? size / 2 : 0});
    for (int axis = call.is.along_axis ? 0 : 1; axis < 2; ++axis, ++count)
      logs += std::log(microseconds(
          call, {surge::hip::par_nosync, matrix, axis, values.data().get(), places.data().get()}));
  }
  return std::exp(logs / count);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> sizes(argv + 1, argv + argc);
  const int most_bits = sizes.empty() ? 18 : std::min(18, std::stoi(sizes.back()));
  for (const primitive& call : all()) check(call, (index_t{1} << most_bits) + 101);
  for (const std::string& bits : sizes) std::cout << mean_time(std::stoi(bits)) << ' ';
  std::cout << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
