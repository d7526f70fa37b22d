// Where a count or an index goes. It is data, so that a call and its _into form share one kernel.
#pragma once

#include <surge/backend/board.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

struct index_result {
  void* place = nullptr;  // an integer of `bytes`, or null if the host is waiting at `for_host`
  int bytes = 0;
  backend::board for_host;

  SURGE_HOST_DEVICE void store(index_t value) const {
    SURGE_NO_UNROLL
    for (int b = 0; b < bytes; ++b)
      static_cast<unsigned char*>(place)[b] = static_cast<unsigned char>(value >> 8 * b);
  }

  SURGE_DEVICE void write(index_t value) const {
    if (place == nullptr) for_host.post_to_host(value);
    store(value);
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
