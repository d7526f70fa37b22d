#pragma once

#include <surge/execution_policy.h>

#include "harness/registry.h"

namespace bench {

// Enters call(policy, operands), which writes the output, as surge's waiting and par_nosync contenders.
struct enter_both_policies {
  template <class Types, class Call>
  enter_both_policies(const char* op, Types dtypes, ranks shapes, Call call) {
    [[maybe_unused]] const enter entries[] = {
        {surge_waiting, op, dtypes, shapes, [=](auto x) { return waiting([=] { call(surge::device, x); }); }},
        {surge_nosync, op, dtypes, shapes,
         [=](auto x) { return enqueued([=] { call(surge::hip::par_nosync, x); }); }},
    };
  }
};

}  // namespace bench
