// Run-length coding and decoding.

#include <surge/binary_search.h>
#include <surge/device_vector.h>
#include <surge/gather.h>
#include <surge/iterator/constant_iterator.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/reduce.h>
#include <surge/scan.h>

#include <iostream>
#include <string>

int main() {
  const std::string text = "aaabbbbbcddeeeeeeeeeff";
  const surge::device_vector<char> input(text.begin(), text.end());

  surge::device_vector<char> symbols(input.size());
  surge::device_vector<int> lengths(input.size());
  const auto ends = surge::reduce_by_key(input.begin(), input.end(), surge::make_constant_iterator(1),
                                         symbols.begin(), lengths.begin());
  const auto runs = ends.first - symbols.begin();
  for (int i = 0; i < runs; ++i) std::cout << symbols[i] << lengths[i] << ' ';
  std::cout << '\n';

  // Each place belongs to the first run that ends after it.
  surge::inclusive_scan(lengths.begin(), ends.second, lengths.begin());
  const int size = lengths[runs - 1];
  surge::device_vector<int> run_of(size);
  const surge::counting_iterator<int> place(0);
  surge::upper_bound(lengths.begin(), ends.second, place, place + size, run_of.begin());
  surge::device_vector<char> decoded(size);
  surge::gather(run_of.begin(), run_of.end(), symbols.begin(), decoded.begin());
  return runs == 6 && decoded == input ? 0 : 1;
}
