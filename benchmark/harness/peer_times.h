// Times that another program measured, as frameworks.py writes them.

#pragma once

#include <map>
#include <string>

namespace bench {

// Seconds by case name and peer.
using peer_times = std::map<std::string, std::map<std::string, double>>;

// Reads lines of `name,peer,microseconds`. Throws std::runtime_error, naming the line and the cause.
peer_times read_peer_times(const std::string& path);

}  // namespace bench
