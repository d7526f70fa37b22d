// A benchmark case, as a row of cases.csv or a --case option gives it.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/layout.h"

namespace bench {

// A row-major array seen as lines along one axis.
struct lines {
  std::size_t count;
  std::size_t length;
  std::size_t stride;  // between neighbours in a line

  // The position of a line's first element.
  std::size_t start(std::size_t line) const { return line / stride * stride * length + line % stride; }
};

struct case_spec {
  std::string name;
  std::string op;
  std::string dtype;
  std::vector<std::size_t> shape;
  std::vector<std::int64_t> arg;
  std::vector<std::int64_t> order;  // if given, the op sees axis order[d] of `shape` as its axis d
  std::size_t size = 1;             // the product of `shape`
  bool sampled = false;             // only a sample of the output is checked

  // The row-major memory of `shape`.
  layout memory() const;

  // For an op whose arg is an axis: that axis counted from the front, as the op sees it and in `shape`; the
  // lines along it; and their first elements, in the order of a reduction's output.
  std::size_t view_axis() const;
  std::size_t axis() const;
  lines along_axis() const;
  layout line_starts() const { return memory().permuted(order).without(view_axis()); }

  // For an op whose arg is a step: the one line of elements that it reads.
  lines stepped() const;

  // Throws std::invalid_argument unless `axes` names each axis once.
  void check_permutation(const std::vector<std::int64_t>& axes) const;
};

// Parses `op,dtype,shape[,arg[,order]]`. Throws std::invalid_argument, naming the field at fault.
case_spec parse_case(std::string_view name, std::string_view fields);

// The rows of cases.csv.
std::vector<case_spec> listed_cases();

}  // namespace bench
