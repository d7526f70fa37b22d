// Softmax over the rows of a matrix, by reductions along an axis and lazy maps.

#include <surge/copy.h>
#include <surge/device_array.h>
#include <surge/device_vector.h>
#include <surge/map.h>
#include <surge/reduce.h>

#include <cmath>
#include <iostream>

struct exp_of_difference {
  SURGE_HOST_DEVICE float operator()(float x, float largest) const { return std::exp(x - largest); }
};

int main() {
  surge::device_vector<float> scores = {1, 2, 3, 1000, 1000, 1000};
  const surge::view<float, 2> x(scores.data().get(), {2, 3});

  const auto largest = surge::reduce(x, surge::axis(1), -INFINITY, surge::maximum<float>());
  const auto weights = surge::map(exp_of_difference(), x, largest.view().reshape({2, 1}));
  const auto totals = surge::reduce(weights, surge::axis(1));
  surge::copy(surge::map(surge::divides<float>(), weights, totals.view().reshape({2, 1})), x);

  for (const float probability : scores) std::cout << probability << '\n';
  return std::abs(scores[2] - 0.66524F) < 1e-4F && std::abs(scores[4] - 1 / 3.0F) < 1e-6F ? 0 : 1;
}
