#include "harness/reference.h"

#include <algorithm>
#include <future>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <vector>

namespace bench {

void* host_buffer::reserve(std::size_t bytes) {
  if (bytes > capacity_) {
    data_.reset();
    capacity_ = 0;
    data_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
    capacity_ = bytes;
  }
  return data();
}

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

void expectation::check(const void* output) const {
  in_parallel(size_, [&](std::size_t begin, std::size_t end) {
    const std::string mismatch = compare_(output, begin, end);
    if (!mismatch.empty()) throw std::runtime_error(mismatch);
  });
}

std::string expectation::describe_mismatch(std::size_t position, long double actual, long double expected) {
  std::ostringstream text;
  text.precision(20);
  text << "wrong result: element " << position << " is " << actual << ", not " << expected;
  return text.str();
}

}  // namespace bench
