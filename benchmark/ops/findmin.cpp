// The first smallest element of each line, and its index.

#include <surge/extrema.h>

#include <limits>

#include "harness/folds.h"
#include "ops/both_policies.h"
#include "ops/views.h"

namespace bench {
namespace {

template <class T>
struct min_fold {
  // Also the output for one line.
  struct state {
    std::int64_t index = 0;
    T value = std::numeric_limits<T>::max();
  };

  static state term(T x, std::size_t i) { return {static_cast<std::int64_t>(i), x}; }
  static state combine(state earlier, state later) { return later.value < earlier.value ? later : earlier; }
};

const define findmin("findmin", f32, arg_kind::axis_and_order, data_flow::input_to_output,
                     []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                       expect_folds<min_fold<T>, false>(spec, input, expected, [&](std::size_t size) {
                         std::int64_t* const indices = expected.resize<std::int64_t>(size);
                         T* const values = expected.append<T>(size);
                         return [=](std::size_t at, typename min_fold<T>::state found) {
                           indices[at] = found.index;
                           values[at] = found.value;
                         };
                       });
                     });

const enter contenders[] = {
    {surge_waiting, "findmin", f32, ranks::one,
     []<class T>(operands<T> x) {
       return returning([in = surge::view<const T, 1>(x.input, x.size)] {
         const auto found = surge::find_min(in);
         return typename min_fold<T>::state{found.index, found.value};
       });
     }},
    {surge_nosync, "findmin", f32, ranks::one,
     []<class T>(operands<T> x) {
       return enqueued([in = surge::view<const T, 1>(x.input, x.size), out = found_output<T>(x)] {
         surge::find_min_into(surge::hip::par_nosync, in, out.values, out.indices);
       });
     }},
    {surge_alloc, "findmin", f32, ranks::several,
     []<class T>(operands<T> x) {
       return allocating([in = case_view(x.spec, x.input),
                          along = case_axis(x.spec)] { return surge::find_min(in, along); },
                         [out = found_output<T>(x)](const auto& found) {
                           deliver(found.indices, out.indices);
                           deliver(found.values, out.values);
                         });
     }},
};

const enter_prepared along_axis("findmin", f32, ranks::several, []<class T>(operands<T> x) {
  const found_output<T> out(x);
  return [in = case_view(x.spec, x.input), values = line_results_view(x.spec, out.values),
          indices = line_results_view(x.spec, out.indices), along = case_axis(x.spec)](auto policy) {
    surge::find_min_into(policy, in, values, indices, along);
  };
});

}  // namespace
}  // namespace bench
