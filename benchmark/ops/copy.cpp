// copy and fill, which ignore the shape.

#include <surge/copy.h>
#include <surge/fill.h>

#include <algorithm>

#include "harness/gather.h"
#include "ops/both_policies.h"

namespace bench {
namespace {

const define copy("copy", f32, arg_kind::none, data_flow::input_to_output, same_as_input);

const define fill("fill", f32, arg_kind::none, data_flow::output_only,
                  []<class T>(const case_spec& spec, generated<T>, expectation& expected) {
                    std::fill_n(expected.resize<T>(spec.size), spec.size, fill_value<T>);
                  });

const enter_both_policies contenders[] = {
    {"copy", f32, ranks::any,
     [](auto policy, auto x) { surge::copy(policy, x.input, x.input_end, x.output); }},
    {"fill", f32, ranks::any,
     []<class T>(auto policy, operands<T> x) {
       surge::fill(policy, x.output, x.output + x.size, fill_value<T>);
     }},
};

}  // namespace
}  // namespace bench
