#include "harness/summary.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <set>

#include "harness/csv.h"

namespace bench {
namespace {

// A ratio to the best peer under this is a loss and not noise.
constexpr double slower_ratio = 1 / 1.03;

std::string microseconds(double seconds) { return fixed(seconds * 1e6, seconds < 1e-4 ? 2 : 1); }

template <class Chosen>
std::optional<double> fastest(const case_results& row, Chosen chosen) {
  std::optional<double> best;
  for (const auto& [name, seconds] : row.seconds) {
    if (seconds && chosen(name) && (!best || *seconds < *best)) best = seconds;
  }
  return best;
}

std::optional<double> surge_seconds(const case_results& row) {
  return fastest(row, [](const std::string& name) { return name == surge_waiting || name == surge_nosync; });
}

std::optional<double> over_surge(const case_results& row, std::optional<double> amount) {
  const auto surge = surge_seconds(row);
  if (!surge || !amount) return std::nullopt;
  return *amount / *surge;
}

std::optional<double> floor_percent(const case_results& row, const floors& floor) {
  if (row.bytes.total() == 0) return std::nullopt;
  return over_surge(row, 100 * floor.seconds(row.bytes));
}

// The fastest peer's name, or an empty one.
std::string best_peer(const case_results& row) {
  const auto best = fastest(row, [](const std::string& name) { return !is_surge(name); });
  for (const auto& [name, seconds] : row.seconds) {
    if (best && seconds == best && !is_surge(name)) return name;
  }
  return "";
}

std::optional<double> ratio_to_best(const case_results& row) {
  const std::string peer = best_peer(row);
  return peer.empty() ? std::nullopt : over_surge(row, row.seconds.at(peer));
}

// The heading and a line for each case, which ends with the times of `peers`. A cell without a number is
// empty.
std::vector<cells> tabulate(const summary& run, const std::set<std::string>& peers = {}) {
  std::vector<cells> table{{"case", surge_waiting, surge_nosync, surge_alloc, "GB/s", "floor", "% of floor",
                            "best peer", "its time", "vs best"}};
  table[0].insert(table[0].end(), peers.begin(), peers.end());
  const auto number = [](std::optional<double> value, int decimals) {
    return value ? fixed(*value, decimals) : "";
  };
  for (const case_results& row : run.rows) {
    const auto time = [&](const std::string& name) -> std::string {
      const auto found = row.seconds.find(name);
      if (found == row.seconds.end()) return "";
      return found->second ? microseconds(*found->second) : "FAILED";
    };
    const bool moves_data = row.bytes.total() > 0;
    cells line{row.name,
               time(surge_waiting),
               time(surge_nosync),
               time(surge_alloc),
               moves_data ? number(over_surge(row, row.bytes.total() / 1e9), 0) : "",
               moves_data ? microseconds(run.floor.seconds(row.bytes)) : "",
               number(floor_percent(row, run.floor), 1),
               best_peer(row),
               time(best_peer(row)),
               number(ratio_to_best(row), 2)};
    for (const std::string& peer : peers) line.push_back(time(peer));
    table.push_back(line);
  }
  return table;
}

void print_aligned(std::ostream& out, const std::vector<cells>& table) {
  std::vector<int> widths(table.front().size());
  for (const cells& line : table) {
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(line[i].size()));
  }
  for (const cells& line : table) {
    out << std::left << std::setw(widths[0]) << line[0] << std::right;
    for (std::size_t i = 1; i < line.size(); ++i)
      out << std::setw(widths[i] + 2) << (line[i].empty() ? "-" : line[i]);
    out << '\n';
  }
}

void print_device(std::ostream& out, const summary& run) {
  out << "\nDevice: " << run.device_name << "\nFloors: launch " << microseconds(run.floor.launch_seconds)
      << " us, read " << fixed(run.floor.read_rate / 1e9, 0) << " GB/s, copy "
      << fixed(run.floor.copy_rate / 1e9, 0) << " GB/s\n";
}

void print_group(std::ostream& out, const summary& run, std::string_view prefix) {
  double log_sum = 0;
  int count = 0;
  cells slower;
  for (const case_results& row : run.rows) {
    const auto ratio = ratio_to_best(row);
    if (!ratio || !row.name.starts_with(prefix)) continue;
    log_sum += std::log(*ratio);
    ++count;
    if (*ratio < slower_ratio) slower.push_back(row.name + " (" + fixed(*ratio, 2) + "x)");
  }
  if (count == 0) return;
  out << (prefix.empty() ? "All" : prefix) << ": " << fixed(std::exp(log_sum / count), 2)
      << "x the best peer (geometric mean, " << count << (count == 1 ? " row)" : " rows)");
  if (!prefix.empty()) out << "; over 3% slower: " << (slower.empty() ? "none" : join(slower, ", "));
  out << '\n';
}

}  // namespace

