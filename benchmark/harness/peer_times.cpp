#include "harness/peer_times.h"

#include "harness/csv.h"
#include "harness/registry.h"

namespace bench {

peer_times read_peer_times(const std::string& path) {
  peer_times times;
  read_csv(path, [&](const cells& fields) {
    if (fields == cells{"name", "peer", "microseconds"}) return;
    if (fields.size() != 3) {
      throw std::invalid_argument("expected the 3 fields name,peer,microseconds but found " +
                                  std::to_string(fields.size()));
    }
    const std::string& name = fields[0];
    const std::string& peer = fields[1];
    if (name.empty() || peer.empty()) throw std::invalid_argument("the name or the peer is empty");
    if (is_contender(peer) && !is_latency(name))
      throw std::invalid_argument("this program times '" + peer + "' itself");
    if (!times[name].emplace(peer, parse_microseconds(fields[2]) / 1e6).second)
      throw std::invalid_argument("a second time for " + peer + " on " + name);
  });
  return times;
}

}  // namespace bench
