// Random strided arrays inside guarded buffers, and the nested loops that say what an algorithm should make
// of them.
#pragma once

#include <algorithm>
#include <numeric>

#include <surge/view.h>

#include "support.h"

namespace support {

using extents = std::vector<index_t>;

inline index_t product(const extents& shape) {
  return std::accumulate(shape.begin(), shape.end(), index_t{1}, std::multiplies<>{});
}

// Calls visit(position) for every position of a shape, in row-major order.
template <class Visit>
void each_position(const extents& shape, Visit visit) {
  extents position(shape.size());
  for (index_t left = product(shape); left > 0; --left) {
    visit(position);
    for (std::size_t d = shape.size(); d-- > 0 && ++position[d] == shape[d];) position[d] = 0;
  }
}

class dice {
 public:
  explicit dice(int seed, bool only_row_major = false)
      : row_major(only_row_major), engine_(static_cast<unsigned>(seed)) {}

  bool row_major;

  int below(index_t limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }

  extents order(std::size_t rank) {
    extents axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    std::shuffle(axes.begin(), axes.end(), engine_);
    return axes;
  }

  // Extents on either side of the lengths at which kernels change shape.
  extents shape(int max_rank, index_t max_size) {
    constexpr index_t edges[] = {1,   2,   3,   4,    5,    8,    16,    32,    48,     64,
                                 128, 256, 512, 1024, 4096, 8192, 10000, 20000, 100000, 1000000};
    extents result;
    for (int rank = 1 + below(max_rank); rank > 0; --rank) {
      const auto fitting = std::upper_bound(std::begin(edges), std::end(edges), max_size / product(result)) -
                           std::begin(edges);
      result.push_back(fitting == 0 ? 1 : std::max<index_t>(1, edges[below(fitting)] + below(3) - 1));
    }
    std::shuffle(result.begin(), result.end(), engine_);
    return result;
  }

 private:
  std::mt19937 engine_;
};

// Seeds for a property: hardware gets more cases, and larger ones.
inline const int seeds = on_gpu ? 400 : 60;
inline index_t size_limit(int seed) {
  return on_gpu && seed % 24 == 0 ? 6000000 : seed % 3 == 0 ? 40000 : 3000;
}

// The same buffer on the host and the device, with a view into it: dense, or padded, stepped, flipped and
// permuted.
template <class T>
struct strided {
  extents shape;
  extents strides;
  index_t offset = 0;
  std::vector<T> host;
  surge::device_vector<T> device;

  strided(extents lengths, dice& roll, bool may_broadcast = false)
      : shape(std::move(lengths)), strides(shape.size()) {
    const int style = roll.row_major ? 0 : roll.below(4);  // 0: row-major, 1: permuted, otherwise anything
    extents order = roll.order(shape.size());
    if (style == 0) std::sort(order.rbegin(), order.rend());
    index_t span = 1;
    for (const index_t d : order) {
      const bool wild = style > 1;
      strides[d] = wild && roll.below(6) == 0 && span < 100000 ? 2 * span : span;
      span = strides[d] * shape[d] + (wild && roll.below(4) == 0 ? roll.below(5) : 0);
      if (wild && roll.below(4) == 0 && shape[d] > 0) {
        offset += strides[d] * (shape[d] - 1);
        strides[d] = -strides[d];
      } else if (wild && may_broadcast && roll.below(8) == 0) {
        strides[d] = 0;
      }
    }
    const index_t margin = style > 1 ? roll.below(5) : 16;
    offset += margin;
    host = random_values<T>(span + 2 * margin, 0, 9);
    device = host;
  }

  surge::view<T> view() { return {device.data() + offset, shape, strides}; }
  T& operator[](const extents& position) {
    return host[std::inner_product(position.begin(), position.end(), strides.begin(), offset)];
  }

  // The whole buffer, so the gaps and margins count too.
  testing::AssertionResult device_matches_host() const { return holds(device, host) << '\n' << describe(); }

  std::string describe() const {
    return "shape " + testing::PrintToString(shape) + ", strides " + testing::PrintToString(strides) +
           ", offset " + std::to_string(offset);
  }
};

// Calls visit(position of the result, the line's positions in order) for each line along `axes`.
template <class Visit>
void each_line(const extents& shape, const extents& axes, Visit visit) {
  extents kept_shape;
  extents line_shape;
  const auto is_chosen = [&](std::size_t d) {
    return std::count(axes.begin(), axes.end(), static_cast<index_t>(d)) != 0;
  };
  for (std::size_t d = 0; d < shape.size(); ++d) (is_chosen(d) ? line_shape : kept_shape).push_back(shape[d]);
  extents position(shape.size());
  each_position(kept_shape, [&](const extents& kept) {
    visit(kept, [&](auto visit_element) {
      each_position(line_shape, [&](const extents& along) {
        for (std::size_t d = 0, k = 0, a = 0; d < shape.size(); ++d)
          position[d] = is_chosen(d) ? along[a++] : kept[k++];
        visit_element(position);
      });
    });
  });
}

inline extents without(const extents& shape, const extents& axes) {
  extents rest;
  for (std::size_t d = 0; d < shape.size(); ++d) {
    if (std::count(axes.begin(), axes.end(), static_cast<index_t>(d)) == 0) rest.push_back(shape[d]);
  }
  return rest;
}

}  // namespace support
