// Top-p sampling: for each row of half-precision logits, draws a token from the fewest likely ones that hold
// p of the probability. `top_p ROWS TOKENS` times another size.

#include <surge/copy.h>
#include <surge/device_array.h>
#include <surge/find.h>
#include <surge/philox.h>
#include <surge/runtime.h>
#include <surge/scan.h>
#include <surge/sort.h>
#include <surge/take.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>

#include "programs/arguments.h"

#if SURGE_BACKEND_NVIDIA
#include <cuda_fp16.h>
#elif SURGE_BACKEND_AMD
#include <hip/hip_fp16.h>
#else
using half = _Float16;
#endif

constexpr float p = 0.9F;

struct weight {
  SURGE_HOST_DEVICE float operator()(half logit, half largest) const {
    return std::exp(static_cast<float>(logit) - static_cast<float>(largest));
  }
};

struct reaches {
  SURGE_HOST_DEVICE bool operator()(float sum, float share, float whole) const {
    return sum >= share * whole;
  }
};

struct sampler {
  surge::dims<2> shape;
  surge::dims<2> column = {shape[0], 1};
  surge::device_array<int, 2> order{shape};
  surge::device_array<half, 2> sorted{shape};
  surge::device_array<float, 2> sums{shape};
  surge::device_array<float, 2> nucleus{column}, draws{column}, shares{column, p};
  surge::device_array<int, 2> places{column}, tokens{column};

  // It allocates nothing and never waits.
  void sample(surge::view<const half, 2> logits, surge::philox& rng) {
    const auto policy = surge::hip::par_nosync;
    const auto row = surge::axis(1);
    const auto find_share = [&](surge::view<float, 2> share, surge::view<float, 2> whole) {
      surge::find_first_into(policy, surge::map(reaches(), sums, share, whole), places.view().select(1, 0),
                             row);
    };
    surge::argsort_into(policy, logits, order, row, surge::greater<>());
    surge::take_along_axis_into(policy, logits, order, sorted, row);
    surge::inclusive_scan(policy, surge::map(weight(), sorted, sorted.view().slice(1, 0, 1)), sums, row);
    find_share(shares, sums.view().slice(1, -1, shape[1]));
    surge::take_along_axis_into(policy, sums, places, nucleus, row);
    surge::fill_uniform(policy, draws, rng);
    find_share(draws, nucleus);
    surge::take_along_axis_into(policy, order, places, tokens, row);
  }
};

// Whether the draw falls on the token, give or take rounding.
bool is_right(surge::host_view<const half, 1> logits, double draw, int token) {
  const auto logit = [&](int t) { return static_cast<float>(logits[t]); };
  std::vector<int> order(static_cast<std::size_t>(logits.size()));
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return logit(a) > logit(b); });
  std::vector<double> sums = {0};
  for (const int t : order) sums.push_back(sums.back() + std::exp(logit(t) - logit(order[0])));
  const auto nucleus = [&](double share) {
    return *std::lower_bound(sums.begin(), sums.end(), share * sums.back());
  };
  const auto place = std::find(order.begin(), order.end(), token) - order.begin();
  return place < logits.size() && sums[place] <= draw * nucleus(p + 1e-5) * (1 + 1e-5) &&
         draw * nucleus(p - 1e-5) * (1 - 1e-5) <= sums[place + 1];
}

int main(int argc, char** argv) {
  const surge::dims<2> shape = programs::sizes_given(argc, argv, {6, 1000}, "top_p [ROWS TOKENS]");
  surge::philox rng(7);
  surge::device_array<half, 2> logits(shape);
  surge::fill_normal(logits, rng, 0.0F, 3.0F);

  sampler next{shape};
  auto fastest = std::chrono::duration<double, std::micro>::max();
  for (int round = 0; round < (argc == 3 ? 20 : 1); ++round) {
    const auto start = std::chrono::steady_clock::now();
    next.sample(logits, rng);
    surge::synchronize();
    fastest = std::min<decltype(fastest)>(fastest, std::chrono::steady_clock::now() - start);
  }

  const surge::host_array<half, 2> rows(logits);
  int wrong = 0;
  for (int r = 0; r < shape[0]; ++r)
    wrong += !is_right(rows.view().select(0, r), next.draws(r, 0), next.tokens(r, 0));
  std::cout << "sampled " << to_string(shape) << " in " << fastest.count() << " us, with " << wrong
            << " wrong\n";
  return wrong == 0 ? 0 : 1;
}
