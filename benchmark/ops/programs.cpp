// A rebuild of the examples' cell list, and a run of their conjugate gradient.

#include "ops/programs.h"

#include <numeric>

#include "../examples/programs/cell_list.h"
#include "../examples/programs/conjugate_gradient.h"

namespace bench {
namespace {

void expect_cell_list(const case_spec& spec, const float* input, expectation& expected) {
  const auto* const particles = reinterpret_cast<const programs::particle*>(input);
  const auto grid = programs::cell_of::with_about_eight_each(spec.size / 4);
  float* const sorted = expected.resize<float>(spec.size);
  int* const starts = expected.append<int>(grid.cells() + 1);
  std::vector<int> next(grid.cells() + 1);
  for (std::size_t i = 0; i < spec.size / 4; ++i) ++next[grid(particles[i]) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::copy(next.begin(), next.end(), starts);
  for (std::size_t i = 0; i < spec.size / 4; ++i)
    std::copy_n(input + 4 * i, 4, sorted + std::ptrdiff_t{4} * next[grid(particles[i])]++);
}

// By successive over-relaxation, which is another road to the same solution.
void expect_solution(const case_spec& spec, const float* b, expectation& expected) {
  const programs::csr_matrix a = programs::heat_matrix(static_cast<int>(spec.size));
  std::vector<double> x(spec.size);
  for (int sweep = 0; sweep < 50; ++sweep) {
    for (std::size_t r = 0; r < spec.size; ++r) {
      double residual = b[r];
      for (int k = a.starts[r]; k < a.starts[r + 1]; ++k) residual -= a.values[k] * x[a.columns[k]];
      x[r] += 1.65 * residual / programs::heat_diagonal;
    }
  }
  std::transform(x.begin(), x.end(), expected.resize<float>(spec.size, 1e-3),
                 [](double element) { return static_cast<float>(element); });
}

const define ops[] = {
    {"cell_list", f32, arg_kind::none, data_flow::input_to_output, expect_cell_list},
    {"conjugate_gradient", f32, arg_kind::none, data_flow::input_to_output, expect_solution}};

const enter contenders[] = {
    {surge_nosync, "cell_list", f32, has_particles,
     [](auto given) {
       const cell_list_operands x(given);
       return enqueued([=, list = std::make_shared<programs::cell_list>(x.grid, x.count)] {
         list->rebuild(surge::hip::par_nosync, {x.particles, x.count}, {x.sorted, x.count},
                       {x.starts, x.grid.cells() + 1});
       });
     }},
    {surge_nosync, "conjugate_gradient", f32, ranks::one,
     [](auto x) {
       const auto solver = std::make_shared<programs::conjugate_gradient>(
           programs::heat_matrix(static_cast<int>(x.size)), surge::view<float, 1>(x.output, x.size));
       return enqueued([=] { solver->solve(surge::hip::par_nosync, x.input, solver_iterations); });
     }},
};

}  // namespace
}  // namespace bench
