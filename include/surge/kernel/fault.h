// How a kernel tells a waiting host of a bad offset or index.
#pragma once

#include <surge/backend/device.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Memory order: the host reads the words only after the kernel has ended. Each is stored whole, so of several
// reports one survives.
struct fault_report {
  backend::word64* words = nullptr;  // whether there was a fault, and its value; null if nobody will look

  SURGE_HOST_DEVICE void post(index_t value = 0) const {
    if (words == nullptr) return;
    store(words, 1);
    store(words + 1, static_cast<backend::word64>(value));
  }

 private:
  SURGE_HOST_DEVICE static void store(backend::word64* to, backend::word64 word) {
    SURGE_BY_SIDE(backend::store_for_host(to, word), *to = word);
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
