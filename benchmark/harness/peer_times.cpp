#include "harness/peer_times.h"

#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "harness/registry.h"
#include "harness/text.h"

namespace bench {
namespace {

void add_line(peer_times& times, std::string_view line) {
  const auto fields = split(line, ',');
  if (fields.size() != 3) {
    throw std::invalid_argument("expected the 3 fields name,peer,microseconds but found " +
                                std::to_string(fields.size()));
  }
  const std::string name(fields[0]);
  const std::string peer(fields[1]);
  if (name.empty() || peer.empty()) throw std::invalid_argument("the name or the peer is empty");
  if (is_contender(peer)) throw std::invalid_argument("this program times '" + peer + "' itself");
  const auto microseconds = parse_number<double>(fields[2]);
  if (!microseconds || !std::isfinite(*microseconds) || *microseconds <= 0) {
    throw std::invalid_argument("'" + std::string(fields[2]) + "' is not a positive number of microseconds");
  }
  if (!times[name].emplace(peer, *microseconds / 1e6).second) {
    throw std::invalid_argument("a second time for " + peer + " on " + name);
  }
}

}  // namespace

peer_times read_peer_times(const std::string& path) {
  std::ifstream file(path);
  peer_times times;
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.empty() || line == "name,peer,microseconds") continue;
    try {
      add_line(times, line);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(path + ", line " + std::to_string(number) + ": " + error.what());
    }
  }
  if (!file.eof()) throw std::runtime_error("cannot read '" + path + "': " + std::strerror(errno));
  return times;
}

}  // namespace bench
