// A benchmark case, as a row of cases.csv or a --case option gives it.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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
  std::size_t size = 1;  // the product of `shape`

  // For an op whose arg is an axis: that axis, counted from the front, and the lines along it.
  std::size_t axis() const;
  lines along_axis() const;
};

// Parses `op,dtype,shape[,arg]`. Throws std::invalid_argument, naming the field at fault.
case_spec parse_case(std::string_view name, std::string_view fields);

// The rows of cases.csv.
std::vector<case_spec> listed_cases();

}  // namespace bench
