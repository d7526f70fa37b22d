// The table that ends a run.

#pragma once

#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "harness/runner.h"

namespace bench {

class summary {
 public:
  // `result` is empty for a contender that failed.
  void record(const std::string& case_name, const std::string& contender_name,
              std::optional<measurement> result);

  bool empty() const { return rows_.empty(); }
  bool has_failure() const { return has_failure_; }

  void print(std::ostream& out, const std::string& device_name, const floors& floor) const;

 private:
  struct row {
    std::string name;
    std::map<std::string, std::optional<measurement>> results;
  };

  std::vector<row> rows_;
  bool has_failure_ = false;
};

}  // namespace bench
