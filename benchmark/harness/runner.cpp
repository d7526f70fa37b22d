#include "harness/runner.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <vector>

namespace bench {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

// Less traffic than this may stay in the cache, so memory bandwidth does not bound it.
constexpr std::size_t cacheable_bytes = 128 * mebibyte;
constexpr std::size_t floor_bytes = 1024 * mebibyte;

constexpr std::chrono::milliseconds max_sampling{100};

// A peer whose first timed call takes longer than this is not called again.
constexpr std::chrono::milliseconds slow_peer{20};

// The least that a read takes from memory.
constexpr std::size_t sector_bytes = 32;

// Written over the output before a check, so that a contender cannot pass on another's result.
constexpr int poison = 0xa5;

double median_seconds(
    const trial& timed, sampling effort = thorough, bool of_peer = false,
    const std::function<void()>& before_each = [] {}) {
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
    enough = stop - begin >= (samples.size() >= effort.min_samples ? effort.min_time : max_sampling) ||
             (of_peer && samples.size() == 1 && stop - start > slow_peer);
  }
  const auto middle = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() / 2);
  std::nth_element(samples.begin(), middle, samples.end());
  return *middle;
}

std::size_t bytes_read(const case_spec& spec, const operation& op) {
  if (op.flow == data_flow::output_only) return 0;
  const std::size_t all = spec.size * op.element_bytes;
  return op.arg == arg_kind::step ? std::min(all, spec.stepped().length * sector_bytes) : all;
}

void copy_on_host(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

}  // namespace

double floors::seconds(traffic bytes) const {
  if (bytes.read + bytes.written < cacheable_bytes) return launch_seconds;
  const bool one_way = std::min(bytes.read, bytes.written) < std::max(bytes.read, bytes.written) / 8;
  return launch_seconds + bytes.total() / (one_way ? read_rate : copy_rate);
}

floors runner::measure_floors() {
  loaded_ = nullptr;
  input_size_ = 0;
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
  if (op.dtype != input_dtype_ || spec.size > input_size_) {
    input_size_ = 0;
    op.generate(input_.reserve(bytes), spec.size);
    input_dtype_ = op.dtype;
    input_size_ = spec.size;
  }
  if (op.needs_host_input) device::download(host_input_.reserve(bytes), input_.data(), bytes);
  expected_.clear();
  op.reference(spec, host_input_.data(), expected_);
  output_.reserve(std::max({expected_.bytes(), expected_.room, sector_bytes}));
  loaded_ = &spec;
}

measurement runner::measure(const case_spec& spec, const contender& entry, sampling effort) {
  const operation& op = find_operation(spec);
  if (loaded_ != &spec) load(spec, op);
  const traffic bytes{expected_.bytes_read.value_or(bytes_read(spec, op)), expected_.bytes()};
  const auto restore = [&] { device::copy(output_.data(), input_.data(), bytes.written); };
  const trial timed = entry.prepare(spec, input_.data(), output_.data());

  if (op.flow == data_flow::in_place || op.flow == data_flow::in_place_restored) {
    restore();
  } else {
    device::set_bytes(output_.data(), poison, bytes.written);
  }
  device::wait();
  (timed.checked_call ? timed.checked_call : timed.call)();
  device::wait();
  if (timed.value) {
    expected_.check(timed.value.get(), copy_on_host);
  } else {
    expected_.check(output_.data(), device::download);
  }

  const auto before_each = [&] {
    if (op.flow == data_flow::in_place_restored) restore();
  };
  return {median_seconds(timed, effort, !is_surge(entry.name), before_each), bytes};
}

}  // namespace bench