void summary::record(const case_spec& spec, const std::string& contender_name,
                     std::optional<measurement> result) {
  if (rows.empty() || rows.back().name != spec.name) rows.push_back({spec.name, spec.op, {}, {}});
  std::optional<double>& seconds = rows.back().seconds[contender_name];
  seconds.reset();
  if (!result) return;
  seconds = result->seconds;
  rows.back().bytes = result->bytes;
}

void summary::add(const peer_times& times) {
  for (case_results& row : rows) {
    const auto found = times.find(row.name);
    if (found != times.end()) row.seconds.insert(found->second.begin(), found->second.end());
  }
  for (const auto& [name, seconds] : times) {
    if (is_latency(name)) rows.push_back({name, "", {}, {seconds.begin(), seconds.end()}});
  }
}

bool summary::has_failure() const {
  return std::any_of(rows.begin(), rows.end(), [](const case_results& row) {
    return std::any_of(row.seconds.begin(), row.seconds.end(), [](const auto& each) { return !each.second; });
  });
}

void summary::print_table(std::ostream& out) const {
  print_device(out, *this);
  out << "Median microseconds of one call plus the wait. GB/s and ratios use the faster of surge and "
         "surge+nosync.\n\n";
  print_aligned(out, tabulate(*this));
  out << '\n';
  std::set<std::string> groups;
  for (const case_results& row : rows) {
    const std::string group = row.name.substr(0, row.name.find('/') + 1);
    if (!group.empty() && groups.insert(group).second) print_group(out, *this, group);
  }
  for (const case_results& row : rows) {
    for (const auto& [name, seconds] : row.seconds) {
      if (!seconds) out << "FAILED: " << name << " on " << row.name << '\n';
    }
  }
}

void summary::print_spread(std::ostream& out) const {
  print_device(out, *this);
  std::map<std::string, std::vector<std::pair<double, std::string>>> by_op;
  for (const case_results& row : rows) {
    if (const auto percent = floor_percent(row, floor)) by_op[row.op].emplace_back(*percent, row.name);
  }
  for (auto& [op, shares] : by_op) {
    std::sort(shares.begin(), shares.end());
    const std::size_t last = shares.size() - 1;
    out << '\n'
        << op << ": median " << fixed(shares[last / 2].first, 1) << "%, lower quartile "
        << fixed(shares[last / 4].first, 1) << "%, worst " << fixed(shares[0].first, 1)
        << "% of the floor; shapes: " << shares.size() << '\n';
    for (std::size_t i = 0; i < 3 && i <= last; ++i) {
      out << "  " << fixed(shares[i].first, 1) << "%  --case=" << shares[i].second << '\n';
    }
  }
}

void summary::print_worst(std::ostream& out) const {
  print_device(out, *this);
  print_group(out, *this, "");
  const auto list = [&](const char* heading, double limit, auto figure_of) {
    std::multimap<double, const case_results*> worst;
    for (const case_results& row : rows) {
      if (const auto figure = figure_of(row); figure && *figure < limit) worst.emplace(*figure, &row);
    }
    out << '\n' << worst.size() << " of " << rows.size() << " cases " << heading << '\n';
    for (const auto& [figure, row] : worst) {
      out << "  " << fixed(figure, 2) << "  --case=" << row->name << " ("
          << microseconds(*surge_seconds(*row)) << " us) " << best_peer(*row) << '\n';
    }
  };
  list("take over 5% longer than their best peer", 1 / 1.05, ratio_to_best);
  list("stream 256 MiB or more at under 70% of the floor", 70, [&](const case_results& row) {
    const bool streams =
        row.bytes.total() >= 1 << 28 && row.op.find("sort") == std::string::npos && row.op != "topk";
    return streams ? floor_percent(row, floor) : std::nullopt;
  });
}

void summary::write_csv(std::ostream& out) const {
  const cells names{"device", "launch us", "read GB/s", "copy GB/s"};
  const cells values{device_name, microseconds(floor.launch_seconds), fixed(floor.read_rate / 1e9, 0),
                     fixed(floor.copy_rate / 1e9, 0)};
  const cells* ending = &names;
  std::set<std::string> peers;
  for (const case_results& row : rows) {
    for (const auto& result : row.seconds) {
      if (!is_surge(result.first)) peers.insert(result.first);
    }
  }
  for (cells line : tabulate(*this, peers)) {
    line.insert(line.end(), ending->begin(), ending->end());
    ending = &values;
    std::transform(line.begin(), line.end(), line.begin(), csv_cell);
    out << join(line, ",") << '\n';
  }
}

}  // namespace bench
