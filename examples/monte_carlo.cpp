// Estimates pi from random points. Each thread skips to its own part of one stream of numbers.

#include <surge/iterator/counting_iterator.h>
#include <surge/random.h>
#include <surge/transform_reduce.h>

#include <cmath>
#include <iostream>

constexpr int threads = 2000;
constexpr int points_each = 200;

struct count_hits {
  SURGE_HOST_DEVICE int operator()(int thread) const {
    surge::default_random_engine engine;
    engine.discard(2ULL * points_each * static_cast<unsigned>(thread));
    surge::uniform_real_distribution<float> uniform;
    int hits = 0;
    for (int i = 0; i < points_each; ++i) {
      const float x = uniform(engine);
      const float y = uniform(engine);
      hits += x * x + y * y <= 1;
    }
    return hits;
  }
};

int main() {
  const surge::counting_iterator<int> first(0);
  const int hits = surge::transform_reduce(first, first + threads, count_hits(), 0, surge::plus<int>());
  const double pi = 4.0 * hits / (threads * points_each);
  std::cout << "pi is about " << pi << '\n';
  return std::abs(pi - 3.14159) < 0.01 ? 0 : 1;
}
