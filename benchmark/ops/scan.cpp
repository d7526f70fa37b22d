// The inclusive running sum.

#include <surge/scan.h>

#include "ops/both_policies.h"

namespace bench {
namespace {

const define scan("scan", summable, arg_kind::axis, data_flow::input_to_output,
                  []<class T>(const case_spec& spec, const T* input, expectation& expected) {
                    T* const output = expected.resize<T>(spec.size, sum_tolerance<T>);
                    const lines all = spec.along_axis();
                    for_each_line(all, [&](std::size_t, std::size_t at) {
                      wide<T> sum = 0;
                      for (std::size_t i = 0; i < all.length; ++i, at += all.stride) {
                        sum += input[at];
                        output[at] = static_cast<T>(sum);
                      }
                    });
                  });

const enter_both_policies flat("scan", summable, ranks::one, [](auto policy, auto x) {
  surge::inclusive_scan(policy, x.input, x.input_end, x.output);
});

}  // namespace
}  // namespace bench
