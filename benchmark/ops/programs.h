// The examples that are timed whole.

#pragma once

#include "../examples/programs/problems.h"
#include "harness/registry.h"

namespace bench {

inline constexpr int solver_iterations = 50;

inline bool has_particles(const case_spec& spec) { return spec.shape.size() == 2 && spec.shape[1] == 4; }

// The output is the sorted particles, then where each cell starts.
struct cell_list_operands {
  explicit cell_list_operands(const operands<float>& x)
      : count(static_cast<int>(x.size / 4)),
        grid(programs::cell_of::with_about_eight_each(x.size / 4)),
        particles(reinterpret_cast<const programs::particle*>(x.input)),
        sorted(reinterpret_cast<programs::particle*>(x.output)),
        starts(reinterpret_cast<int*>(x.output + x.size)) {}

  int count;
  programs::cell_of grid;
  const programs::particle* particles;
  programs::particle* sorted;
  int* starts;
};

}  // namespace bench
