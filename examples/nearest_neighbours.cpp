// The k nearest points to each query. A thread keeps its query's best in order, with calls inside the kernel.

#include <surge/binary_search.h>
#include <surge/copy.h>
#include <surge/device_vector.h>
#include <surge/fill.h>
#include <surge/for_each.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/iterator/reverse_iterator.h>
#include <surge/iterator/zip_iterator.h>

#include <cmath>
#include <iostream>

constexpr int k = 3;

struct point {
  float x, y;
};

struct find_nearest {
  const point* points;
  int point_count;
  const point* queries;
  int* nearest;

  SURGE_HOST_DEVICE void operator()(int query) const {
    float distances[k];
    surge::fill_n(surge::seq, distances, k, INFINITY);
    const auto best = surge::make_zip_iterator(&distances[0], nearest + query * k);
    for (int i = 0; i < point_count; ++i) {
      const float distance = std::hypot(points[i].x - queries[query].x, points[i].y - queries[query].y);
      const auto rank = surge::upper_bound(surge::seq, distances, distances + k, distance) - distances;
      if (rank == k) continue;
      surge::copy_n(surge::seq, surge::make_reverse_iterator(best + (k - 1)), k - 1 - rank,
                    surge::make_reverse_iterator(best + k));
      best[rank] = surge::make_tuple(distance, i);
    }
  }
};

int main() {
  const surge::device_vector<point> points = {{0, 0}, {5, 5}, {1, 0}, {4, 6}, {0, 2}, {9, 9}};
  const surge::device_vector<point> queries = {{0.2F, 0}, {6, 6}};
  surge::device_vector<int> nearest(queries.size() * k);
  surge::for_each_n(surge::counting_iterator<int>(0), queries.size(),
                    find_nearest{points.data().get(), 6, queries.data().get(), nearest.data().get()});

  for (const int index : nearest) std::cout << index << '\n';
  return nearest == std::vector{0, 2, 4, 1, 3, 5} ? 0 : 1;
}
