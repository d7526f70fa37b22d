#include "harness/random_shapes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "harness/text.h"

namespace bench {
namespace {

using numbers = std::vector<std::size_t>;

// 256 MiB of f32; the most is twice that.
constexpr double least_size = 1 << 26;

// The standard fixes this engine's output but not that of its distributions, so none is used.
using engine = std::mt19937_64;

// In (0, 1).
double uniform(engine& random) { return (static_cast<double>(random() >> 12) + 0.5) * 0x1p-52; }

// Splits the logarithm of the size uniformly among the axes.
numbers random_shape(engine& random) {
  const std::size_t rank = 2 + random() % 4;
  for (;;) {
    const double target = least_size * (1 + uniform(random));
    std::vector<double> weights(rank);
    for (double& weight : weights) weight = -std::log(uniform(random));
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    numbers shape;
    double size = 1;
    for (const double weight : weights) {
      shape.push_back(
          std::max<std::size_t>(3, static_cast<std::size_t>(std::pow(target, weight / total)) | 1));
      size *= static_cast<double>(shape.back());
    }
    if (least_size <= size && size <= 2 * least_size) return shape;
  }
}

numbers random_order(engine& random, std::size_t rank) {
  numbers order(rank);
  for (std::size_t d = 0; d < rank; ++d) {
    order[d] = d;
    std::swap(order[d], order[random() % (d + 1)]);
  }
  return order;
}

}  // namespace

std::vector<case_spec> random_cases(std::size_t count, std::uint64_t seed) {
  std::vector<case_spec> cases;
  for (const std::string op : {"reduce", "scan", "norm", "findmin", "reverse", "permute"}) {
    engine random(seed);
    for (std::size_t i = 0; i < count; ++i) {
      const numbers shape = random_shape(random);
      const std::size_t axis = random() % shape.size();
      const numbers order = random_order(random, shape.size());
      numbers moved = order;  // for permute, which the identity would make a plain copy
      while (std::is_sorted(moved.begin(), moved.end())) moved = random_order(random, shape.size());
      const std::string fields =
          op + ",f32," + join(shape, "x") + "," +
          (op == "permute" ? join(moved, ":") : std::to_string(axis) + "," + join(order, ":"));
      cases.push_back(parse_case(fields, fields));
      cases.back().sampled = true;
    }
  }
  return cases;
}

}  // namespace bench
