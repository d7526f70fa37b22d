// Sums, running sums and sorts of segments, and histograms. Offsets and counts have 32 bits, as CUB's do.

#include "ops/ragged.h"

#include <surge/histogram.h>
#include <surge/reduce.h>
#include <surge/scan.h>
#include <surge/segments.h>
#include <surge/sort.h>

#include <mutex>

#include "ops/both_policies.h"
#include "ops/sort_reference.h"

namespace bench {
namespace {

void count_offsets_too(const case_spec& spec, expectation& expected) {
  expected.bytes_read = spec.size * sizeof(float) + offsets_of(spec).size() * sizeof(int);
}

const define ops[] = {
    {"segment_reduce", f32, arg_kind::integers, data_flow::input_to_output,
     [](const case_spec& spec, generated<float> input, expectation& expected) {
       float* const sums = expected.resize<float>(offsets_of(spec).size() - 1, sum_tolerance<float>);
       for_each_segment(spec, [&](std::size_t segment, int first, int last) {
         double sum = 0;
         for (int i = first; i < last; ++i) sum += input[i];
         sums[segment] = static_cast<float>(sum);
       });
       count_offsets_too(spec, expected);
     }},
    {"segment_scan", f32, arg_kind::integers, data_flow::input_to_output,
     [](const case_spec& spec, generated<float> input, expectation& expected) {
       float* const sums = expected.resize<float>(spec.size, sum_tolerance<float>);
       for_each_segment(spec, [&](std::size_t, int first, int last) {
         double sum = 0;
         for (int i = first; i < last; ++i) sums[i] = static_cast<float>(sum += input[i]);
       });
       count_offsets_too(spec, expected);
     }},
    {"segment_sort", f32, arg_kind::integers, data_flow::in_place_restored,
     [](const case_spec& spec, generated<float> input, expectation& expected) {
       float* const sorted = expected.resize<float>(spec.size);
       for_each_segment(spec, [&](std::size_t, int first, int last) {
         if (last - first > 1 << 20) {
           return sort_in_parallel(
               last - first, [&](std::size_t i) { return input[first + i]; },
               [&](std::size_t i, float key) { sorted[first + i] = key; });
         }
         for (int i = first; i < last; ++i) sorted[i] = input[i];
         std::sort(sorted + first, sorted + last);
       });
       count_offsets_too(spec, expected);
     }},
    {"histogram", f32, arg_kind::integers, data_flow::input_to_output,
     [](const case_spec& spec, generated<float> input, expectation& expected) {
       const case_bins bins(spec);
       int* const counts = expected.resize<int>(bins.count);
       std::fill_n(counts, bins.count, 0);
       std::mutex adding;
       in_parallel(spec.size, [&](std::size_t begin, std::size_t end) {
         std::vector<int> mine(bins.count);
         for (std::size_t i = begin; i < end; ++i) ++mine[static_cast<std::size_t>(input[i] * bins.used)];
         const std::lock_guard lock(adding);
         std::transform(mine.begin(), mine.end(), counts, counts, std::plus<>());
       });
     }},
};

// Gives call(policy), which is run(policy, input, output, segments).
auto on_segments(const operands<float>& x, std::size_t outputs, auto run) {
  return
      [=, in = surge::view<const float, 1>(x.input, x.size), out = surge::view<float, 1>(x.output, outputs),
       offsets = on_device(offsets_of(x.spec)), marks = offsets_of(x.spec).size()](auto policy) {
        run(policy, in, out, surge::segments(surge::view<int, 1>(offsets.get(), marks)));
      };
}

const enter_prepared contenders[] = {
    {"segment_reduce", f32, ranks::one,
     [](auto x) {
       return on_segments(x, offsets_of(x.spec).size() - 1, [](auto... all) { surge::reduce_into(all...); });
     }},
    {"segment_scan", f32, ranks::one,
     [](auto x) { return on_segments(x, x.size, [](auto... all) { surge::inclusive_scan(all...); }); }},
    {"segment_sort", f32, ranks::one,
     [](auto x) {
       return on_segments(x, x.size,
                          [](auto policy, auto, auto keys, auto along) { surge::sort(policy, keys, along); });
     }},
    {"histogram", f32, ranks::one,
     [](auto x) {
       return [=, bins = case_bins(x.spec)](auto policy) {
         surge::histogram_into(policy, surge::view<const float, 1>(x.input, x.size),
                               surge::view<int, 1>(reinterpret_cast<int*>(x.output), bins.count), 0,
                               bins.high());
       };
     }},
};

}  // namespace
}  // namespace bench
