// The command line of surge_benchmark: one Google Benchmark for each case and contender.

#include <benchmark/benchmark.h>

#include <iostream>
#include <stdexcept>
#include <string_view>

#include "harness/runner.h"
#include "harness/summary.h"

namespace bench {
namespace {

struct options {
  std::vector<case_spec> cases;
  bool peers = true;
};

void print_help() {
  std::cout << "surge_benchmark [--case=op,dtype,shape,arg]... [--no-peers] [Google Benchmark's options]\n"
               "  --case      run these cases instead of the list, e.g. --case=scan,f32,1000000,0\n"
               "  --no-peers  time surge alone\n"
               "  --benchmark_filter=REGEX selects among names of the form CASE/CONTENDER\n"
               "  --benchmark_list_tests lists them, and --benchmark_out=FILE saves the times as JSON\n";
}

case_spec checked_case(std::string_view fields) {
  try {
    case_spec spec = parse_case(fields, fields);
    find_operation(spec);
    return spec;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument("bad case '" + std::string(fields) + "': " + error.what());
  }
}

options parse_options(int argc, char** argv) {
  constexpr std::string_view case_option = "--case=";
  options parsed;
  for (int i = 1; i < argc; ++i) {
    const std::string_view option = argv[i];
    if (option == "--no-peers") {
      parsed.peers = false;
    } else if (option.starts_with(case_option)) {
      parsed.cases.push_back(checked_case(option.substr(case_option.size())));
    } else {
      throw std::invalid_argument("unknown option '" + std::string(option) + "'; see --help");
    }
  }
  if (parsed.cases.empty()) parsed.cases = listed_cases();
  return parsed;
}

// The runner samples by itself, so each benchmark is one iteration that reports the median.
void register_benchmark(const case_spec& spec, const contender& entry, runner& timer, summary& table) {
  const auto body = [&](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
      std::optional<measurement> result;
      try {
        result = timer.measure(spec, entry);
        state.SetIterationTime(result->seconds);
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
      table.record(spec.name, entry.name, result);
    }
  };
  const std::string name = spec.name + "/" + entry.name;
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

int run(const options& chosen) {
  const std::string device_name = device::describe();
  runner timer;
  summary table;
  for (const case_spec& spec : chosen.cases) {
    find_operation(spec);
    for (const contender* entry : find_contenders(spec)) {
      if (chosen.peers || is_surge(entry->name)) register_benchmark(spec, *entry, timer, table);
    }
  }
  if (benchmark::RunSpecifiedBenchmarks() == 0) return 2;
  if (table.empty()) return 0;  // only a listing was asked for
  table.print(std::cout, device_name, timer.measure_floors());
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
