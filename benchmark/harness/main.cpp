// surge_benchmark: runs the chosen cases and reports on them.

#include <benchmark/benchmark.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "harness/options.h"
#include "harness/runner.h"
#include "harness/summary.h"

namespace bench {
namespace {

// The runner samples by itself, so each benchmark is one iteration that reports the median.
void register_benchmark(const case_spec& spec, const contender& entry, const std::string& progress,
                        runner& timer, summary& table) {
  const auto body = [&, progress](benchmark::State& state) {
    state.SetLabel(progress);
    for ([[maybe_unused]] auto iteration : state) {
      std::optional<measurement> result;
      try {
        result = timer.measure(spec, entry, thorough);
        state.SetIterationTime(result->seconds);
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
      table.record(spec, entry.name, result);
    }
  };
  const std::string name = spec.name + "/" + entry.name;
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

// Gives false if the filter selects nothing.
bool run_as_benchmarks(const options& chosen, runner& timer, summary& table) {
  for (const case_spec& spec : chosen.cases) {
    if (!is_supported(spec)) {
      std::cout << spec.name << " needs a GPU, and is left out\n";
      continue;
    }
    find_operation(spec);
    const std::string progress = "case " + std::to_string(&spec - chosen.cases.data() + 1) + " of " +
                                 std::to_string(chosen.cases.size());
    for (const contender* entry : find_contenders(spec)) {
      if (chosen.peers || is_surge(entry->name)) register_benchmark(spec, *entry, progress, timer, table);
    }
  }
  return benchmark::RunSpecifiedBenchmarks() > 0;
}

// For many cases: few samples, and no output but failures.
void run_briefly(const options& chosen, runner& timer, summary& table) {
  for (const case_spec& spec : chosen.cases) {
    for (const contender* entry : find_contenders(spec)) {
      if (entry->name == surge_alloc || (!chosen.peers && !is_surge(entry->name))) continue;
      std::optional<measurement> result;
      try {
        result = timer.measure(spec, *entry, brief);
      } catch (const std::exception& error) {
        std::cout << "FAILED --case=" << spec.name << ": " << entry->name << ": " << error.what() << '\n';
      }
      table.record(spec, entry->name, result);
    }
  }
}

void check_written(const std::ofstream& file, const std::string& path) {
  if (!file) throw std::runtime_error("cannot write '" + path + "': " + std::strerror(errno));
}

int run(const options& chosen) {
  summary table;
  table.device_name = device::describe();
  // A bad path fails before the run, and an old file keeps its contents until there are new ones.
  if (chosen.csv_path) check_written(std::ofstream(*chosen.csv_path, std::ios::app), *chosen.csv_path);

  runner timer;
  if (chosen.seed) {
    std::cout << "Random cases from --seed=" << *chosen.seed << std::endl;
    run_briefly(chosen, timer, table);
  } else if (!run_as_benchmarks(chosen, timer, table)) {
    return 2;
  }
  if (table.rows.empty()) return 0;  // only a listing was asked for

  table.floor = timer.measure_floors();
  table.add(chosen.outside_times);
  if (chosen.sweeps) {
    table.print_worst(std::cout);
  } else if (chosen.seed) {
    table.print_spread(std::cout);
  } else {
    table.print_table(std::cout);
  }
  if (chosen.csv_path) {
    std::ofstream file(*chosen.csv_path);
    table.write_csv(file);
    file.close();
    check_written(file, *chosen.csv_path);
  }
  return table.has_failure() ? 1 : 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    benchmark::Initialize(&argc, argv, bench::print_help);
    return bench::run(bench::parse_options(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << "surge_benchmark: " << error.what() << '\n';
    return 2;
  }
}
