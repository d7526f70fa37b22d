// Runs each call through surge and through the installed Thrust: `check` compares what they give, `time` how
// long they take, and `sweep` does both on random inputs.

#include <charconv>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include <surge/runtime.h>

#include "sweep.h"
#include "workload.h"

namespace port {
namespace {

bool check(const calls& chosen) {
  std::map<std::string, calls> by_element;
  for (const auto& call : chosen) by_element[call.second.element.name].insert(call);
  bool same = true;
  unsigned seed = 0;
  scratch::pooled = true;
  for (const std::ptrdiff_t n : {0, 1, 2, 33, 1279, 1281, 4097, 100'003, 3'000'017, 20'000'003}) {
    for (const unsigned long long shifts : {0ULL, 0x11111111111ULL}) {
      ++seed;
      for (const auto& [element, some] : by_element) {
        workload data({n, seed, shifts}, some.begin()->second.element);
        for (const auto& [name, call] : some) same &= data.agree(name, call);
      }
    }
  }
  std::printf("%zu calls on %u inputs: %s\n", chosen.size(), seed, same ? "all agree" : "some differ");
  return same;
}

bool time(calls chosen) {
  const element_type ints = entries().at("fill").element;
  std::erase_if(chosen, [&](const auto& call) { return call.second.element.name != ints.name; });
  const floor_model floor_of;
  bool same = true;
  std::printf("%s, microseconds\n", surge::device_name().c_str());
  for (const std::ptrdiff_t n : {10'000, 1'000'000, 100'000'000}) {
    workload data({n}, ints);
    double logs[2] = {};
    int rows[2] = {};
    std::printf("\n%-32td %8s %8s %8s %8s %6s %6s\n", n, "floor", "surge", "thrust", "+pool", "ratio",
                "+pool");
    for (const auto& [name, call] : chosen) {
      const double floor = floor_of(data.bytes_moved(call));
      double ours = 0;
      double theirs[2];
      for (const bool pooled : {false, true}) {
        scratch::pooled = pooled;
        const auto times = data.time(call);
        ours = times[0];
        theirs[pooled] = times[1];
        if (theirs[pooled] > 2 * floor) logs[pooled] += std::log(theirs[pooled] / ours), ++rows[pooled];
      }
      std::printf("%-32s %8.1f %8.1f %8.1f %8.1f %6.2f %6.2f\n", name.c_str(), floor, ours, theirs[0],
                  theirs[1], theirs[0] / ours, theirs[1] / ours);
      same &= data.agree(name, call);
    }
    for (const bool pooled : {false, true}) {
      if (rows[pooled] == 0) continue;
      std::printf("geometric mean where thrust%s takes over twice the floor: %.2f (%d rows)\n",
                  pooled ? "+pool" : "", std::exp(logs[pooled] / rows[pooled]), rows[pooled]);
    }
  }
  return same;
}

template <class T>
T positive(const std::string& text) {
  T value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ptr != text.data() + text.size() || value <= 0)
    throw std::invalid_argument("'" + text + "' is not a positive integer");
  return value;
}

bool run(std::vector<std::string> arguments) {
  const bool sweeps = arguments.size() >= 2 && arguments.size() <= 4 && arguments[0] == "sweep";
  if (!sweeps &&
      (arguments.empty() || arguments.size() > 2 || (arguments[0] != "check" && arguments[0] != "time"))) {
    throw std::invalid_argument(
        "usage: surge_beside_thrust check|time [PART_OF_A_NAME]\n"
        "       surge_beside_thrust sweep COUNT [SEED [PART_OF_A_NAME]]");
  }
  const int count = sweeps ? positive<int>(arguments[1]) : 0;
  const unsigned seed = arguments.size() > 2 ? positive<unsigned>(arguments[2]) : std::random_device()() | 1;
  arguments.resize(sweeps ? 4 : 2);
  calls chosen = entries();
  std::erase_if(chosen,
                [&](const auto& call) { return call.first.find(arguments.back()) == std::string::npos; });
  if (chosen.empty()) throw std::invalid_argument("no call's name contains '" + arguments.back() + "'");
  if (surge::device_count() == 0) throw std::runtime_error("found no GPU");
  return sweeps ? sweep(chosen, count, seed) : arguments[0] == "check" ? check(chosen) : time(chosen);
}

}  // namespace
}  // namespace port

int main(int argc, char** argv) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  return port::run({argv + 1, argv + argc}) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "surge_beside_thrust: %s\n", error.what());
  return 2;
}
