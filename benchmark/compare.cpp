// surge_compare: two result files as a Markdown table. It exits with 1 if surge became slower, and 2 for bad
// input.

#include <algorithm>
#include <iostream>
#include <map>

#include "harness/csv.h"

namespace bench {
namespace {

constexpr const char* usage = "usage: benchmark-compare CURRENT.csv PREVIOUS.csv [--threshold=PERCENT]";

// Medians of calls this short move by so much from run to run.
constexpr double noise_microseconds = 0.5;

struct result_file {
  std::vector<std::string> names;
  std::map<std::string, std::optional<double>> microseconds;  // surge's; empty if it failed
  std::string device;
};

std::size_t column(const cells& heading, const std::string& name) {
  const auto found = std::find(heading.begin(), heading.end(), name);
  if (found == heading.end()) {
    throw std::invalid_argument(
        "the heading has no column '" + name +
        "'; give a file as surge_benchmark --csv writes it: UTF-8, with commas between cells");
  }
  return static_cast<std::size_t>(found - heading.begin());
}

// The faster of surge's two ways.
std::optional<double> surge_time(const cells& heading, const cells& row) {
  std::optional<double> best;
  for (const char* name : {"surge", "surge+nosync"}) {
    const std::string& cell = row[column(heading, name)];
    if (cell == "FAILED") return std::nullopt;
    if (!cell.empty()) best = std::min(best.value_or(HUGE_VAL), parse_microseconds(cell));
  }
  if (!best) throw std::invalid_argument("the case has no time for surge");
  return best;
}

result_file read_results(const std::string& path) {
  result_file file;
  cells heading;
  read_csv(path, [&](const cells& row) {
    if (heading.empty()) {
      for (const char* name : {"case", "surge", "surge+nosync", "device"}) column(row, name);
      heading = row;
      return;
    }
    if (row.size() != heading.size()) {
      throw std::invalid_argument("there are " + std::to_string(row.size()) + " cells, and the heading has " +
                                  std::to_string(heading.size()));
    }
    const std::string& name = row[column(heading, "case")];
    if (!file.microseconds.emplace(name, surge_time(heading, row)).second)
      throw std::invalid_argument("a second row for the case '" + name + "'");
    file.names.push_back(name);
    file.device = row[column(heading, "device")];
  });
  if (file.names.empty()) throw std::runtime_error("'" + path + "' has no results");
  return file;
}

int compare(const result_file& current, const result_file& previous, double threshold) {
  const auto shown = [](std::optional<double> time) { return time ? fixed(*time, 2) : "FAILED"; };
  cells regressions;
  std::size_t shared = 0;
  std::ostringstream table;
  table << "| Case | Current (µs) | Previous (µs) | Ratio | |\n|---|--:|--:|--:|---|\n";
  for (const std::string& name : current.names) {
    const std::optional<double> now = current.microseconds.at(name);
    const auto found = previous.microseconds.find(name);
    const bool is_new = found == previous.microseconds.end();
    const double before = is_new ? 0 : found->second.value_or(0);
    const bool has_ratio = now && before > 0;
    const bool regressed =
        !now || (has_ratio && *now - before > std::max(before * threshold / 100, noise_microseconds));
    if (regressed) regressions.push_back(name);
    shared += !is_new;
    table << "| `" << name << "` | " << shown(now) << " | " << (is_new ? "" : shown(found->second)) << " | "
          << (has_ratio ? fixed(*now / before, 2) : "") << " | "
          << (regressed ? "**regression**"
              : is_new  ? "new"
                        : "")
          << " |\n";
  }
  if (shared == 0) throw std::runtime_error("the two files have no case in common");
  std::cout << table.str() << '\n';
  if (current.device != previous.device)
    std::cout << "The devices differ: " << current.device << " now, and " << previous.device
              << " before.\n\n";
  if (shared < previous.names.size())
    std::cout << "Cases that only the previous file has: " << previous.names.size() - shared << ".\n\n";
  std::cout << "Failed or over " << threshold
            << "% slower: " << (regressions.empty() ? "none" : join(regressions, ", ")) << ".\n";
  return regressions.empty() ? 0 : 1;
}

int run(const cells& arguments) {
  cells paths;
  double threshold = 5;
  for (const std::string& argument : arguments) {
    if (argument == "--help") {
      std::cout << usage << '\n';
      return 0;
    }
    if (argument.starts_with("--threshold=")) {
      std::string text = argument.substr(argument.find('=') + 1);
      if (text.ends_with('%')) text.pop_back();
      threshold = parse_number<double>(text).value_or(-1);
      if (!(threshold >= 0))
        throw std::invalid_argument("--threshold takes a percentage such as 5, not '" + text + "'");
    } else if (argument.starts_with("--")) {
      throw std::invalid_argument("unknown option '" + argument + "'\n" + usage);
    } else {
      paths.push_back(argument);
    }
  }
  if (paths.size() != 2) throw std::invalid_argument(std::string("give two result files\n") + usage);
  const result_file current = read_results(paths[0]);
  return compare(current, read_results(paths[1]), threshold);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "benchmark-compare: " << error.what() << '\n';
    return 2;
  }
}
