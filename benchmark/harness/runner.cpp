#include "harness/runner.h"

#include <algorithm>
#include <chrono>
#include <vector>

namespace bench {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

// Less traffic than this may stay in the cache, so memory bandwidth does not bound it.
constexpr std::size_t cacheable_bytes = 128 * mebibyte;
constexpr std::size_t floor_bytes = 1024 * mebibyte;

// Sampling ends when both minimums are met, or for slow calls at the maximum.
constexpr std::size_t min_samples = 15;
constexpr std::chrono::milliseconds min_sampling{60};
constexpr std::chrono::seconds max_sampling{1};

// Written over the output before a check, so that a contender cannot pass on another's result.
constexpr int poison = 0xa5;

double median_seconds(const trial& timed, const std::function<void()>& before_each = [] {}) {
  using clock = std::chrono::steady_clock;
  std::vector<double> samples;
  const auto begin = clock::now();
  for (bool enough = false; !enough;) {
    before_each();
    device::wait();
    const auto start = clock::now();
    timed.call();
    if (timed.needs_wait) device::wait();
    const auto stop = clock::now();
    samples.push_back(std::chrono::duration<double>(stop - start).count());
    enough = stop - begin >= (samples.size() >= min_samples ? min_sampling : max_sampling);
  }
  const auto middle = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() / 2);
  std::nth_element(samples.begin(), middle, samples.end());
  return *middle;
}

}  // namespace

double floors::seconds(traffic bytes) const {
  if (bytes.read + bytes.written < cacheable_bytes) return launch_seconds;
  const bool one_way = std::min(bytes.read, bytes.written) < std::max(bytes.read, bytes.written) / 8;
  return launch_seconds + bytes.total() / (one_way ? read_rate : copy_rate);
}

floors runner::measure_floors() {
  loaded_ = nullptr;
  void* const from = input_.reserve(floor_bytes);
  void* const to = output_.reserve(floor_bytes);
  device::generate(static_cast<float*>(from), floor_bytes / sizeof(float));
  const double copy = std::min(median_seconds(enqueued([&] { device::stream_copy(to, from, floor_bytes); })),
                               median_seconds(enqueued([&] { device::copy(to, from, floor_bytes); })));
  const double read = median_seconds(enqueued([&] { device::stream_read(from, floor_bytes); }));
  const double launch = median_seconds(enqueued(device::launch_nothing));
  return {launch, floor_bytes / (read - launch), 2 * floor_bytes / (copy - launch)};
}

void runner::load(const case_spec& spec, const operation& op) {
  loaded_ = nullptr;
  const std::size_t bytes = spec.size * op.element_bytes;
  op.generate(input_.reserve(bytes), spec.size);
  device::download(downloaded_.reserve(bytes), input_.data(), bytes);
  op.reference(spec, downloaded_.data(), expected_);
  output_.reserve(expected_.bytes());
  loaded_ = &spec;
}

measurement runner::measure(const case_spec& spec, const contender& entry) {
  const operation& op = find_operation(spec);
  if (loaded_ != &spec) load(spec, op);
  const traffic bytes{op.flow == data_flow::output_only ? 0 : spec.size * op.element_bytes,
                      expected_.bytes()};
  const auto restore = [&] { device::copy(output_.data(), input_.data(), bytes.written); };
  const trial timed = entry.prepare(spec, input_.data(), output_.data());

  if (op.flow == data_flow::in_place || op.flow == data_flow::in_place_restored) {
    restore();
  } else {
    device::set_bytes(output_.data(), poison, bytes.written);
  }
  device::wait();
  timed.call();
  device::wait();
  if (timed.value) {
    expected_.check(timed.value.get());
  } else {
    device::download(downloaded_.reserve(bytes.written), output_.data(), bytes.written);
    expected_.check(downloaded_.data());
  }

  return {op.flow == data_flow::in_place_restored ? median_seconds(timed, restore) : median_seconds(timed),
          bytes};
}

}  // namespace bench
