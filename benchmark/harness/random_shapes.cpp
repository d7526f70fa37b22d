#include "harness/random_shapes.h"

#include <algorithm>
#include <bit>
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

std::size_t log_uniform(engine& random, double low, double high) {
  return static_cast<std::size_t>(low * std::pow(high / low, uniform(random)));
}

// Splits the logarithm of the size uniformly among the axes.
numbers split_among(engine& random, std::size_t rank, double size) {
  std::vector<double> weights(rank);
  for (double& weight : weights) weight = -std::log(uniform(random));
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  numbers shape;
  for (const double weight : weights)
    shape.push_back(static_cast<std::size_t>(std::pow(size, weight / total)));
  return shape;
}

numbers random_shape(engine& random) {
  const std::size_t rank = 2 + random() % 4;
  for (;;) {
    numbers shape = split_among(random, rank, least_size * (1 + uniform(random)));
    double size = 1;
    for (std::size_t& extent : shape) {
      extent = std::max<std::size_t>(3, extent | 1);
      size *= static_cast<double>(extent);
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

// The shape and arg of a case of about `size` elements.
std::string draw_rest(engine& random, const std::string& op, std::size_t size) {
  const std::string flat = std::to_string(size) + ",";
  if (op.starts_with("segment_")) {
    const std::size_t longest = log_uniform(random, 1, static_cast<double>(size));
    const std::size_t shortest = log_uniform(random, 1, static_cast<double>(longest));
    return flat + join(numbers{shortest, longest, random() % 3}, ":");
  }
  if (op == "histogram") {
    const std::size_t bins = log_uniform(random, 2, 1 << 20);
    return flat + join(numbers{bins, std::bit_floor(log_uniform(random, 1, static_cast<double>(bins)))}, ":");
  }
  if (op == "compress" || op.starts_with("rand") || op == "findall" || op == "findfirst") return flat;
  const numbers shape = split_among(random, 1 + random() % 2, static_cast<double>(size));
  const std::size_t count = log_uniform(random, 1, static_cast<double>(shape.back()));
  return join(shape, "x") + "," + std::to_string(op == "topk" ? count : random() % shape.size());
}

}  // namespace

std::vector<case_spec> sweep_cases(std::size_t count, std::uint64_t seed) {
  const std::vector<std::string_view> kinds = split(
      "reduce,f32 reduce,i64 mapreduce,f32 scan,f32 scan,i64 norm,f32 norm,f64 findmin,f32 reverse,f32 "
      "reverse_inplace,f32 sort,f32 sort,u64 sort,u32-zipf argsort,f32 sort_by,f32 topk,f32 "
      "segment_reduce,f32 "
      "segment_scan,f32 segment_sort,f32 histogram,f32 compress,f32 findall,bool findfirst,i64 rand,f32 "
      "randn,f32",
      ' ');
  engine random(seed);
  std::vector<case_spec> cases;
  while (cases.size() < count) {
    const std::string kind(kinds[cases.size() * kinds.size() / count]);
    const std::size_t size = log_uniform(random, 1e2, 2 * least_size);
    const std::string fields = kind + "," + draw_rest(random, kind.substr(0, kind.find(',')), size);
    cases.push_back(parse_case(fields, fields));
    cases.back().sampled = true;
  }
  return cases;
}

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
