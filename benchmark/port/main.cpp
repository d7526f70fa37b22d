// Runs each call through surge and through the installed Thrust: `check` compares what they give, `time` how
// long they take.

#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/random.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

#include <surge/runtime.h>

#include "registry.h"

namespace port {
namespace {

struct block {
  char* memory;
  std::ptrdiff_t bytes;
  bool busy;
};

std::vector<block> pool;

// Numbers below `limit`, by SplitMix64.
struct draw {
  std::uint64_t seed;
  std::uint64_t limit;

  __host__ __device__ int operator()(std::ptrdiff_t i) const {
    std::uint64_t bits = ((seed << 40) + static_cast<std::uint64_t>(i) + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return static_cast<int>((bits ^ bits >> 31) % limit);
  }
};

class workload {
 public:
  // The arrays start `shift` elements into their allocations.
  workload(std::ptrdiff_t n, unsigned seed, int shift) : n_(n), shift_(shift), floats_(n + shift) {
    using thrust::placeholders::_1;
    for (auto& array : ints_) array.resize(n + shift);
    const auto fill = [&](int which, std::ptrdiff_t limit) {
      thrust::tabulate(at(which), at(which) + n, draw{seed * 16 + which, static_cast<std::uint64_t>(limit)});
    };
    fill(a, 16), fill(b, 16), fill(wide, 1LL << 31), fill(keys, 8), fill(halves, n + 1);
    thrust::transform(at(keys), at(keys) + n, at(keys), _1 / 7);
    thrust::inclusive_scan(at(keys), at(keys) + n, at(keys));
    thrust::sort(at(halves), at(halves) + n / 2);
    thrust::sort(at(halves) + n / 2, at(halves) + n);
    thrust::sequence(at(map), at(map) + n);
    if (n > 1) thrust::shuffle(at(map), at(map) + n, thrust::default_random_engine(seed + 1));
    thrust::copy_n(at(wide), n, floats_.begin() + shift);
    thrust::transform(floats_.begin(), floats_.end(), floats_.begin(), _1 * 0x1p-31F);
  }

  arrays<int*, float*> pointers() {
    return {n_,
            at(a).get(),
            at(b).get(),
            at(wide).get(),
            at(keys).get(),
            at(halves).get(),
            at(map).get(),
            floats_.data().get() + shift_,
            at(out).get(),
            at(out2).get()};
  }

  void reset(start from) {
    thrust::copy_n(at(from == start::wide ? wide : from == start::keys ? keys : a), n_, at(out));
    thrust::copy_n(at(b), n_, at(out2));
    surge::synchronize();
  }

  // Whether both libraries return the same, and write the same wherever Thrust says what it writes.
  bool agree(const entry& call) {
    reset(call.from);
    const result expected = call.by_thrust(pointers());
    ints_[expected_out] = ints_[out];
    ints_[expected_out2] = ints_[out2];
    reset(call.from);
    const result got = call.by_surge(pointers());
    const double tolerance = call.compared == defined::rounded_result ? 1e-5 * expected[0] : 0;
    if (std::abs(got[0] - expected[0]) > tolerance || got[1] != expected[1]) return false;
    std::ptrdiff_t size = call.compared == defined::none ? 0 : n_;
    if (call.compared == defined::up_to_result)
      size = reinterpret_cast<int*>(static_cast<std::uintptr_t>(expected[0])) - at(out).get();
    return thrust::equal(at(out), at(out) + size, at(expected_out)) &&
           thrust::equal(at(out2), at(out2) + size, at(expected_out2));
  }

  // The median microseconds of a call and the wait for it.
  template <class Call>
  double time(start from, Call call) {
    const arrays<int*, float*> operands = pointers();
    std::vector<double> times;
    for (int run = 0; run < (n_ > 10'000'000 ? 4 : 22); ++run) {
      if (from != start::unread) reset(from);
      const auto begin = std::chrono::steady_clock::now();
      call(operands);
      times.push_back(
          std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - begin).count());
    }
    std::sort(times.begin() + 1, times.end());
    return times[times.size() / 2];
  }

 private:
  enum { a, b, wide, keys, halves, map, out, out2, expected_out, expected_out2, array_count };

  thrust::device_ptr<int> at(int which) { return ints_[which].data() + shift_; }

