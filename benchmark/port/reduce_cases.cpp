#include "cases.h"

#include HEADER(count.h)
#include HEADER(equal.h)
#include HEADER(extrema.h)
#include HEADER(find.h)
#include HEADER(inner_product.h)
#include HEADER(logical.h)
#include HEADER(mismatch.h)
#include HEADER(partition.h)
#include HEADER(reduce.h)
#include HEADER(sort.h)
#include HEADER(transform_reduce.h)
#include HEADER(unique.h)

namespace port {
namespace {

CASE(all_of, "", 4, d.a, d.a + n, lib::placeholders::_1 >= 0);
CASE(any_of, "", 4, d.a, d.a + n, is_negative{});
CASE(none_of, "", 4, d.a, d.a + n, is_negative{});
CASE(count, "", 4, d.a, d.a + n, 3);
CASE(count_if, "", 4, d.a, d.a + n, is_odd{});
CASE(equal, "", 4, d.a, d.a + n, d.a);
CASE(find, "", 2, d.map, d.map + n, 0);
CASE(find_if, "", 4, d.a, d.a + n, is_negative{});
CASE(inner_product, "", 8, d.a, d.a + n, d.b, 0LL);
CASE(is_partitioned, "", 4, d.a, d.a + n, is_negative{});
CASE(is_sorted, "", 4, d.keys, d.keys + n);
CASE(is_sorted_until, "", 2, d.halves, d.halves + n);
CASE(max_element, "", 4, d.x, d.x + n);
CASE(min_element, "", 4, d.a, d.a + n);
CASE(minmax_element, "", 4, d.a, d.a + n);
CASE(mismatch, "", 8, d.a, d.a + n, d.wide, lib::placeholders::_1 + lib::placeholders::_2 / 2 >= 0);
CASE(partition_point, "", 4, d.a, d.a + n, lib::placeholders::_1 >= 0);
CASE_FROM(unread, rounded_result, reduce, "", 4, d.x, d.x + n);
CASE(reduce, "/transform", 4, lib::make_transform_iterator(d.a, thrice{}),
     lib::make_transform_iterator(d.a + n, thrice{}), 0LL);
CASE(transform_reduce, "/zip", 8, zip(d.a, d.b), zip(d.a, d.b) + n, product{}, 0LL, lib::plus<long long>());
CASE(unique_count, "", 4, d.keys, d.keys + n);

}  // namespace
}  // namespace port
