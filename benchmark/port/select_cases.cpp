#include "cases.h"

#include HEADER(copy.h)
#include HEADER(partition.h)
#include HEADER(remove.h)
#include HEADER(unique.h)

namespace port {
namespace {

CASE(copy_if, "", 6, d.wide, d.wide + n, d.out, is_odd{});
CASE(copy_if, "/zip", 16, zip(d.wide, d.b), zip(d.wide, d.b) + n, d.a, zip(d.out, d.out2), is_odd{});
CASE_FROM(wide, none, partition, "", 8, d.out, d.out + n, is_odd{});
CASE_FROM(wide, all, stable_partition, "", 8, d.out, d.out + n, is_odd{});
CASE(stable_partition_copy, "", 8, d.wide, d.wide + n, d.out, d.out2, is_odd{});
CASE_FROM(a, up_to_result, remove, "", 7.75, d.out, d.out + n, 3);
CASE_FROM(wide, up_to_result, remove_if, "/stencil", 10, d.out, d.out + n, d.a, is_odd{});
CASE(remove_copy, "", 7.75, d.a, d.a + n, d.out, 3);
CASE(remove_copy_if, "", 6, d.wide, d.wide + n, d.out, is_odd{});
CASE_FROM(keys, up_to_result, unique, "", keeping(4, 4), d.out, d.out + n);
CASE(unique_copy, "", keeping(4, 4), d.keys, d.keys + n, d.out);
CASE_FROM(keys, up_to_result, unique_by_key, "", keeping(4, 12), d.out, d.out + n, d.out2);
CASE(unique_by_key_copy, "", keeping(4, 12), d.keys, d.keys + n, d.wide, d.out, d.out2);

}  // namespace
}  // namespace port
