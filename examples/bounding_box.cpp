// The box around some points, as a reduction of a type of one's own.

#include <surge/device_vector.h>
#include <surge/pair.h>
#include <surge/transform_reduce.h>

#include <iostream>

using point = surge::pair<float, float>;

struct box {
  point low, high;
};

struct box_around {
  SURGE_HOST_DEVICE box operator()(point p) const { return {p, p}; }
  SURGE_HOST_DEVICE box operator()(const box& a, const box& b) const {
    return {{surge::min(a.low.first, b.low.first), surge::min(a.low.second, b.low.second)},
            {surge::max(a.high.first, b.high.first), surge::max(a.high.second, b.high.second)}};
  }
};

int main() {
  const surge::device_vector<point> points = {{1, 5}, {-2, 3}, {4, -1}, {0, 0}};
  const point first = points[0];
  const box all =
      surge::transform_reduce(points.begin(), points.end(), box_around(), box{first, first}, box_around());
  std::cout << all.low.first << ' ' << all.low.second << " to " << all.high.first << ' ' << all.high.second
            << '\n';
  return all.low == point(-2, -1) && all.high == point(4, 5) ? 0 : 1;
}
