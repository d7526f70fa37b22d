#include "cases.h"

#include HEADER(random.h)
#include HEADER(shuffle.h)
#include HEADER(sort.h)

namespace port {
namespace {

struct by_high_bits {
  __host__ __device__ bool operator()(int a, int b) const { return a >> 8 < b >> 8; }
};

CASE_FROM(wide, none, shuffle, "", 8, d.out, d.out + n, lib::default_random_engine(1));
CASE_FROM(unread, none, shuffle_copy, "", 8, d.wide, d.wide + n, d.out, lib::default_random_engine(1));
CASE_FROM(wide, all, sort, "", 8, d.out, d.out + n);
CASE_FROM(wide, all, sort, "/zip", 16, zip(d.out2, d.out), zip(d.out2, d.out) + n);
CASE_FROM(wide, all, stable_sort, "/comparator", 8, d.out, d.out + n, by_high_bits{});
CASE_FROM(wide, all, stable_sort_by_key, "", 16, d.out, d.out + n, d.out2, lib::greater<int>());

}  // namespace
}  // namespace port
