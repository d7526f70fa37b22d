// The sequential standard library. It sums floats in double, since in float it would fail the check.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/sort_keys.h"
#include "ops/marks.h"

namespace bench {
namespace {

template <class T, class Term>
auto sum_of(const operands<T>& x, Term term) {
  return std::transform_reduce(x.input, x.input_end, wide<T>(), std::plus<>(), term);
}

const enter contenders[] = {
    {"std", "findfirst", searchable, ranks::one,
     [](auto x) {
       return returning([=] { return std::find_if(x.input, x.input_end, is_odd()) - x.input; });
     }},
    {"std", "findnone", f32, ranks::one,
     [](auto x) {
       return returning([=] { return std::find_if(x.input, x.input_end, is_negative()) - x.input; });
     }},
    {"std", "reduce", summable, ranks::one,
     []<class T>(operands<T> x) {
       return returning([=] { return static_cast<T>(sum_of(x, std::identity())); });
     }},
    {"std", "mapreduce", summable, ranks::one,
     []<class T>(operands<T> x) { return returning([=] { return static_cast<T>(sum_of(x, plus_one())); }); }},
    {"std", "norm", floats, ranks::one,
     []<class T>(operands<T> x) {
       return returning([=] { return static_cast<T>(std::sqrt(sum_of(x, [](double v) { return v * v; }))); });
     }},
    {"std", "scan", summable, ranks::one,
     []<class T>(operands<T> x) {
       return waiting([=] { std::inclusive_scan(x.input, x.input_end, x.output, std::plus<>(), wide<T>()); });
     }},
    {"std", "reverse", f32, ranks::one,
     [](auto x) { return waiting([=] { std::reverse_copy(x.input, x.input_end, x.output); }); }},
    {"std", "reverse_inplace", f32, ranks::one,
     [](auto x) { return waiting([=] { std::reverse(x.output, x.output + x.size); }); }},
    {"std", "sort", sortable, ranks::one,
     [](auto x) { return waiting([=] { std::sort(x.output, x.output + x.size); }); }},
    {"std", "copy", f32, ranks::any,
     [](auto x) { return waiting([=] { std::copy(x.input, x.input_end, x.output); }); }},
    {"std", "fill", f32, ranks::any,
     []<class T>(operands<T> x) { return waiting([=] { std::fill_n(x.output, x.size, fill_value<T>); }); }},
};

}  // namespace
}  // namespace bench
