// Moves particles that are kept as separate arrays, and drops those that fall below the ground.

#include <surge/device_vector.h>
#include <surge/for_each.h>
#include <surge/iterator/zip_iterator.h>
#include <surge/remove.h>
#include <surge/zip_function.h>

#include <iostream>

struct fall {
  float dt;

  SURGE_HOST_DEVICE void operator()(float& height, float& speed, int /*id*/) const {
    speed -= 10 * dt;
    height += speed * dt;
  }
};

int main() {
  using surge::placeholders::_1;
  surge::device_vector<float> heights = {1, 30, 2, 50};
  surge::device_vector<float> speeds = {0, 0, 20, -60};
  surge::device_vector<int> ids = {10, 11, 12, 13};

  const auto first = surge::make_zip_iterator(heights.begin(), speeds.begin(), ids.begin());
  auto last = first + 4;
  for (int step = 0; step < 10; ++step) {
    surge::for_each(first, last, surge::make_zip_function(fall{0.1F}));
    last = surge::remove_if(first, last, heights.begin(), _1 < 0);
  }
  ids.resize(last - first);

  for (const int id : ids) std::cout << id << " is still in the air\n";
  return ids == std::vector{11, 12} ? 0 : 1;
}
