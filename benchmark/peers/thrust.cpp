// Thrust or rocThrust.

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <cmath>

#include "ops/marks.h"
#include "ops/transfers.h"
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
    {"sort", types<float, std::uint32_t>(), ranks::one,
     [](auto policy, auto x) { thrust::sort(policy, x.output, x.output + x.size); }},
    {"copy", f32, ranks::any,
     [](auto policy, auto x) { thrust::copy(policy, x.input, x.input_end, x.output); }},
    {"fill", f32, ranks::any,
     []<class T>(auto policy, operands<T> x) {
       thrust::fill(policy, x.output, x.output + x.size, fill_value<T>);
     }},
};

const enter_thrust searches[] = {
    {"findfirst", searchable, ranks::one,
     [](auto policy, auto x) { return thrust::find_if(policy, x.input, x.input_end, is_odd()) - x.input; }},
    {"findnone", f32, ranks::one,
     [](auto policy, auto x) {
       return thrust::find_if(policy, x.input, x.input_end, is_negative()) - x.input;
     }},
};

const enter_thrust_prepared selections[] = {
    {"findall", searchable, ranks::one,
     []<class T>(operands<T> given) {
       return [x = findall_operands<T>(given)](auto policy) {
         const thrust::counting_iterator<std::int64_t> places(0);
         thrust::copy_if(policy, places, places + static_cast<std::ptrdiff_t>(x.size), x.input.get(),
                         x.output, is_odd());
       };
     }},
    {"compress", f32, ranks::one,
     [](auto x) {
       return [=, mask = make_mask(x.spec)](auto policy) {
         thrust::copy_if(policy, x.input, x.input_end, mask.get(), x.output, is_odd());
       };
     }},
};

const enter containers[] = {
    {"thrust", "construct", f32, ranks::any,
     []<class T>(operands<T> x) {
       return allocating(
           [=] { return thrust::device_vector<T>(x.size); },
           [=](const auto& made) { device::copy(x.output, made.data().get(), x.size * sizeof(T)); });
     }},
    {"thrust", "upload", f32, ranks::any,
     [](auto x) {
       return uploading(
           x, [=](const auto* from) { thrust::copy_n(from, x.size, thrust::device_pointer_cast(x.output)); });
     }},
    {"thrust", "download", f32, ranks::any,
     [](auto x) {
       return downloading(
           x, [=](auto* to) { thrust::copy_n(thrust::device_pointer_cast(x.input), x.size, to); });
     }},
    {"thrust", "scalars", f32, ranks::any,
     [](auto x) { return one_by_one(x, thrust::device_pointer_cast(x.input)); }},
};

}  // namespace
}  // namespace bench
