// Sends even short sorts to rocPRIM on AMD.
#define SURGE_ROCPRIM_SORT_MIN 2

#include <surge/backend/config.h>

#if SURGE_BACKEND_AMD

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // rocPRIM's radix sort leaves idle lanes' keys unset
#endif

#include "sort_support.h"

namespace {

using namespace support;

static_assert(surge::backend::may_sort_by_rocprim<short*, int*, true>);
static_assert(!surge::backend::may_sort_by_rocprim<float*, int*, true>);

TEST(RocprimRoute, RadixSortsStably) {
  check_descending<int>(random_values<short>(5000, -300, 300));
  check_ascending<void>(random_bits<std::int8_t>(9000));
}

TEST(RocprimRoute, MergeSortsStably) {
  for (const index_t n : {2, 300, 5001})
    check_sort<int>(random_values<int>(n, 0, 1000), by_tens{}, by_tens{});
}

}  // namespace

#endif
