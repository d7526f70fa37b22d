#pragma once

#include "ops/both_policies.h"
#include "ops/views.h"

namespace bench {

// Enters a reduction of prepare(input view) along an axis: `into` under both policies, and `to_array`.
struct enter_reduction {
  template <class Types, class Into, class ToArray, class Prepare = std::identity>
  enter_reduction(const char* op, Types dtypes, Into into, ToArray to_array, Prepare prepare = {}) {
    [[maybe_unused]] const enter_prepared writing(op, dtypes, ranks::several, [=](auto x) {
      return [=, in = prepare(case_view(x.spec, x.input)), out = line_results_view(x.spec, x.output),
              along = case_axis(x.spec)](auto policy) { into(policy, in, out, along); };
    });
    [[maybe_unused]] const enter returning_array(surge_alloc, op, dtypes, ranks::several, [=](auto x) {
      return allocating([=, in = prepare(case_view(x.spec, x.input)),
                         along = case_axis(x.spec)] { return to_array(in, along); },
                        [=](const auto& result) { deliver(result, x.output); });
    });
  }
};

}  // namespace bench
