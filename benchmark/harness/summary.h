// The results of a run, and the reports that end it.

#pragma once

#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "harness/peer_times.h"
#include "harness/runner.h"

namespace bench {

struct case_results {
  std::string name;
  std::string op;
  traffic bytes;
  std::map<std::string, std::optional<double>> seconds;  // by contender; empty if it failed
};

struct summary {
  std::string device_name;
  floors floor{};
  std::vector<case_results> rows;

  // `result` is empty for a contender that failed.
  void record(const case_spec& spec, const std::string& contender_name, std::optional<measurement> result);

  // Takes the times of the cases that were recorded, and the latency rows.
  void add(const peer_times& times);

  bool has_failure() const;

  // A line for each case, then the ratio to the best peer for each group of names.
  void print_table(std::ostream& out) const;

  // For each op, how the share of the floor is spread over its cases.
  void print_spread(std::ostream& out) const;

  // The cases that are over 5% slower than a peer, and those that stream well under the floor.
  void print_worst(std::ostream& out) const;

  // The table, with every peer's time.
  void write_csv(std::ostream& out) const;
};

}  // namespace bench
