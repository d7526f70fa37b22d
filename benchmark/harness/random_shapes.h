// Cases of random shape, axis and axis order, which look for cliffs between the listed ones.

#pragma once

#include <cstdint>
#include <vector>

#include "harness/case.h"

namespace bench {

// `count` cases for each op, each named by its --case fields. A seed gives all ops the same shapes.
std::vector<case_spec> random_cases(std::size_t count, std::uint64_t seed);

// `count` cases of any op that moves data, at any size.
std::vector<case_spec> sweep_cases(std::size_t count, std::uint64_t seed);

}  // namespace bench
