// Cases that nobody tuned to: any call, size, alignment, skew and layout.
#include "sweep.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <regex>
#include <sstream>
#include <vector>

#include "workload.h"

namespace port {
namespace {

using engine = std::mt19937_64;

// The standard fixes the engine's output but not that of its distributions, so none is used.
double uniform(engine& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

std::ptrdiff_t log_uniform(engine& random, double low, double high) {
  return static_cast<std::ptrdiff_t>(low * std::pow(high / low, uniform(random)));
}

// An array of three axes in at most `n` elements, which may be padded, stepped, flipped and permuted.
window random_window(engine& random, std::ptrdiff_t n) {
  window view{};
  std::ptrdiff_t stride = 1;
  for (int d = 0; d < 3; ++d) {
    const std::ptrdiff_t left = n / stride;
    const std::ptrdiff_t room = d == 2 ? left : log_uniform(random, 1, static_cast<double>(left));
    const std::ptrdiff_t step = random() % 6 == 0 ? 2 : 1;
    const std::ptrdiff_t padding = room > 16 && random() % 4 == 0 ? 1 + random() % 4 : 0;
    view.shape[d] = (room - padding + step - 1) / step;
    view.strides[d] = stride * step;
    if (random() % 5 == 0) {
      view.offset += (view.shape[d] - 1) * view.strides[d];
      view.strides[d] = -view.strides[d];
    }
    stride *= room;
  }
  for (int d = 1; d < 3; ++d) {
    const auto other = random() % (d + 1);
    std::swap(view.shape[d], view.shape[other]);
    std::swap(view.strides[d], view.strides[other]);
  }
  return view;
}

// Arrays have at most 4 GB.
workload_spec random_spec(engine& random, const element_type& element) {
  workload_spec spec{log_uniform(random, 1e2, std::min(1e9, 4e9 / static_cast<double>(element.bytes)))};
  spec.seed = static_cast<unsigned>(random() % 1000);
  spec.shifts = random() % 2 == 0 ? random() : 0;
  spec.run = static_cast<int>(log_uniform(random, 1, 1e5));
  spec.skew = random() % 2 == 0 ? 1 : static_cast<int>(log_uniform(random, 2, 32));
  spec.view = random_window(random, spec.n);
  return spec;
}

// The bytes in the 32-byte sectors that hold a view.
double sector_bytes(const window& view, std::ptrdiff_t element_bytes) {
  std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> axes;
  for (int d = 0; d < 3; ++d) axes.emplace_back(std::abs(view.strides[d]) * element_bytes, view.shape[d]);
  std::sort(axes.begin(), axes.end());
  std::ptrdiff_t bytes = element_bytes;
  for (const auto& [stride, extent] : axes) bytes += (extent - 1) * std::min(stride, (bytes + 31) / 32 * 32);
  return static_cast<double>(bytes);
}

struct outcome {
  std::string text;
  double speed;  // over pooled Thrust's
  double share;  // of the floor, or 1 where there is no floor to speak of
};

outcome measure(const std::string& name, const entry& call, const workload_spec& spec, workload& data,
                const floor_model& floor) {
  static const std::regex jumps_about("sort|gather|scatter|shuffle|bound|binary_search|equal_range");
  const window& view = spec.view;
  const auto size = static_cast<double>(call.element.bytes);
  double bytes = data.bytes_moved(call);
  std::ostringstream text;
  text << name;
  if (name.starts_with("view/")) {
    const auto written = call.bytes.each > 0              ? view.size()
                         : name.find("axis") != name.npos ? view.lines()
                                                          : 1;
    bytes = sector_bytes(view, call.element.bytes) + static_cast<double>(written) * size;
    for (int d = 0; d < 3; ++d) text << ' ' << view.shape[d] << ':' << view.strides[d];
  } else {
    text << " n=" << spec.n << " run=" << spec.run << " skew=" << spec.skew;
  }
  text << (spec.shifts != 0 ? " misaligned" : "");
  const auto [ours, theirs] = data.time(call);
  text << " (" << std::lround(ours) << " us)";
  const bool streams = bytes >= 1 << 28 && !std::regex_search(name, jumps_about);
  return {text.str(), theirs / ours, streams ? floor(bytes) / ours : 1};
}

void list_worst(std::vector<outcome> all, double outcome::* figure, double limit, const char* heading) {
  const std::size_t count = all.size();
  std::erase_if(all, [&](const outcome& each) { return each.*figure >= limit; });
  std::sort(all.begin(), all.end(),
            [&](const outcome& a, const outcome& b) { return a.*figure < b.*figure; });
  std::printf("\n%zu of %zu cases %s\n", all.size(), count, heading);
  for (const outcome& each : all) std::printf("%5.2f  %s\n", each.*figure, each.text.c_str());
}

}  // namespace

bool sweep(const calls& chosen, int count, unsigned seed) {
  constexpr std::size_t calls_an_input = 24;
  std::map<std::string, std::vector<const calls::value_type*>> by_element;
  for (const auto& call : chosen) by_element[call.second.element.name].push_back(&call);

  const floor_model floor;
  scratch::pooled = true;
  engine random(seed);
  std::vector<outcome> all;
  bool same = true;
  double logs = 0;
  while (std::ssize(all) < count) {
    auto left = std::next(by_element.begin(), random() % by_element.size())->second;
    const element_type& element = left[0]->second.element;
    const workload_spec spec = random_spec(random, element);
    workload data(spec, element);
    for (std::size_t i = 0; i < calls_an_input && !left.empty() && std::ssize(all) < count; ++i) {
      std::swap(left[random() % left.size()], left.back());
      const auto& [name, call] = *left.back();
      left.pop_back();
      same &= data.agree(name, call);
      logs += std::log(all.emplace_back(measure(name, call, spec, data, floor)).speed);
    }
  }
  std::printf("seed %u: geometric mean %.2f times pooled Thrust's speed\n", seed, std::exp(logs / count));
  list_worst(all, &outcome::speed, 1 / 1.05, "take over 5% longer than pooled Thrust");
  list_worst(all, &outcome::share, 0.7, "stream 256 MiB or more at under 70% of the floor");
  return same;
}

}  // namespace port
