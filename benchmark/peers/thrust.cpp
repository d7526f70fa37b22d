// Thrust or rocThrust.

#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <cmath>

#include "peers/thrust.h"

namespace bench {
namespace {

template <class Policy, class T, class Term>
T sum_of(Policy policy, const operands<T>& x, Term term) {
  return thrust::transform_reduce(policy, x.input, x.input_end, term, T(), thrust::plus<T>());
}

const enter_thrust contenders[] = {
    {"reduce", summable, ranks::one,
     [](auto policy, auto x) { return thrust::reduce(policy, x.input, x.input_end); }},
    {"mapreduce", summable, ranks::one, [](auto policy, auto x) { return sum_of(policy, x, plus_one()); }},
    {"norm", floats, ranks::one, [](auto policy, auto x) { return std::sqrt(sum_of(policy, x, square())); }},
    {"scan", summable, ranks::one,
     [](auto policy, auto x) { thrust::inclusive_scan(policy, x.input, x.input_end, x.output); }},
    {"reverse", f32, ranks::one,
     [](auto policy, auto x) { thrust::reverse_copy(policy, x.input, x.input_end, x.output); }},
    {"reverse_inplace", f32, ranks::one,
     [](auto policy, auto x) { thrust::reverse(policy, x.output, x.output + x.size); }},
    {"sort", numbers, ranks::one,
     [](auto policy, auto x) { thrust::sort(policy, x.output, x.output + x.size); }},
    {"copy", f32, ranks::any,
     [](auto policy, auto x) { thrust::copy(policy, x.input, x.input_end, x.output); }},
    {"fill", f32, ranks::any,
     []<class T>(auto policy, operands<T> x) {
       thrust::fill(policy, x.output, x.output + x.size, fill_value<T>);
     }},
};

}  // namespace
}  // namespace bench
