// The inclusive running sum.

#include <surge/scan.h>

#include "harness/folds.h"
#include "ops/both_policies.h"
#include "ops/views.h"

namespace bench {
namespace {

const define scan("scan", summable, arg_kind::axis_and_order, data_flow::input_to_output,
                  []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                    expect_sums<std::identity, /*Scan=*/true>(spec, input, expected);
                  });

const enter_both_policies flat("scan", summable, ranks::one, [](auto policy, auto x) {
  surge::inclusive_scan(policy, x.input, x.input_end, x.output);
});

const enter_prepared along_axis("scan", summable, ranks::several, [](auto x) {
  return [in = case_view(x.spec, x.input), out = case_view(x.spec, x.output),
          along = case_axis(x.spec)](auto policy) { surge::inclusive_scan(policy, in, out, along); };
});

}  // namespace
}  // namespace bench
