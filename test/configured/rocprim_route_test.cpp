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

static_assert(surge::backend::may_sort_by_rocprim<short*, int*, true> == SURGE_RADIX_SORTS_BY_ROCPRIM);
static_assert(!surge::backend::may_sort_by_rocprim<float*, int*, true>);

TEST(RocprimRoute, RadixSortsStably) {
  check_descending<int>(random_values<short>(5000, -300, 300));
  check_ascending<void>(random_bits<std::int8_t>(9000));
}

TEST(RocprimRoute, MergeSortsStably) {
  for (const index_t n : {2, 300, 5001})
    check_sort<int>(random_values<int>(n, 0, 1000), by_tens{}, by_tens{});
}

// A comparator that looks its arguments up in a table would read outside it.
struct notes_strangers {
  bool* met;

  SURGE_HOST_DEVICE bool operator()(int a, int b) const {
    if (a < 1000 || a > 2000 || b < 1000 || b > 2000) *met = true;
    return a < b;
  }
};

TEST(RocprimRoute, ComparesOnlyRealKeys) {
  surge::device_vector<bool> met(1);
  for (const index_t n : {3, 300, 5001, 40003})
    check_sort<void>(random_values<int>(n, 1000, 2000), notes_strangers{met.data().get()}, std::less<>{});
  EXPECT_FALSE(met[0]);
}

}  // namespace

#endif
