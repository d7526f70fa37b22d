// Histograms: of integers, and of real numbers in even bins.

#include <surge/device_vector.h>
#include <surge/histogram.h>
#include <surge/print.h>

#include <iostream>

int main() {
  const surge::device_vector<int> grades = {2, 1, 0, 0, 2, 2, 1, 1, 1, 1, 4};
  const auto often = surge::bincount(grades);
  std::cout << often << '\n';

  const surge::device_vector<float> heights = {1.62F, 1.8F, 1.5F, 1.71F, 2, 1.77F};
  const auto [counts, edges] = surge::histogram(heights, 2);
  std::cout << counts << " between " << edges << '\n';
  return often(1) == 5 && often(3) == 0 && counts(0) == 3 && counts(1) == 3 && edges(1) == 1.75F ? 0 : 1;
}
