// Uniform and normal random numbers, into given memory and (_new) into an array that the call makes and
// frees.

#include <surge/device_array.h>
#include <surge/philox.h>

#include "ops/both_policies.h"
#include "ops/random.h"
#include "ops/views.h"

namespace bench {
namespace {

constexpr auto normal_reference = []<class T>(const case_spec& spec, generated<T>, expectation& expected) {
  expect_moments<T>(spec.size, expected, 0, 1);
};

const define definitions[] = {
    {"rand", summable, arg_kind::none, data_flow::output_only, uniform_reference},
    {"rand_new", summable, arg_kind::none, data_flow::output_only, uniform_reference},
    {"randn", f32, arg_kind::none, data_flow::output_only, normal_reference},
    {"randn_new", f32, arg_kind::none, data_flow::output_only, normal_reference},
};

template <class T, class Fill>
auto in_place(const operands<T>& x, Fill fill) {
  return [=, out = surge::view<T, 1>(x.output, x.size),
          rng = std::make_shared<surge::philox>(1)](auto policy) { fill(policy, out, *rng); };
}

template <class T, class Fill>
trial in_new_array(const operands<T>& x, Fill fill) {
  return allocating(
      [=, rng = std::make_shared<surge::philox>(1)] {
        surge::device_array<T, 1> made({x.size}, surge::no_init);
        fill(made.view(), *rng);
        return made;
      },
      [=](const auto& made) { deliver(made, x.output); });
}

const enter_prepared filling[] = {
    {"rand", summable, ranks::any, [](auto x) { return in_place(x, surge::fill_uniform); }},
    {"randn", f32, ranks::any, [](auto x) { return in_place(x, surge::fill_normal); }},
};

const enter making[] = {
    {surge_waiting, "rand_new", summable, ranks::any,
     [](auto x) { return in_new_array(x, surge::fill_uniform); }},
    {surge_waiting, "randn_new", f32, ranks::any, [](auto x) { return in_new_array(x, surge::fill_normal); }},
};

}  // namespace
}  // namespace bench
