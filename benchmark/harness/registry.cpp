#include "harness/registry.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "harness/text.h"

namespace bench {
namespace {

std::vector<operation>& operations() {
  static std::vector<operation> all;
  return all;
}

std::vector<contender>& contenders() {
  static std::vector<contender> all;
  return all;
}

const operation& look_up(const case_spec& spec) {
  std::set<std::string> ops;
  std::set<std::string> dtypes;
  for (const operation& op : operations()) {
    ops.insert(op.name);
    if (op.name != spec.op) continue;
    if (op.dtype == spec.dtype) return op;
    dtypes.insert(op.dtype);
  }
  if (dtypes.empty())
    throw std::invalid_argument("unknown op '" + spec.op + "'; the ops are " + join(ops, ", "));
  throw std::invalid_argument(spec.op + " has no dtype '" + spec.dtype + "'; it has " + join(dtypes, ", "));
}

}  // namespace

case_filter::case_filter(ranks wanted)
    : takes([=](const case_spec& spec) {
        return wanted == ranks::any || (wanted == ranks::one) == (spec.shape.size() == 1);
      }) {}

void add(operation op) { operations().push_back(std::move(op)); }

void add(contender entry) { contenders().push_back(std::move(entry)); }

const operation& find_operation(const case_spec& spec) {
  const operation& op = look_up(spec);
  if (op.arg == arg_kind::none && !spec.arg.empty()) throw std::invalid_argument(spec.op + " takes no arg");
  if (op.arg != arg_kind::axis_and_order && !spec.order.empty()) {
    throw std::invalid_argument(spec.op + " takes no axis order");
  }
  if (op.arg == arg_kind::axis || op.arg == arg_kind::axis_and_order) static_cast<void>(spec.axis());
  if (op.arg == arg_kind::step) static_cast<void>(spec.stepped());
  if (op.arg == arg_kind::permutation) spec.check_permutation(spec.arg);
  if (!is_supported(spec)) {
    throw std::invalid_argument(spec.op + " of " + spec.dtype + " is not benchmarked for the shape " +
                                join(spec.shape, "x") + " on this backend");
  }
  return op;
}

std::vector<const contender*> find_contenders(const case_spec& spec) {
  std::vector<const contender*> found;
  for (const contender& entry : contenders()) {
    if (entry.op == spec.op && entry.dtype == spec.dtype && entry.shapes.takes(spec)) {
      found.push_back(&entry);
    }
  }
  return found;
}

bool is_supported(const case_spec& spec) {
  const auto entries = find_contenders(spec);
  return std::any_of(entries.begin(), entries.end(), [](const contender* c) { return is_surge(c->name); });
}

bool is_contender(const std::string& name) {
  return std::any_of(contenders().begin(), contenders().end(),
                     [&](const contender& entry) { return entry.name == name; });
}

}  // namespace bench
