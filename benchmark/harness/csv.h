// Comma-separated files, as the benchmark writes them and as spreadsheets save them again.

#pragma once

#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "harness/text.h"

namespace bench {

using cells = std::vector<std::string>;

inline std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos) return text;
  return '"' + join(split(text, '"'), "\"\"") + '"';
}

// A line's cells, without their quotes and the blanks around them.
inline cells split_csv(std::string_view line) {
  cells found(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quoted && line.substr(i).starts_with("\"\"")) {
      found.back() += line[i++];
    } else if (line[i] == '"') {
      quoted = !quoted;
    } else if (line[i] == ',' && !quoted) {
      found.emplace_back();
    } else {
      found.back() += line[i];
    }
  }
  if (quoted) throw std::invalid_argument("a quote is not closed");
  for (std::string& cell : found) {
    cell.erase(cell.find_last_not_of(" \t\r") + 1);
    cell.erase(0, cell.find_first_not_of(" \t"));
  }
  return found;
}

// Calls take(cells) for each line that has any. Throws std::runtime_error, with the file and line, if it
// cannot be read or `take` throws std::invalid_argument.
template <class Take>
void read_csv(const std::string& path, Take take) {
  std::ifstream file(path);
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    try {
      const cells found = split_csv(line);
      if (!join(found, "").empty()) take(found);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(path + ", line " + std::to_string(number) + ": " + error.what());
    }
  }
  if (!file.eof()) throw std::runtime_error("cannot read '" + path + "': " + std::strerror(errno));
}

inline double parse_microseconds(const std::string& text) {
  const auto number = parse_number<double>(text);
  if (number && *number > 0 && std::isfinite(*number)) return *number;
  throw std::invalid_argument("'" + text + "' is not a positive number of microseconds");
}

}  // namespace bench
