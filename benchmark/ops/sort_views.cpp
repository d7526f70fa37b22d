// The sorts of views: along an axis, argsort, by a key function, and top-k. Indices have 32 bits, as CUB's
// do.

#include <surge/sort.h>
#include <surge/top_k.h>

#include <stdexcept>

#include "harness/sort_keys.h"
#include "ops/both_policies.h"
#include "ops/sort_reference.h"
#include "ops/views.h"

namespace bench {
namespace {

using index = std::uint32_t;

const enter_prepared along_axis("sort", f32, ranks::several, [](auto x) {
  return [keys = case_view(x.spec, x.output), along = case_axis(x.spec)](auto policy) {
    surge::sort(policy, keys, along);
  };
});

const define argsort("argsort", f32, arg_kind::axis, data_flow::input_to_output,
                     [](const case_spec& spec, const float* input, expectation& expected) {
                       index* const output = expected.resize<index>(spec.size);
                       sort_lines(
                           spec.along_axis(),
                           [&](std::size_t at, std::size_t i) {
                             return std::pair(input[at], static_cast<index>(i));
                           },
                           [&](std::size_t at, std::pair<float, index> item) { output[at] = item.second; });
                     });

const enter_prepared argsorts("argsort", f32, ranks::any, [](auto x) {
  return [keys = case_view(x.spec, x.input), out = case_view(x.spec, reinterpret_cast<index*>(x.output)),
          along = case_axis(x.spec)](auto policy) { surge::argsort_into(policy, keys, out, along); };
});

// The sine rises on [0, 1), but rounds some neighbouring numbers to one key.
const define sort_by("sort_by", f32, arg_kind::axis, data_flow::in_place_restored,
                     [](const case_spec& spec, const float* input, expectation& expected) {
                       expect_sorted(spec, input, expected, 1e-6);
                     });

const enter_prepared sorts_by("sort_by", f32, ranks::any, [](auto x) {
  return [values = case_view(x.spec, x.output), along = case_axis(x.spec)](auto policy) {
    surge::sort_by(policy, values, along, sine{});
  };
});

// The arg is k, and lines lie along the last axis. The output is all values, then all indices.
const define top_k("topk", f32, arg_kind::integers, data_flow::input_to_output,
                   [](const case_spec& spec, const float* input, expectation& expected) {
                     const std::size_t length = spec.shape.back();
                     if (spec.arg.size() != 1 || spec.arg[0] < 1 ||
                         static_cast<std::size_t>(spec.arg[0]) > length)
                       throw std::invalid_argument("topk takes one k, from 1 to the last extent");
                     const auto k = static_cast<std::size_t>(spec.arg[0]);
                     float* const values = expected.resize<float>(spec.size / length * k);
                     index* const indices = expected.append<index>(spec.size / length * k);
                     for_each_line({spec.size / length, length, 1}, [&](std::size_t line, std::size_t start) {
                       std::vector<std::pair<float, index>> best;  // a heap of negated keys
                       for (std::size_t i = 0; i < length; ++i) {
                         if (best.size() == k && -input[start + i] >= best.front().first) continue;
                         best.emplace_back(-input[start + i], static_cast<index>(i));
                         std::push_heap(best.begin(), best.end());
                         if (best.size() <= k) continue;
                         std::pop_heap(best.begin(), best.end());
                         best.pop_back();
                       }
                       std::sort_heap(best.begin(), best.end());
                       for (std::size_t i = 0; i < k; ++i) {
                         values[line * k + i] = -best[i].first;
                         indices[line * k + i] = best[i].second;
                       }
                     });
                   });

const enter_prepared top_ks("topk", f32, ranks::any, [](auto x) {
  std::vector<std::size_t> shape = x.spec.shape;
  shape.back() = static_cast<std::size_t>(x.spec.arg[0]);
  const surge::view<float> values(x.output, shape);
  const surge::view<index> indices(reinterpret_cast<index*>(x.output + values.size()), shape);
  return [=, keys = case_view(x.spec, x.input), k = shape.back()](auto policy) {
    surge::top_k_into(policy, keys, values, indices, k, surge::axis(-1));
  };
});

}  // namespace
}  // namespace bench
