// One call for each kernel.
#include "typed.h"

#include HEADER(adjacent_difference.h)
#include HEADER(binary_search.h)
#include HEADER(copy.h)
#include HEADER(extrema.h)
#include HEADER(fill.h)
#include HEADER(find.h)
#include HEADER(gather.h)
#include HEADER(merge.h)
#include HEADER(partition.h)
#include HEADER(reduce.h)
#include HEADER(reverse.h)
#include HEADER(scan.h)
#include HEADER(set_operations.h)
#include HEADER(sort.h)
#include HEADER(transform.h)
#include HEADER(unique.h)

namespace port {
namespace {

struct has_odd_key {
  __host__ __device__ bool operator()(const element& x) const { return (key_of(x) & 1) != 0; }
};

struct has_large_key {
  __host__ __device__ bool operator()(const element& x) const { return key_of(x) > 99; }
};

CASE(adjacent_difference, "", 8, d.a, d.a + n, d.out, add{});
CASE(copy_if, "", 6, d.a, d.a + n, d.out, has_odd_key{});
CASE(fill, "", 4, d.out, d.out + n, element(3));
CASE(find_if, "", 4, d.a, d.a + n, has_large_key{});
CASE(gather, "", 12, d.map, d.map + n, d.wide, d.out);
CASE(inclusive_scan, "", 8, d.a, d.a + n, d.out, add{});
CASE(inclusive_scan_by_key, "", 12, d.keys, d.keys + n, d.a, d.out, lib::equal_to<element>(), add{});
CASE(lower_bound, "/many", 10, d.halves, d.halves + n / 2, d.wide, d.wide + n, d.indices, order{});
CASE(merge, "", 8, HALVES, d.out, order{});
CASE(min_element, "", 4, d.wide, d.wide + n, order{});
CASE(reduce, "", 4, d.a, d.a + n, zero, add{});
CASE_FROM(unread, up_to_result, reduce_by_key, "", keeping(8, 8), d.keys, d.keys + n, d.a, d.out, d.out2,
          lib::equal_to<element>(), add{});
CASE_FROM(wide, all, reverse, "", 8, d.out, d.out + n);
CASE(set_union, "", keeping(4, 4), HALVES, d.out, order{});
CASE_FROM(a, all, stable_partition, "", 8, d.out, d.out + n, has_odd_key{});
CASE_FROM(wide, all, stable_sort, "", 8, d.out, d.out + n, order{});
CASE(transform, "/binary", 12, d.a, d.a + n, d.b, d.out, add{});
CASE(unique_copy, "", keeping(4, 4), d.keys, d.keys + n, d.out);

}  // namespace
}  // namespace port
