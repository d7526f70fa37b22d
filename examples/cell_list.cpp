// Rebuilds a particle code's cell list, and sums the charge in each cell.

#include <surge/device_array.h>
#include <surge/host_vector.h>
#include <surge/philox.h>
#include <surge/reduce.h>
#include <surge/segments.h>

#include <iostream>

#include "programs/cell_list.h"

using programs::particle;

struct charge_of {
  SURGE_HOST_DEVICE float operator()(const particle& p) const { return p.charge; }
};

int main() {
  constexpr int count = 5000;
  surge::device_vector<particle> particles(count);
  surge::philox rng(1);
  surge::fill_uniform(surge::view<float, 1>(&particles.data().get()->x, 4 * count), rng);

  const auto grid = programs::cell_of::with_about_eight_each(count);
  surge::device_vector<particle> sorted(count);
  surge::device_vector<int> starts(grid.cells() + 1);
  programs::cell_list list(grid, count);
  list.rebuild(surge::hip::par_nosync, {particles.data(), count}, {sorted.data(), count},
               {starts.data(), starts.size()});
  const surge::host_array<float, 1> charges(
      surge::reduce(surge::map(charge_of(), sorted), surge::segments(starts)));

  std::vector<float> expected(grid.cells());
  for (const particle& p : surge::host_vector<particle>(particles)) expected[grid(p)] += p.charge;
  int wrong = 0;
  for (int cell = 0; cell < grid.cells(); ++cell)
    wrong += !(std::abs(charges(cell) - expected[cell]) < 1e-4F);
  std::cout << count << " particles in " << grid.cells() << " cells, of which " << wrong << " are wrong\n";
  return wrong == 0 ? 0 : 1;
}
