#include "cases.h"

#include HEADER(binary_search.h)
#include HEADER(merge.h)
#include HEADER(set_operations.h)

namespace port {
namespace {

CASE(binary_search, "", 0, d.keys, d.keys + n, 5);
CASE(equal_range, "", 0, d.keys, d.keys + n, static_cast<int>(n / 20));
CASE(lower_bound, "", 0, d.keys, d.keys + n, static_cast<int>(n / 20));
CASE(binary_search, "/many", 10, d.halves, d.halves + n / 2, d.map, d.map + n, d.out);
CASE(lower_bound, "/many", 10, d.halves, d.halves + n / 2, d.map, d.map + n, d.out);
CASE(upper_bound, "/many_ascending", 8, d.keys, d.keys + n, lib::make_counting_iterator(0),
     lib::make_counting_iterator(static_cast<int>(n)), d.out);
CASE(merge, "", 8, HALVES, d.out);
CASE(merge_by_key, "", 16, HALVES, d.wide, d.wide + n / 2, d.out, d.out2);
CASE(set_difference, "", keeping(4, 4), HALVES, d.out);
CASE(set_intersection, "", keeping(4, 4), HALVES, d.out);
CASE(set_symmetric_difference, "", keeping(4, 4), HALVES, d.out);
CASE(set_union, "", keeping(4, 4), HALVES, d.out);
CASE(set_union, "/long_runs", keeping(4, 4), d.keys, d.keys + n / 2, d.keys + n / 4, d.keys + n / 4 + n / 2,
     d.out);
CASE(set_difference_by_key, "", keeping(4, 12), HALVES, d.wide, d.wide + n / 2, d.out, d.out2);
CASE(set_intersection_by_key, "", keeping(4, 12), HALVES, d.wide, d.out, d.out2);
CASE(set_symmetric_difference_by_key, "", keeping(4, 12), HALVES, d.wide, d.wide + n / 2, d.out, d.out2);
CASE(set_union_by_key, "", keeping(4, 12), HALVES, d.wide, d.wide + n / 2, d.out, d.out2);

}  // namespace
}  // namespace port
