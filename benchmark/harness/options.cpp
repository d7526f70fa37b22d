#include "harness/options.h"

#include <iostream>
#include <limits>
#include <random>
#include <stdexcept>

#include "harness/random_shapes.h"
#include "harness/registry.h"
#include "harness/text.h"

namespace bench {
namespace {

constexpr std::uint64_t max_random_shapes = 100000;

case_spec checked_case(std::string_view fields) {
  try {
    case_spec spec = parse_case(fields, fields);
    find_operation(spec);
    return spec;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument("bad case '" + std::string(fields) + "': " + error.what());
  }
}

std::uint64_t integer_option(std::string_view name, std::string_view text, std::uint64_t least,
                             std::uint64_t most) {
  const auto number = parse_number<std::uint64_t>(text);
  if (number && least <= *number && *number <= most) return *number;
  throw std::invalid_argument(std::string(name) + " takes an integer from " + std::to_string(least) + " to " +
                              std::to_string(most) + ", not '" + std::string(text) + "'");
}

}  // namespace

void print_help() {
  std::cout << "surge_benchmark [OPTION]...\n"
               "  --case=op,dtype,shape,arg[,order]  run these cases instead of the list,\n"
               "                            e.g. --case=scan,f32,1000x512,0\n"
               "  --random-shapes=COUNT     run COUNT random shapes for each op instead\n"
               "  --sweep=COUNT             run COUNT random cases of all ops instead, beside their peers\n"
               "  --seed=S                  the seed of either; a new one by default\n"
               "  --no-peers                time surge alone\n"
               "  --peer-times=FILE         add times that other programs measured\n"
               "  --csv=FILE                save the closing table\n"
               "  --benchmark_filter=REGEX  select among names of the form CASE/CONTENDER\n"
               "  --benchmark_list_tests    list those names\n"
               "  --benchmark_out=FILE      save the times as JSON\n";
}

options parse_options(int argc, char** argv) {
  options parsed;
  std::size_t random_count = 0;
  for (int i = 1; i < argc; ++i) {
    const std::string_view option = argv[i];
    const std::string_view name = option.substr(0, option.find('='));
    const auto value = [&] {
      if (option.size() > name.size() + 1) return std::string(option.substr(name.size() + 1));
      throw std::invalid_argument(std::string(name) + " needs a value after '='; see --help");
    };
    if (option == "--no-peers") {
      parsed.peers = false;
    } else if (name == "--case") {
      parsed.cases.push_back(checked_case(value()));
    } else if (name == "--random-shapes" || name == "--sweep") {
      if (random_count > 0) throw std::invalid_argument("give --random-shapes or --sweep, once");
      parsed.sweeps = name == "--sweep";
      random_count = integer_option(name, value(), 1, max_random_shapes);
    } else if (name == "--seed") {
      parsed.seed = integer_option(name, value(), 0, std::numeric_limits<std::uint64_t>::max());
    } else if (name == "--peer-times") {
      parsed.outside_times = read_peer_times(value());
    } else if (name == "--csv") {
      parsed.csv_path = value();
    } else {
      throw std::invalid_argument("unknown option '" + std::string(option) + "'; see --help");
    }
  }
  if (random_count > 0) {
    if (!parsed.cases.empty()) throw std::invalid_argument("give --case or random cases, not both");
    if (!parsed.seed) parsed.seed = std::random_device()();
    parsed.cases = (parsed.sweeps ? sweep_cases : random_cases)(random_count, *parsed.seed);
    parsed.peers &= parsed.sweeps;
  } else if (parsed.seed) {
    throw std::invalid_argument("--seed needs --random-shapes or --sweep");
  }
  if (parsed.cases.empty()) parsed.cases = listed_cases();
  return parsed;
}

}  // namespace bench
