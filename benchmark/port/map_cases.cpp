#include "cases.h"

#include HEADER(adjacent_difference.h)
#include HEADER(copy.h)
#include HEADER(fill.h)
#include HEADER(for_each.h)
#include HEADER(gather.h)
#include HEADER(generate.h)
#include HEADER(replace.h)
#include HEADER(reverse.h)
#include HEADER(scatter.h)
#include HEADER(sequence.h)
#include HEADER(swap.h)
#include HEADER(tabulate.h)
#include HEADER(transform.h)
#include HEADER(uninitialized_copy.h)
#include HEADER(uninitialized_fill.h)

namespace port {
namespace {

struct increment {
  __host__ __device__ void operator()(int& x) const { ++x; }
};

struct add_first_to_second {
  template <class Tuple>
  __host__ __device__ void operator()(Tuple t) const {
    lib::get<1>(t) += lib::get<0>(t);
  }
};

struct seven {
  __host__ __device__ int operator()() const { return 7; }
};

struct low_bits {
  __host__ __device__ int operator()(std::ptrdiff_t i) const { return static_cast<int>(i & 1023); }
};

CASE(adjacent_difference, "", 8, d.a, d.a + n, d.out);
CASE_FROM(a, all, adjacent_difference, "/in_place", 8, d.out, d.out + n, d.out, lib::plus<int>());
CASE(copy, "", 8, d.a, d.a + n, d.out);
CASE(copy, "/zip", 16, zip(d.a, d.wide), zip(d.a, d.wide) + n, zip(d.out, d.out2));
CASE(copy, "/transform_output", 8, d.a, d.a + n, lib::make_transform_output_iterator(d.out, thrice{}));
CASE(copy_n, "/permutation", 12, lib::make_permutation_iterator(d.a, d.keys), n, d.out);
CASE(fill, "", 4, d.out, d.out + n, 3);
CASE(fill_n, "", 4, d.out, n, 3);
CASE_FROM(a, all, for_each, "", 8, d.out, d.out + n, increment{});
CASE_FROM(a, all, for_each_n, "/zip", 12, zip(d.a, d.out), n, add_first_to_second{});
CASE(gather, "", 12, d.map, d.map + n, d.wide, d.out);
CASE(gather_if, "", 12, d.map, d.map + n, d.a, d.wide, d.out, is_odd{});
CASE(generate, "", 4, d.out, d.out + n, seven{});
CASE_FROM(a, all, replace, "", 5.6, d.out, d.out + n, 3, 99);
CASE_FROM(a, all, replace_if, "/stencil", 12, d.out, d.out + n, d.b, is_odd{}, 99);
CASE(replace_copy, "", 8, d.a, d.a + n, d.out, 3, 99);
CASE(replace_copy_if, "/stencil", 12, d.a, d.a + n, d.b, d.out, is_odd{}, 99);
CASE_FROM(wide, all, reverse, "", 8, d.out, d.out + n);
CASE(reverse_copy, "", 8, d.wide, d.wide + n, d.out);
CASE(scatter, "", 12, d.wide, d.wide + n, d.map, d.out);
CASE(scatter_if, "", 12, d.wide, d.wide + n, d.map, d.a, d.out, is_odd{});
CASE(sequence, "", 4, d.out, d.out + n, 5, 2);
CASE_FROM(a, all, swap_ranges, "", 16, d.out, d.out + n, d.out2);
CASE(tabulate, "", 4, d.out, d.out + n, low_bits{});
CASE(transform, "", 8, d.a, d.a + n, d.out, thrice{});
CASE(transform, "/binary", 12, d.a, d.a + n, d.b, d.out, 2 * lib::placeholders::_1 + lib::placeholders::_2);
CASE(transform, "/zip", 12, zip(d.a, d.b), zip(d.a, d.b) + n, d.out, product{});
CASE(transform_if, "", 12, d.a, d.a + n, d.out, thrice{}, is_odd{});
CASE(transform_if, "/binary", 20, d.a, d.a + n, d.b, d.wide, d.out, lib::minus<int>(), is_odd{});
CASE(uninitialized_copy, "", 8, d.a, d.a + n, d.out);
CASE(uninitialized_fill, "", 4, d.out, d.out + n, 3);

}  // namespace
}  // namespace port
