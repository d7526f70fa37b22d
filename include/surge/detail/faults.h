// Calls that find out only on the way whether their offsets or indices are good.
#pragma once

#include <optional>

#include <surge/detail/algorithm.h>
#include <surge/kernel/fault.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using kernel::fault_report;

inline std::optional<index_t> fault_in(const backend::word64* words) {
  return words != nullptr && words[0] != 0 ? std::optional(static_cast<index_t>(words[1])) : std::nullopt;
}

// Runs work(call, report). Gives what was reported, if the call waits.
std::optional<index_t> fault_on_device(device_policy policy, const char* what, auto work) {
  std::optional<index_t> fault;
  on_device(policy, what, [&](auto& call) {
    const bool waits = policy.waits && !call.capturing();
    const fault_report report{waits ? call.template result_board<index_t>().words : nullptr};
    work(call, report);
    call.finish(waits);
    fault = fault_in(report.words);
  });
  return fault;
}

// The same for work(report) in this thread.
std::optional<index_t> fault_on_host(auto work) {
  backend::word64 words[2] = {};
  work(fault_report{words});
  return fault_in(words);
}

}  // namespace detail
SURGE_NAMESPACE_END
