// Index arithmetic for references, independent of surge's views.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench {

struct layout {
  struct axis {
    std::size_t extent;
    std::size_t stride;  // a backward one wraps around
  };

  std::vector<axis> axes;
  std::size_t origin = 0;

  // Where element `position` of the row-major order lies.
  std::size_t offset(std::size_t position) const {
    std::size_t sum = origin;
    for (auto each = axes.rbegin(); each != axes.rend(); ++each) {
      sum += position % each->extent * each->stride;
      position /= each->extent;
    }
    return sum;
  }

  // Axis d of the result is axis order[d]. An empty order changes nothing.
  layout permuted(const std::vector<std::int64_t>& order) const {
    layout result = *this;
    for (std::size_t d = 0; d < order.size(); ++d) result.axes[d] = axes[static_cast<std::size_t>(order[d])];
    return result;
  }

  layout flipped(std::size_t d) const {
    layout result = *this;
    result.origin += (axes[d].extent - 1) * axes[d].stride;
    result.axes[d].stride = 0 - axes[d].stride;
    return result;
  }

  layout without(std::size_t d) const {
    layout result = *this;
    result.axes.erase(result.axes.begin() + static_cast<std::ptrdiff_t>(d));
    return result;
  }
};

}  // namespace bench
