// The data and the element-wise steps of the cell list and the solver, which their Thrust twins in the
// benchmark share.
#pragma once

#include <surge/backend/config.h>

#include <cmath>
#include <vector>

namespace programs {

// In the unit cube.
struct alignas(16) particle {
  float x, y, z, charge;
};

// A grid of side^3 cells.
struct cell_of {
  int side;

  static cell_of with_about_eight_each(std::size_t particles) {
    return {static_cast<int>(std::cbrt(static_cast<double>(particles) / 8)) + 1};
  }
  int cells() const { return side * side * side; }

  SURGE_HOST_DEVICE int operator()(const particle& p) const {
    return (row(p.z) * side + row(p.y)) * side + row(p.x);
  }
  SURGE_HOST_DEVICE int row(float place) const {
    const int i = static_cast<int>(place * static_cast<float>(side));
    return i < side ? i : side - 1;
  }
};

// Row r has the entries from starts[r] to before starts[r + 1].
struct csr_matrix {
  std::vector<int> starts = {0};
  std::vector<int> columns;
  std::vector<float> values;
};

inline constexpr float heat_diagonal = 4.1F;

// An implicit step of heat flow on a square grid, whose last line may be short. It is symmetric and positive
// definite.
inline csr_matrix heat_matrix(int rows) {
  const int side = static_cast<int>(std::sqrt(rows)) + 1;
  csr_matrix a;
  for (int r = 0; r < rows; ++r) {
    for (const int c : {r - side, r % side > 0 ? r - 1 : -1, r, (r + 1) % side > 0 ? r + 1 : -1, r + side}) {
      if (c < 0 || c >= rows) continue;
      a.columns.push_back(c);
      a.values.push_back(c == r ? heat_diagonal : -1);
    }
    a.starts.push_back(static_cast<int>(a.columns.size()));
  }
  return a;
}

struct times_entry_of {
  const float* vector;

  SURGE_HOST_DEVICE float operator()(float value, int column) const { return value * vector[column]; }
};

}  // namespace programs
