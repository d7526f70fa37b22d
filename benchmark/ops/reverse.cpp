// Reversal, into another array and in place.

#include <surge/reverse.h>

#include "ops/both_policies.h"

namespace bench {
namespace {

constexpr auto reference = []<class T>(const case_spec& spec, const T* input, expectation& expected) {
  T* const output = expected.resize<T>(spec.size);
  const lines all = spec.along_axis();
  for_each_line(all, [&](std::size_t, std::size_t start) {
    for (std::size_t i = 0; i < all.length; ++i) {
      output[start + i * all.stride] = input[start + (all.length - 1 - i) * all.stride];
    }
  });
};

const define reverse("reverse", numbers, arg_kind::axis, data_flow::input_to_output, reference);
const define reverse_inplace("reverse_inplace", numbers, arg_kind::axis, data_flow::in_place, reference);

const enter_both_policies contenders[] = {
    {"reverse", numbers, ranks::one,
     [](auto policy, auto x) { surge::reverse_copy(policy, x.input, x.input_end, x.output); }},
    {"reverse_inplace", numbers, ranks::one,
     [](auto policy, auto x) { surge::reverse(policy, x.output, x.output + x.size); }},
};

}  // namespace
}  // namespace bench
