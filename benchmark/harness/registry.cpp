#include "harness/registry.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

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

std::string join(const std::set<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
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
  if (dtypes.empty()) throw std::invalid_argument("unknown op '" + spec.op + "'; the ops are " + join(ops));
  throw std::invalid_argument(spec.op + " has no dtype '" + spec.dtype + "'; it has " + join(dtypes));
}

}  // namespace

void add(operation op) { operations().push_back(std::move(op)); }

void add(contender entry) { contenders().push_back(std::move(entry)); }

const operation& find_operation(const case_spec& spec) {
  const operation& op = look_up(spec);
  if (op.arg == arg_kind::none && !spec.arg.empty()) throw std::invalid_argument(spec.op + " takes no arg");
  if (op.arg == arg_kind::axis) static_cast<void>(spec.axis());
  const auto entries = find_contenders(spec);
  if (std::none_of(entries.begin(), entries.end(), [](const contender* c) { return is_surge(c->name); })) {
    throw std::invalid_argument(spec.op + " is not benchmarked for shapes of rank " +
                                std::to_string(spec.shape.size()));
  }
  return op;
}

std::vector<const contender*> find_contenders(const case_spec& spec) {
  const ranks shape = spec.shape.size() == 1 ? ranks::one : ranks::several;
  std::vector<const contender*> found;
  for (const contender& entry : contenders()) {
    if (entry.op == spec.op && entry.dtype == spec.dtype &&
        (entry.shapes == shape || entry.shapes == ranks::any)) {
      found.push_back(&entry);
    }
  }
  return found;
}

}  // namespace bench
