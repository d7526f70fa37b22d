// The bytes under a strided array, and whether two such sets meet.
//
// Comparing address ranges would refuse two columns of one matrix. Two arrays really meet if a sum of their
// strides, each taken at most its extent times, bridges the gap between them. A search with pruning settles
// that at once for arrays cut from one parent; if it runs long, the arrays are taken to meet.
#pragma once

#include <cstdlib>
#include <numeric>

#include <surge/backend/arithmetic.h>
#include <surge/core/dims.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The numbers that are sums of steps, each taken from 0 to its `times` times.
class step_sums {
 public:
  void add(index_t step, index_t times) {
    if (step == 0 || times == 0) return;
    int i = 0;
    while (i < count_ && terms_[i].step > step) ++i;
    if (i == count_ || terms_[i].step != step) {
      for (int j = count_++; j > i; --j) terms_[j] = terms_[j - 1];
      terms_[i] = {step, 0};
    }
    terms_[i].times += times;
  }

  // Whether some sum lies in [low, high].
  [[gnu::cold]] bool may_reach(index_t low, index_t high) {
    budget_ = 1 << 16;
    return search(0, low, high);
  }

 private:
  struct term {
    index_t step;
    index_t times;
  };

  [[gnu::cold]] bool search(int first, index_t low, index_t high) {  // NOLINT(misc-no-recursion)
    index_t reach = 0;
    index_t grain = 0;
    for (int i = first; i < count_; ++i) {
      reach += terms_[i].step * terms_[i].times;
      grain = std::gcd(grain, terms_[i].step);
    }
    if (high < 0 || low > reach) return false;
    if (first == count_ || --budget_ < 0) return true;
    if (high / grain * grain < low) return false;
    const auto [step, times] = terms_[first];
    const index_t fewest = backend::divide_up(backend::most<index_t>(0, low - (reach - step * times)), step);
    for (index_t n = fewest; n <= backend::least(times, high / step); ++n) {
      if (search(first + 1, low - n * step, high - n * step)) return true;
    }
    return false;
  }

  term terms_[2 * max_rank + 1] = {};
  int count_ = 0;
  int budget_ = 0;
};

struct footprint {
  struct axis {
    index_t extent = 1;
    index_t step = 0;  // bytes
    bool operator==(const axis&) const = default;
  };

  index_t first;  // address
  index_t element_bytes;
  index_t first_index = 0;  // in the sequence of which this is a part
  int rank = 0;
  axis axes[max_rank];

  template <class T>
  explicit footprint(T* element)
      : first(reinterpret_cast<std::intptr_t>(element)), element_bytes(sizeof(T)) {}

  // Adds an outer axis.
  footprint& along(index_t extent, index_t stride) {
    if (extent == 1) return *this;
    if (rank > 0 && stride * element_bytes == axes[rank - 1].step * axes[rank - 1].extent) {
      axes[rank - 1].extent *= extent;
    } else {
      axes[rank++] = {extent, stride * element_bytes};
    }
    return *this;
  }

  index_t size() const {
    index_t product = 1;
    for (int d = 0; d < rank; ++d) product *= axes[d].extent;
    return product;
  }

  // The same elements, in a sequence of `count` that is read backwards.
  footprint reversed(index_t count) const {
    footprint result = *this;
    result.first_index = count - first_index - size();
    for (int d = 0; d < rank; ++d) {
      result.first += (axes[d].extent - 1) * axes[d].step;
      result.axes[d].step = -axes[d].step;
    }
    return result;
  }

  // The same elements in the same order.
  bool operator==(const footprint&) const = default;

  // Whether this line follows another through memory.
  bool trails(const footprint& leader) const {
    return rank == 1 && leader.rank == 1 && axes[0] == leader.axes[0] && first_index == leader.first_index &&
           (axes[0].step > 0) == (first < leader.first);
  }

  [[gnu::cold]] bool meets(const footprint& other) const {
    // Walk up from this array's lowest element and down from the other's highest.
    const index_t gap = other.first + other.span(1) - (first - span(-1));
    if (gap + other.element_bytes <= 0 ||
        gap - element_bytes >= span(1) + span(-1) + other.span(1) + other.span(-1))
      return false;
    step_sums sums;
    for (const footprint* side : {this, &other}) {
      for (int d = 0; d < side->rank; ++d) sums.add(std::abs(side->axes[d].step), side->axes[d].extent - 1);
    }
    return sums.may_reach(gap - element_bytes + 1, gap + other.element_bytes - 1);
  }

  // Two different positions coincide if some steps along one axis are undone by steps, either way, along
  // later ones.
  [[gnu::cold]] bool overlaps_itself() const {
    for (int d = 0; d < rank; ++d) {
      step_sums sums;
      sums.add(std::abs(axes[d].step), axes[d].extent - 2);
      index_t target = -std::abs(axes[d].step);
      for (int e = d + 1; e < rank; ++e) {
        sums.add(std::abs(axes[e].step), 2 * (axes[e].extent - 1));
        target += std::abs(axes[e].step) * (axes[e].extent - 1);
      }
      if (sums.may_reach(target, target)) return true;
    }
    return false;
  }

  [[gnu::cold]] std::string describe() const {
    std::string text;
    for (int d = rank - 1; d >= 0; --d) {
      backend::append(text, text_of(axes[d].extent, " elements at stride ", axes[d].step / element_bytes,
                                    d > 0 ? " by " : ""));
    }
    return text;
  }

 private:
  // How far the elements reach from the first, upwards (1) or downwards (-1).
  index_t span(int direction) const {
    index_t bytes = 0;
    for (int d = 0; d < rank; ++d)
      bytes += backend::most<index_t>(0, direction * axes[d].step) * (axes[d].extent - 1);
    return bytes;
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
