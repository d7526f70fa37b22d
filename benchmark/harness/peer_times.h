// Times that another program measured, as frameworks.py and scripts/benchmark-latency write them.

#pragma once

#include <map>
#include <string>

namespace bench {

// Seconds by case name and peer.
using peer_times = std::map<std::string, std::map<std::string, double>>;

// Such a row is measured outside altogether, surge's time too.
inline bool is_latency(const std::string& name) { return name.starts_with("latency/"); }

// Reads lines of `name,peer,microseconds`. Throws std::runtime_error, naming the line and the cause.
peer_times read_peer_times(const std::string& path);

}  // namespace bench