  std::ptrdiff_t n_;
  int shift_;
  thrust::device_vector<int> ints_[array_count];
  thrust::device_vector<float> floats_;
};

bool check_one(workload& data, const std::string& name, const entry& call) {
  if (data.agree(call)) return true;
  std::printf("DIFFERENT: %s of %td elements\n", name.c_str(), data.pointers().n);
  return false;
}

bool check(const std::map<std::string, entry>& calls) {
  bool same = true;
  unsigned seed = 0;
  scratch::pooled = true;
  for (const std::ptrdiff_t n : {0, 1, 2, 33, 1279, 1281, 4097, 100'003, 3'000'017, 20'000'003}) {
    for (const int shift : {0, 1}) {
      workload data(n, ++seed, shift);
      for (const auto& [name, call] : calls) same &= check_one(data, name, call);
    }
  }
  std::printf("%zu calls on %u inputs: %s\n", calls.size(), seed, same ? "all agree" : "some differ");
  return same;
}

bool time(const std::map<std::string, entry>& calls) {
  const auto fill = entries().at("fill").by_surge;
  const double launch = workload(1, 0, 0).time(start::unread, fill);
  const double microseconds_a_byte =
      (workload(100'000'000, 0, 0).time(start::unread, entries().at("copy").by_thrust) - launch) / 8e8;
  bool same = true;
  std::printf("%s, microseconds\n", surge::device_name().c_str());
  for (const std::ptrdiff_t n : {10'000, 1'000'000, 100'000'000}) {
    workload data(n, 0, 0);
    double logs[2] = {};
    int rows[2] = {};
    std::printf("\n%-32td %8s %8s %8s %8s %6s %6s\n", n, "floor", "surge", "thrust", "+pool", "ratio",
                "+pool");
    for (const auto& [name, call] : calls) {
      const double floor = launch + call.bytes * static_cast<double>(n) * microseconds_a_byte;
      const double ours = data.time(call.from, call.by_surge);
      double theirs[2];
      for (const bool pooled : {false, true}) {
        scratch::pooled = pooled;
        theirs[pooled] = data.time(call.from, call.by_thrust);
        if (theirs[pooled] > 2 * floor) logs[pooled] += std::log(theirs[pooled] / ours), ++rows[pooled];
      }
      std::printf("%-32s %8.1f %8.1f %8.1f %8.1f %6.2f %6.2f\n", name.c_str(), floor, ours, theirs[0],
                  theirs[1], theirs[0] / ours, theirs[1] / ours);
      same &= check_one(data, name, call);
    }
    for (const bool pooled : {false, true}) {
      if (rows[pooled] == 0) continue;
      std::printf("geometric mean where thrust%s takes over twice the floor: %.2f (%d rows)\n",
                  pooled ? "+pool" : "", std::exp(logs[pooled] / rows[pooled]), rows[pooled]);
    }
  }
  return same;
}

}  // namespace

char* scratch::allocate(std::ptrdiff_t bytes) {
  if (!pooled) return thrust::device_malloc<char>(bytes).get();
  for (block& each : pool) {
    if (each.busy || each.bytes < bytes) continue;
    each.busy = true;
    return each.memory;
  }
  return pool.emplace_back(block{thrust::device_malloc<char>(2 * bytes + 1).get(), 2 * bytes, true}).memory;
}

void scratch::deallocate(char* memory, std::size_t /*bytes*/) {
  if (!pooled) thrust::device_free(thrust::device_pointer_cast(memory));
  for (block& each : pool) each.busy &= each.memory != memory;
}

}  // namespace port

int main(int argc, char** argv) try {
  const std::string mode = argc > 1 ? argv[1] : "";
  if (argc > 3 || (mode != "check" && mode != "time"))
    throw std::invalid_argument("usage: surge_beside_thrust check|time [PART_OF_A_NAME]");
  auto calls = port::entries();
  if (argc == 3)
    std::erase_if(calls, [&](const auto& call) { return call.first.find(argv[2]) == std::string::npos; });
  if (calls.empty()) throw std::invalid_argument(std::string("no call's name contains '") + argv[2] + "'");
  if (surge::device_count() == 0) throw std::runtime_error("found no GPU");
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  return (mode == "check" ? port::check(calls) : port::time(calls)) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "surge_beside_thrust: %s\n", error.what());
  return 2;
}
