#include "harness/case.h"

#include <charconv>
#include <limits>
#include <stdexcept>

namespace bench {
namespace {

constexpr std::string_view cases_csv =
#include "cases.inc"
    ;

// Keeps every count of bytes far from overflow.
constexpr std::size_t max_size = std::numeric_limits<std::size_t>::max() / 64;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

template <class Integer>
std::vector<Integer> parse_integers(std::string_view text, char separator, const std::string& complaint) {
  std::vector<Integer> values;
  for (const std::string_view part : split(text, separator)) {
    const char* const last = part.data() + part.size();
    const auto parsed = std::from_chars(part.data(), last, values.emplace_back());
    if (parsed.ec != std::errc() || parsed.ptr != last) throw std::invalid_argument(complaint);
  }
  return values;
}

}  // namespace

std::size_t case_spec::axis() const {
  const auto rank = static_cast<std::int64_t>(shape.size());
  if (arg.empty() && rank == 1) return 0;
  if (arg.size() != 1) throw std::invalid_argument(op + " takes one axis as its arg");
  if (arg[0] < -rank || arg[0] >= rank) {
    throw std::invalid_argument("axis " + std::to_string(arg[0]) + " is out of range for a shape of rank " +
                                std::to_string(rank));
  }
  return static_cast<std::size_t>((arg[0] + rank) % rank);
}

lines case_spec::along_axis() const {
  const std::size_t along = axis();
  std::size_t stride = 1;
  for (std::size_t later = along + 1; later < shape.size(); ++later) stride *= shape[later];
  return {size / shape[along], shape[along], stride};
}

case_spec parse_case(std::string_view name, std::string_view fields) {
  const auto parts = split(fields, ',');
  if (parts.size() != 3 && parts.size() != 4) {
    throw std::invalid_argument("expected the fields op,dtype,shape,arg but found " +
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
  if (parts.size() == 4 && !parts[3].empty()) {
    spec.arg = parse_integers<std::int64_t>(
        parts[3], ':', "arg '" + std::string(parts[3]) + "' is not integers joined by colons");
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
