// Conjugate gradient on a CSR matrix, with each iteration replayed from one captured graph.

#include "programs/conjugate_gradient.h"

#include <surge/host_vector.h>

#include <iostream>

int main() {
  constexpr int rows = 1000;
  const programs::csr_matrix a = programs::heat_matrix(rows);
  const surge::device_vector<float> b(rows, 1);
  surge::device_vector<float> solution(rows);
  programs::conjugate_gradient solver(a, {solution.data(), rows});
  solver.solve(surge::hip::par_nosync, b.data().get(), 50);

  const surge::host_vector<float> x = solution;
  float squares = 0;
  for (int r = 0; r < rows; ++r) {
    float residual = 1;
    for (int k = a.starts[r]; k < a.starts[r + 1]; ++k) residual -= a.values[k] * x[a.columns[k]];
    squares += residual * residual;
  }
  std::cout << "the residual is " << std::sqrt(squares / rows) << " of b\n";
  return std::sqrt(squares / rows) < 1e-4F ? 0 : 1;
}
