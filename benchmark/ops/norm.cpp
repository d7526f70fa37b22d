// The 2-norm: of each line, and as norm_step of every so many elements.

#include <surge/execution_policy.h>
#include <surge/norm.h>

#include "harness/folds.h"
#include "ops/reduction.h"

namespace bench {
namespace {

const define norm("norm", floats, arg_kind::axis_and_order, data_flow::input_to_output,
                  []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                    expect_sums<square>(spec, input, expected, [](double sum) { return std::sqrt(sum); });
                  });

const define norm_step("norm_step", f32, arg_kind::step, data_flow::input_to_output,
                       []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                         const lines line = spec.stepped();
                         double sum = 0;
                         for (std::size_t i = 0; i < line.length; ++i)
                           sum += square()(double{input[i * line.stride]});
                         *expected.resize<T>(1, sum_tolerance<T>) = static_cast<T>(std::sqrt(sum));
                       });

template <class T>
surge::view<const T, 1> stepped_view(const operands<T>& x) {
  return surge::view<const T, 1>(x.input, x.size).slice(0, 0, x.size, x.spec.stepped().stride);
}

const enter contenders[] = {
    {surge_waiting, "norm", floats, ranks::one,
     []<class T>(operands<T> x) {
       return returning([=]() -> T { return surge::norm(surge::device, x.input, x.input_end); });
     }},
    {surge_nosync, "norm", floats, ranks::one,
     [](auto x) {
       return enqueued([=] { surge::norm_into(surge::hip::par_nosync, x.input, x.input_end, x.output); });
     }},
    {surge_waiting, "norm_step", f32, ranks::one,
     []<class T>(operands<T> x) {
       return returning([in = stepped_view(x)]() -> T { return surge::norm(in); });
     }},
    {surge_nosync, "norm_step", f32, ranks::one,
     [](auto x) {
       return enqueued(
           [in = stepped_view(x), out = x.output] { surge::norm_into(surge::hip::par_nosync, in, out); });
     }},
};

const enter_reduction along_axis("norm", f32, surge::norm_into, surge::norm);

}  // namespace
}  // namespace bench
