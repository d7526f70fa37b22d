// reduce sums x, and mapreduce sums x + 1.

#include <surge/execution_policy.h>
#include <surge/iterator/transform_iterator.h>
#include <surge/reduce.h>
#include <surge/transform_reduce.h>

#include "harness/folds.h"
#include "ops/reduction.h"

namespace bench {
namespace {

const define reduce("reduce", summable, arg_kind::axis_and_order, data_flow::input_to_output,
                    []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                      expect_sums(spec, input, expected);
                    });

const define mapreduce("mapreduce", summable, arg_kind::axis_and_order, data_flow::input_to_output,
                       []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                         expect_sums<plus_one>(spec, input, expected);
                       });

const enter contenders[] = {
    {surge_waiting, "reduce", summable, ranks::one,
     [](auto x) { return returning([=] { return surge::reduce(surge::device, x.input, x.input_end); }); }},
    {surge_nosync, "reduce", summable, ranks::one,
     [](auto x) {
       return enqueued([=] { surge::reduce_into(surge::hip::par_nosync, x.input, x.input_end, x.output); });
     }},
    {surge_waiting, "mapreduce", summable, ranks::one,
     []<class T>(operands<T> x) {
       return returning([=] {
         return surge::transform_reduce(surge::device, x.input, x.input_end, plus_one(), T(), std::plus<>());
       });
     }},
    {surge_nosync, "mapreduce", summable, ranks::one,
     [](auto x) {
       const auto first = surge::make_transform_iterator(x.input, plus_one());
       const auto last = surge::make_transform_iterator(x.input_end, plus_one());
       return enqueued([=] { surge::reduce_into(surge::hip::par_nosync, first, last, x.output); });
     }},
};

const enter_reduction along_axis[] = {
    {"reduce", summable, surge::reduce_into, surge::reduce},
    {"mapreduce", summable, surge::reduce_into, surge::reduce,
     [](auto x) { return surge::map(plus_one(), x); }},
};

}  // namespace
}  // namespace bench
