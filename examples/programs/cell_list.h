#pragma once

#include <surge/binary_search.h>
#include <surge/device_vector.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/iterator/zip_iterator.h>
#include <surge/sort.h>
#include <surge/take.h>
#include <surge/transform.h>

#include "problems.h"

namespace programs {

// Orders particles by their cells. A rebuild allocates nothing and never waits.
class cell_list {
 public:
  cell_list(cell_of grid, std::size_t particles) : grid_(grid), cells_(particles), order_(particles) {}

  // Cell c then has sorted[starts[c]] to before sorted[starts[c + 1]], so segments(starts) are the cells.
  void rebuild(surge::device_policy policy, surge::view<const particle, 1> particles,
               surge::view<particle, 1> sorted, surge::view<int, 1> starts) {
    const surge::counting_iterator<int> numbers(0);
    surge::transform(policy, particles.data(), particles.data() + particles.size(), numbers,
                     surge::make_zip_iterator(cells_.begin(), order_.begin()), labelled{grid_});
    surge::sort_by_key(policy, cells_.begin(), cells_.end(), order_.begin());
    surge::lower_bound(policy, cells_.begin(), cells_.end(), numbers, numbers + starts.size(), starts.data());
    surge::take_into(policy, particles, order_, sorted);
  }

  struct labelled {
    cell_of grid;
    SURGE_HOST_DEVICE surge::tuple<int, int> operator()(const particle& p, int number) const {
      return {grid(p), number};
    }
  };

 private:
  cell_of grid_;
  surge::device_vector<int> cells_;
  surge::device_vector<int> order_;
};

}  // namespace programs
