#pragma once

#include <limits>
#include <memory>

#include "harness/gpu.h"
#include "harness/registry.h"

namespace bench {

// The trial of call(scratch, bytes), which in CUB's and rocPRIM's way asks for its size when scratch is null.
template <class Call>
trial with_scratch(Call call) {
  std::size_t needed = 0;
  check(call(nullptr, needed));
  const auto scratch = std::make_shared<device::buffer>();
  scratch->reserve(needed + 1);  // never null
  return enqueued([=] {
    std::size_t bytes = needed;
    check(call(scratch->data(), bytes));
  });
}

// The trial of call(scratch, bytes, size). CUB is faster with a 32-bit size, so it gets one where that fits.
template <class Call>
trial with_narrowest_size(std::size_t size, Call call) {
  return with_scratch([=](void* scratch, std::size_t& bytes) {
    if (size <= std::numeric_limits<int>::max()) return call(scratch, bytes, static_cast<int>(size));
    return call(scratch, bytes, size);
  });
}

}  // namespace bench
