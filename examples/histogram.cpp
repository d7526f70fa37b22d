// A histogram: sort the samples, find where each bin ends, and take differences.

#include <surge/adjacent_difference.h>
#include <surge/binary_search.h>
#include <surge/device_vector.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/sort.h>

#include <iostream>

int main() {
  surge::device_vector<int> samples = {2, 1, 0, 0, 2, 2, 1, 1, 1, 1, 4};
  surge::sort(samples.begin(), samples.end());

  const int bins = samples.back() + 1;
  surge::device_vector<int> counts(bins);
  const surge::counting_iterator<int> bin(0);
  surge::upper_bound(samples.begin(), samples.end(), bin, bin + bins, counts.begin());
  surge::adjacent_difference(counts.begin(), counts.end(), counts.begin());

  for (int i = 0; i < bins; ++i) std::cout << i << ": " << counts[i] << '\n';
  return counts == std::vector{2, 5, 3, 0, 1} ? 0 : 1;
}
