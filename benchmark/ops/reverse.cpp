// Reversal, into another array and in place, and permute. They share a file because they share kernels.

#include <surge/copy.h>
#include <surge/reverse.h>

#include "harness/gather.h"
#include "ops/both_policies.h"
#include "ops/views.h"

namespace bench {
namespace {

constexpr auto reference = []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
  expect_gather(spec, spec.memory().flipped(spec.axis()), input, expected);
};

const define reverse("reverse", f32, arg_kind::axis_and_order, data_flow::input_to_output, reference);
const define reverse_inplace("reverse_inplace", f32, arg_kind::axis_and_order, data_flow::in_place,
                             reference);

const define permute("permute", f32, arg_kind::permutation, data_flow::input_to_output,
                     []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                       expect_gather(spec, spec.memory().permuted(spec.arg), input, expected);
                     });

const enter_both_policies flat[] = {
    {"reverse", f32, ranks::one,
     [](auto policy, auto x) { surge::reverse_copy(policy, x.input, x.input_end, x.output); }},
    {"reverse_inplace", f32, ranks::one,
     [](auto policy, auto x) { surge::reverse(policy, x.output, x.output + x.size); }},
};

const enter_prepared on_views[] = {
    {"reverse", f32, ranks::several,
     [](auto x) {
       return [in = case_view(x.spec, x.input), out = case_view(x.spec, x.output),
               along = case_axis(x.spec)](auto policy) { surge::reverse_copy(policy, in, out, along); };
     }},
    {"reverse_inplace", f32, ranks::several,
     [](auto x) {
       return [data = case_view(x.spec, x.output), along = case_axis(x.spec)](auto policy) {
         surge::reverse(policy, data, along);
       };
     }},
    {"permute", f32, ranks::several,
     []<class T>(operands<T> x) {
       const auto in = case_view(x.spec, x.input).permute(x.spec.arg);
       return [in, out = surge::view<T>(x.output, in.shape())](auto policy) { surge::copy(policy, in, out); };
     }},
};

}  // namespace
}  // namespace bench
