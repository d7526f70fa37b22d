#include "cases.h"

#include HEADER(reduce.h)
#include HEADER(scan.h)
#include HEADER(transform_scan.h)

namespace port {
namespace {

struct row_of {
  __host__ __device__ int operator()(int i) const { return i / 1000; }
};

auto rows() { return lib::make_transform_iterator(lib::make_counting_iterator(0), row_of{}); }

CASE(exclusive_scan, "", 8, d.a, d.a + n, d.out, 5);
CASE(inclusive_scan, "", 8, d.a, d.a + n, d.out);
CASE(exclusive_scan_by_key, "", 12, d.keys, d.keys + n, d.a, d.out, 5);
CASE(inclusive_scan_by_key, "", 12, d.keys, d.keys + n, d.a, d.out);
CASE(inclusive_scan_by_key, "/rows", 8, rows(), rows() + n, d.a, d.out);
CASE_FROM(unread, up_to_result, reduce_by_key, "", keeping(8, 8), d.keys, d.keys + n, d.a, d.out, d.out2);
CASE_FROM(unread, up_to_result, reduce_by_key, "/short_runs", 15.5, d.a, d.a + n, d.b, d.out, d.out2);
CASE_FROM(unread, up_to_result, reduce_by_key, "/rows", 4, rows(), rows() + n, d.a, d.out, d.out2);
CASE_FROM(unread, up_to_result, reduce_by_key, "/lengths", keeping(4, 8), d.keys, d.keys + n,
          lib::make_constant_iterator(1), d.out, d.out2);
CASE(transform_exclusive_scan, "", 8, d.a, d.a + n, d.out, lib::negate<int>(), 5, lib::plus<int>());
CASE(transform_inclusive_scan, "/zip", 12, zip(d.a, d.b), zip(d.a, d.b) + n, d.out, product{},
     lib::maximum<int>());

}  // namespace
}  // namespace port
