#include "harness/reference.h"

#include <algorithm>
#include <future>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <vector>

namespace bench {

// Capped, because a container may be shown far more cores than it can use.
std::size_t core_count() { return std::clamp(std::thread::hardware_concurrency(), 1U, 32U); }

void in_parallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
  const std::size_t step = (count + core_count() - 1) / core_count();
  std::vector<std::future<void>> parts;
  for (std::size_t begin = 0; begin < count; begin += step) {
    parts.push_back(std::async(std::launch::async, std::cref(body), begin, std::min(begin + step, count)));
  }
  for (auto& part : parts) part.get();
}

void expectation::clear() {
  arrays_.clear();
  sample_.clear();
  room = 0;
  bytes_read.reset();
}

const std::vector<std::size_t>& expectation::sample(std::size_t size, std::size_t work) {
  constexpr std::size_t total_work = std::size_t{1} << 24;
  const std::size_t count = std::clamp<std::size_t>(total_work / work, 2, 128);
  sample_ = {size - 1};
  while (sample_.size() < count) sample_.push_back(random_value<std::uint64_t>(size + sample_.size()) % size);
  return sample_;
}

std::size_t expectation::bytes() const {
  std::size_t sum = 0;
  for (const array& each : arrays_) sum += each.size * each.element_bytes;
  return sum;
}

void expectation::check(const void* output, fetcher fetch) {
  const auto* from = static_cast<const std::byte*>(output);
  for (const array& each : arrays_) {
    const std::size_t width = each.element_bytes;
    auto* const actual = static_cast<std::byte*>(fetched_.reserve(checked(each.size) * width));
    if (sample_.empty()) {
      fetch(actual, from, each.size * width);
      in_parallel(each.size, [&](std::size_t begin, std::size_t end) { each.compare(actual, begin, end); });
    } else {
      for (std::size_t k = 0; k < sample_.size(); ++k)
        fetch(actual + k * width, from + sample_[k] * width, width);
      each.compare(actual, 0, sample_.size());
    }
    from += each.size * width;
  }
}

void expectation::report_mismatch(std::size_t i, long double actual, long double expected) const {
  std::ostringstream text;
  text.precision(20);
  text << "wrong result: element " << (sample_.empty() ? i : sample_[i]) << " is " << actual << ", not "
       << expected;
  throw std::runtime_error(text.str());
}

}  // namespace bench
