// What a program does between algorithms: making arrays, moving them to and from the host, and waiting.

#include <surge/copy.h>
#include <surge/device_array.h>
#include <surge/launch.h>
#include <surge/runtime.h>

#include "harness/gather.h"
#include "ops/transfers.h"
#include "ops/views.h"

namespace bench {
namespace {

const define definitions[] = {
    {"construct", f32, arg_kind::none, data_flow::output_only,
     []<class T>(const case_spec& spec, generated<T>, expectation& expected) {
       std::fill_n(expected.resize<T>(spec.size), spec.size, T());
     }},
    {"upload", f32, arg_kind::none, data_flow::output_only, same_as_input},
    {"download", f32, arg_kind::none, data_flow::output_only, same_as_input},
    {"scalars", f32, arg_kind::none, data_flow::output_only, same_as_input},
    {"wait_device", f32, arg_kind::none, data_flow::output_only, no_output},
    {"wait_stream", f32, arg_kind::none, data_flow::output_only, no_output},
    {"poll_stream", f32, arg_kind::none, data_flow::output_only, no_output},
    {"launch", f32, arg_kind::none, data_flow::output_only, no_output},
};

struct do_nothing {
  SURGE_HOST_DEVICE void operator()(surge::thread_place /*unused*/) const {}
};

// A call with no work is only its wait.
trial wait_for_stream(const operands<float>& /*unused*/) {
  return waiting([] { surge::launch(surge::blocks<1>(0), do_nothing()); });
}

const enter contenders[] = {
    {surge_waiting, "construct", f32, ranks::any,
     []<class T>(operands<T> x) {
       return allocating(
           [shape = surge::dims<surge::dynamic_rank>(x.spec.shape)] { return surge::device_array<T>(shape); },
           [=](const auto& made) { deliver(made, x.output); });
     }},
    {surge_waiting, "upload", f32, ranks::any,
     [](auto x) {
       return uploading(
           x, [=](const auto* from) { surge::copy_n(from, x.size, surge::device_pointer_cast(x.output)); });
     }},
    {surge_waiting, "download", f32, ranks::any,
     [](auto x) {
       return downloading(x,
                          [=](auto* to) { surge::copy_n(surge::device_pointer_cast(x.input), x.size, to); });
     }},
    {surge_waiting, "scalars", f32, ranks::any,
     [](auto x) { return one_by_one(x, surge::device_pointer_cast(x.input)); }},
    {surge_waiting, "wait_device", f32, ranks::any, [](auto) { return waiting(surge::synchronize); }},
    {surge_waiting, "wait_stream", f32, ranks::any, wait_for_stream},
    {surge_waiting, "poll_stream", f32, ranks::any, wait_for_stream},
    {surge_waiting, "launch", f32, ranks::any,
     [](auto) { return waiting([] { surge::launch(surge::blocks<1>(1), do_nothing()); }); }},
};

}  // namespace
}  // namespace bench
