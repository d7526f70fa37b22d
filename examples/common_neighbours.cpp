// How alike two vertices of a graph are, from their sorted lists of neighbours.

#include <surge/device_vector.h>
#include <surge/iterator/discard_iterator.h>
#include <surge/set_operations.h>

#include <iostream>

int main() {
  const surge::device_vector<int> a = {1, 3, 4, 7, 9, 12};
  const surge::device_vector<int> b = {3, 5, 7, 12, 15};

  // An output that keeps nothing still tells how much was written.
  const auto nowhere = surge::make_discard_iterator();
  const auto common = surge::set_intersection(a.begin(), a.end(), b.begin(), b.end(), nowhere) - nowhere;
  const auto either = surge::set_union(a.begin(), a.end(), b.begin(), b.end(), nowhere) - nowhere;
  std::cout << "Jaccard index " << common << '/' << either << '\n';
  return common == 3 && either == 8 ? 0 : 1;
}
