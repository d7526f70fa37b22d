#include "harness/case.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "harness/text.h"

namespace bench {
namespace {

constexpr std::string_view cases_csv =
#include "cases.inc"
    ;

// Keeps every count of bytes far from overflow.
constexpr std::size_t max_size = std::numeric_limits<std::size_t>::max() / 64;

template <class Integer>
std::vector<Integer> parse_integers(std::string_view text, char separator, const std::string& complaint) {
  std::vector<Integer> values;
  for (const std::string_view part : split(text, separator)) {
    const auto value = parse_number<Integer>(part);
    if (!value) throw std::invalid_argument(complaint);
    values.push_back(*value);
  }
  return values;
}

std::vector<std::int64_t> parse_list(const std::string& field, std::string_view text) {
  if (text.empty()) return {};
  return parse_integers<std::int64_t>(
      text, ':', field + " '" + std::string(text) + "' is not integers joined by colons");
}

}  // namespace

layout case_spec::memory() const {
  layout dense;
  std::size_t stride = size;
  for (const std::size_t extent : shape) dense.axes.push_back({extent, stride /= extent});
  return dense;
}

std::size_t case_spec::view_axis() const {
  const auto rank = static_cast<std::int64_t>(shape.size());
  if (arg.empty() && rank == 1) return 0;
  if (arg.size() != 1) throw std::invalid_argument(op + " takes one axis as its arg");
  if (arg[0] < -rank || arg[0] >= rank) {
    throw std::invalid_argument("axis " + std::to_string(arg[0]) + " is out of range for a shape of rank " +
                                std::to_string(rank));
  }
  return static_cast<std::size_t>((arg[0] + rank) % rank);
}

std::size_t case_spec::axis() const {
  return order.empty() ? view_axis() : static_cast<std::size_t>(order[view_axis()]);
}

lines case_spec::along_axis() const {
  const layout::axis along = memory().axes[axis()];
  return {size / along.extent, along.extent, along.stride};
}

lines case_spec::stepped() const {
  if (arg.size() != 1 || arg[0] < 1) throw std::invalid_argument(op + " takes one positive step as its arg");
  const std::size_t step = std::min(static_cast<std::size_t>(arg[0]), size);
  return {1, (size + step - 1) / step, step};
}

void case_spec::check_permutation(const std::vector<std::int64_t>& axes) const {
  std::vector<std::int64_t> all(shape.size());
  std::iota(all.begin(), all.end(), 0);
  if (!std::is_permutation(axes.begin(), axes.end(), all.begin(), all.end())) {
    throw std::invalid_argument("'" + join(axes, ":") + "' is not a permutation of the axes " +
                                join(all, ":"));
  }
}

case_spec parse_case(std::string_view name, std::string_view fields) {
  const auto parts = split(fields, ',');
  if (parts.size() < 3 || parts.size() > 5) {
    throw std::invalid_argument("expected the fields op,dtype,shape,arg[,order] but found " +
                                std::to_string(parts.size()));
  }
  case_spec spec;
  spec.name = name;
  spec.op = parts[0];
  spec.dtype = parts[1];
  const std::string shape = "shape '" + std::string(parts[2]) + "'";
  spec.shape =
      parse_integers<std::size_t>(parts[2], 'x', shape + " is not extents joined by x, as in 1000x512");
  for (const std::size_t extent : spec.shape) {
    if (extent == 0) throw std::invalid_argument(shape + " has no elements");
    if (extent > max_size / spec.size) throw std::invalid_argument(shape + " has too many elements");
    spec.size *= extent;
  }
  if (parts.size() > 3) spec.arg = parse_list("arg", parts[3]);
  if (parts.size() > 4) spec.order = parse_list("order", parts[4]);
  if (!spec.order.empty()) {
    spec.check_permutation(spec.order);
    spec.sampled = true;
  }
  return spec;
}

std::vector<case_spec> listed_cases() {
  std::vector<case_spec> cases;
  for (const std::string_view row : split(cases_csv.substr(cases_csv.find('\n')), '\n')) {
    if (row.empty()) continue;
    const std::size_t comma = row.find(',');
    cases.push_back(parse_case(row.substr(0, comma), row.substr(comma + 1)));
  }
  return cases;
}

}  // namespace bench
