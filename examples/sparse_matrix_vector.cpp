// A sparse matrix, as (row, column, value) sorted by row, times a vector.

#include <surge/device_vector.h>
#include <surge/iterator/permutation_iterator.h>
#include <surge/iterator/transform_iterator.h>
#include <surge/iterator/zip_iterator.h>
#include <surge/reduce.h>
#include <surge/scatter.h>
#include <surge/zip_function.h>

#include <iostream>

int main() {
  const surge::device_vector<int> rows = {0, 0, 2, 2, 2, 3};
  const surge::device_vector<int> columns = {0, 2, 0, 1, 2, 1};
  const surge::device_vector<float> values = {1, 2, 3, 4, 5, 6};
  const surge::device_vector<float> x = {1, 10, 100};

  // The products are made as they are read, and never stored.
  const auto products = surge::make_transform_iterator(
      surge::make_zip_iterator(values.begin(), surge::make_permutation_iterator(x.begin(), columns.begin())),
      surge::make_zip_function(surge::multiplies<float>()));
  surge::device_vector<int> filled_rows(4);
  surge::device_vector<float> sums(4);
  const auto ends =
      surge::reduce_by_key(rows.begin(), rows.end(), products, filled_rows.begin(), sums.begin());
  surge::device_vector<float> y(4);
  surge::scatter(sums.begin(), ends.second, filled_rows.begin(), y.begin());

  for (const float element : y) std::cout << element << '\n';
  return y == std::vector<float>{201, 0, 543, 60} ? 0 : 1;
}
