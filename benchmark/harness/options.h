// The command line of surge_benchmark.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/case.h"
#include "harness/peer_times.h"

namespace bench {

struct options {
  std::vector<case_spec> cases;
  bool peers = true;
  peer_times outside_times;
  std::optional<std::string> csv_path;
  std::optional<std::uint64_t> seed;  // set if the cases are random
  bool sweeps = false;
};

void print_help();

// Throws, naming the option at fault.
options parse_options(int argc, char** argv);

}  // namespace bench
