#include "harness/summary.h"

#include <algorithm>
#include <iomanip>
#include <set>
#include <sstream>

namespace bench {
namespace {

using results = std::map<std::string, std::optional<measurement>>;
using cells = std::vector<std::string>;

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string microseconds(double seconds) { return fixed(seconds * 1e6, 1); }

std::string time_cell(const results& all, const std::string& name) {
  const auto found = all.find(name);
  if (found == all.end()) return "-";
  const std::optional<measurement>& result = found->second;
  return result ? microseconds(result->seconds) : "FAILED";
}

std::optional<measurement> fastest(const results& all, bool of_surge) {
  std::optional<measurement> best;
  for (const auto& [name, result] : all) {
    if (result && is_surge(name) == of_surge && (!best || result->seconds < best->seconds)) best = result;
  }
  return best;
}

cells case_cells(const std::string& name, const results& all, const std::set<std::string>& peers,
                 const floors& floor) {
  const auto surge = fastest(all, true);
  const auto peer = fastest(all, false);
  cells line{name, time_cell(all, surge_waiting), time_cell(all, surge_nosync),
             surge ? fixed(surge->bytes.total() / surge->seconds / 1e9, 0) : "-",
             surge ? fixed(100 * floor.seconds(surge->bytes) / surge->seconds, 1) + "%" : "-"};
  for (const std::string& peer_name : peers) line.push_back(time_cell(all, peer_name));
  if (!peers.empty()) line.push_back(surge && peer ? fixed(peer->seconds / surge->seconds, 2) + "x" : "-");
  return line;
}

void print_aligned(std::ostream& out, const std::vector<cells>& table) {
  std::vector<int> widths(table.front().size());
  for (const cells& line : table) {
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(line[i].size()));
  }
  for (const cells& line : table) {
    out << std::left << std::setw(widths[0]) << line[0] << std::right;
    for (std::size_t i = 1; i < line.size(); ++i) out << std::setw(widths[i] + 2) << line[i];
    out << '\n';
  }
}

}  // namespace

void summary::record(const std::string& case_name, const std::string& contender_name,
                     std::optional<measurement> result) {
  if (rows_.empty() || rows_.back().name != case_name) rows_.push_back({case_name, {}});
  rows_.back().results[contender_name] = result;
  has_failure_ |= !result;
}

void summary::print(std::ostream& out, const std::string& device_name, const floors& floor) const {
  std::set<std::string> peers;
  for (const row& each : rows_) {
    for (const auto& result : each.results) {
      if (!is_surge(result.first)) peers.insert(result.first);
    }
  }
  std::vector<cells> table{{"case", surge_waiting, "+nosync", "GB/s", "floor"}};
  table[0].insert(table[0].end(), peers.begin(), peers.end());
  if (!peers.empty()) table[0].emplace_back("vs best");
  for (const row& each : rows_) table.push_back(case_cells(each.name, each.results, peers, floor));

  out << "\nDevice: " << device_name << "\nFloors: launch " << microseconds(floor.launch_seconds)
      << " us, read " << fixed(floor.read_rate / 1e9, 0) << " GB/s, copy " << fixed(floor.copy_rate / 1e9, 0)
      << " GB/s\n"
      << "Median microseconds of one call plus the wait. GB/s and ratios use the faster of surge's two "
         "times.\n\n";
  print_aligned(out, table);
}

}  // namespace bench
