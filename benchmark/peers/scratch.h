#pragma once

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

}  // namespace bench
