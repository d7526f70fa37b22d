#pragma once

#include <surge/execution_policy.h>

#include "harness/registry.h"

namespace bench {

// Enters surge's waiting and par_nosync contenders. prepare(operands) does the untimed set-up, and returns
// the call(policy) that writes the output.
struct enter_prepared {
  template <class Types, class Prepare>
  enter_prepared(const char* op, Types dtypes, ranks shapes, Prepare prepare) {
    [[maybe_unused]] const enter entries[] = {
        {surge_waiting, op, dtypes, shapes,
         [=](auto x) { return waiting([call = prepare(x)] { call(surge::device); }); }},
        {surge_nosync, op, dtypes, shapes,
         [=](auto x) { return enqueued([call = prepare(x)] { call(surge::hip::par_nosync); }); }},
    };
  }
};

// The same for a call(policy, operands) that needs no set-up.
struct enter_both_policies : enter_prepared {
  template <class Types, class Call>
  enter_both_policies(const char* op, Types dtypes, ranks shapes, Call call)
      : enter_prepared(op, dtypes, shapes, [=](auto x) { return [=](auto policy) { call(policy, x); }; }) {}
};

}  // namespace bench
