// The 2-norm.

#include <surge/execution_policy.h>
#include <surge/norm.h>

#include "harness/registry.h"

namespace bench {
namespace {

const define norm("norm", floats, arg_kind::axis, data_flow::input_to_output,
                  [](const case_spec& spec, const auto* input, expectation& expected) {
                    expect_line_sums(
                        spec, input, expected, [](auto x) { return x * x; },
                        [](auto sum) { return std::sqrt(sum); });
                  });

const enter contenders[] = {
    {surge_waiting, "norm", floats, ranks::one,
     []<class T>(operands<T> x) {
       return returning([=]() -> T { return surge::norm(surge::device, x.input, x.input_end); });
     }},
    {surge_nosync, "norm", floats, ranks::one,
     [](auto x) {
       return enqueued([=] { surge::norm_into(surge::hip::par_nosync, x.input, x.input_end, x.output); });
     }},
};

}  // namespace
}  // namespace bench
