#include "workload.h"

#include <thrust/copy.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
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
#include <utility>
#include <vector>

#include <surge/runtime.h>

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
  std::ptrdiff_t limit;
  int skew = 1;

  __host__ __device__ int operator()(std::ptrdiff_t i) const {
    std::uint64_t bits = ((seed << 40) + static_cast<std::uint64_t>(i) + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    const double uniform = static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
    auto number = static_cast<double>(limit);
    for (int power = 0; power < skew; ++power) number *= uniform;
    return static_cast<int>(number);
  }
};

}  // namespace

char* scratch::allocate(std::ptrdiff_t bytes) {
  if (!pooled) return thrust::device_malloc<char>(bytes).get();
  for (block& each : pool) {
    if (each.busy || each.bytes < bytes) continue;
    each.busy = true;
    return each.memory;
  }
  return pool.emplace_back(block{thrust::device_malloc<char>(bytes + 1).get(), bytes, true}).memory;
}

void scratch::deallocate(char* memory, std::size_t /*bytes*/) {
  if (!pooled) thrust::device_free(thrust::device_pointer_cast(memory));
  for (block& each : pool) each.busy &= each.memory != memory;
}

workload::workload(const workload_spec& spec, const element_type& element)
    : spec_(spec), element_bytes_(element.bytes) {
  using thrust::placeholders::_1;
  for (const block& each : std::exchange(pool, {}))
    thrust::device_free(thrust::device_pointer_cast(each.memory));
  const std::ptrdiff_t n = spec.n;
  for (int which = 0; which < array_count; ++which) {
    const bool holds_ints = which == map || which == x || which == out2 || which == expected_out2;
    memory_[which].resize((n + 16) * std::max<std::ptrdiff_t>(element.bytes, holds_ints ? 4 : 1));
  }
  const thrust::device_ptr<int> ints(reinterpret_cast<int*>(at(map)));
  const thrust::device_ptr<float> floats(reinterpret_cast<float*>(at(x)));
  const auto fill = [&](int which, std::ptrdiff_t limit, int skew = 1) {
    thrust::tabulate(ints, ints + n, draw{spec.seed * 16 + which, limit, skew});
  };
  const auto keep = [&](int which) { element.convert(ints.get(), at(which), n); };

  fill(a, 16), keep(a);
  fill(b, 16), keep(b);
  fill(wide, element.distinct, spec.skew), keep(wide);
  fill(x, 1 << 24);
  thrust::transform(ints, ints + n, floats, _1 * 0x1p-24F);
  fill(keys, spec.run);
  thrust::transform(ints, ints + n, ints, _1 == 0);
  thrust::inclusive_scan(ints, ints + n, ints);
  thrust::transform(ints, ints + n, ints, _1 % element.distinct), keep(keys);
  fill(halves, std::min<std::ptrdiff_t>(n + 1, element.distinct), spec.skew);
  thrust::sort(ints, ints + n / 2);
  thrust::sort(ints + n / 2, ints + n), keep(halves);
  thrust::sequence(ints, ints + n);
  if (n > 1) thrust::shuffle(ints, ints + n, thrust::default_random_engine(spec.seed + 1));
  arrays_ = {n,
             at(a),
             at(b),
             at(wide),
             at(keys),
             at(halves),
             ints.get(),
             floats.get(),
             at(out),
             at(out2),
             reinterpret_cast<int*>(at(out2)),
             spec.view};
}

char* workload::at(int which) {
  const auto step = static_cast<std::ptrdiff_t>(memory_[which].size()) / (spec_.n + 16);
  return memory_[which].data().get() + (spec_.shifts >> 4 * which & 15) * step;
}

std::ptrdiff_t workload::bytes_before(const result& returned) {
  return reinterpret_cast<char*>(static_cast<std::uintptr_t>(returned[0])) - at(out);
}

void workload::copy(int from, int to) {
  thrust::copy_n(thrust::device, at(from), spec_.n * element_bytes_, at(to));
}

bool workload::same(int first, int second, std::ptrdiff_t bytes) {
  const auto equal = thrust::equal_to<char>();
  return thrust::inner_product(thrust::device, at(first), at(first) + bytes, at(second), true,
                               thrust::logical_and<bool>(), equal);
}

void workload::reset(start from) {
  copy(from == start::wide ? wide : from == start::keys ? keys : a, out);
  copy(b, out2);
  surge::synchronize();
}

bool workload::agree(const std::string& name, const entry& call) {
  reset(call.from);
  const result expected = call.by_thrust(arrays_);
  copy(out, expected_out);
  copy(out2, expected_out2);
  reset(call.from);
  const result got = call.by_surge(arrays_);
  const double tolerance = call.compared == defined::rounded_result ? 1e-5 * expected[0] : 0;
  std::ptrdiff_t bytes = call.compared == defined::none ? 0 : spec_.n * element_bytes_;
  if (call.compared == defined::up_to_result) bytes = bytes_before(expected);
  if (std::abs(got[0] - expected[0]) <= tolerance && got[1] == expected[1] &&
      same(out, expected_out, bytes) && same(out2, expected_out2, bytes))
    return true;
  std::printf("DIFFERENT: %s of %td elements\n", name.c_str(), spec_.n);
  return false;
}

double workload::bytes_moved(const entry& call) {
  double bytes = call.bytes.each * static_cast<double>(spec_.n * element_bytes_);
  if (call.bytes.each_kept > 0) {
    reset(call.from);
    bytes += call.bytes.each_kept * static_cast<double>(bytes_before(call.by_thrust(arrays_)));
  }
  return bytes / 4;
}

std::array<double, 2> workload::time(const entry& call) {
  const std::size_t runs = spec_.n * element_bytes_ > 40'000'000 ? 4 : 42;
  std::vector<double> times[2];
  for (std::size_t turn = 0; turn < 2 * runs; ++turn) {
    if (call.from != start::unread) reset(call.from);
    const auto begin = std::chrono::steady_clock::now();
    (turn % 2 == 0 ? call.by_surge : call.by_thrust)(arrays_);
    times[turn % 2].push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - begin).count());
  }
  for (std::vector<double>& each : times) std::sort(each.begin() + 1, each.end());
  return {times[0][runs / 2], times[1][runs / 2]};
}

floor_model::floor_model() {
  const entry& fill = entries().at("fill");
  launch_ = workload({1}, fill.element).time(fill)[0];
  workload large({100'000'000}, fill.element);
  const double copy = std::min(large.time(entries().at("copy"))[1], large.time(entries().at("transform"))[1]);
  microseconds_a_byte_ = (copy - launch_) / 8e8;
}

}  // namespace port
