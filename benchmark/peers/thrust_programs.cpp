// The examples' cell list and conjugate gradient, written with Thrust or rocThrust.

#include <thrust/binary_search.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <utility>

#include "ops/programs.h"
#include "ops/ragged.h"
#include "peers/thrust.h"

namespace bench {
namespace {

const thrust::counting_iterator<int> numbers(0);

struct label {
  cell_list_operands x;
  int *cells, *order;

  BENCH_HOST_DEVICE void operator()(int i) const {
    cells[i] = x.grid(x.particles[i]);
    order[i] = i;
  }
};

auto prepare_cell_list(operands<float> given) {
  const cell_list_operands x(given);
  const std::vector<int> zeros(x.count);
  return [=, keys = on_device(zeros), places = on_device(zeros)](auto policy) {
    int* const cells = keys.get();
    int* const order = places.get();
    thrust::for_each_n(policy, numbers, x.count, label{x, cells, order});
    thrust::stable_sort_by_key(policy, cells, cells + x.count, order);
    thrust::lower_bound(policy, cells, cells + x.count, numbers, numbers + x.grid.cells() + 1, x.starts);
    thrust::gather(policy, order, order + x.count, x.particles, x.sorted);
  };
}

struct product {
  const float* values;
  const int* columns;
  const float* p;

  BENCH_HOST_DEVICE float operator()(int k) const { return values[k] * p[columns[k]]; }
};

struct vectors {
  float *x, *r, *p, *q;
};

struct start : vectors {
  const float* b;

  BENCH_HOST_DEVICE void operator()(int i) const {
    x[i] = 0;
    r[i] = p[i] = b[i];
  }
};

struct descend : vectors {
  float alpha;

  BENCH_HOST_DEVICE void operator()(int i) const {
    x[i] += alpha * p[i];
    r[i] -= alpha * q[i];
  }
};

struct turn : vectors {
  float beta;

  BENCH_HOST_DEVICE void operator()(int i) const { p[i] = r[i] + beta * p[i]; }
};

// Thrust reduces by key, so each entry's row is found before the clock starts.
auto prepare_solver(operands<float> x) {
  const int n = static_cast<int>(x.size);
  const programs::csr_matrix a = programs::heat_matrix(n);
  std::vector<int> entry_rows;
  for (int r = 0; r < n; ++r) entry_rows.resize(a.starts[r + 1], r);
  const std::vector<float> zeros(x.size);
  return [=, b = x.input, solution = x.output, entries = a.starts.back(), rows = on_device(entry_rows),
          columns = on_device(a.columns), values = on_device(a.values), r = on_device(zeros),
          p = on_device(zeros), q = on_device(zeros)](auto policy) {
    const vectors v{solution, r.get(), p.get(), q.get()};
    const auto dot = [&](const float* left, const float* right) {
      return thrust::inner_product(policy, left, left + n, right, 0.0F);
    };
    const auto products = thrust::make_transform_iterator(numbers, product{values.get(), columns.get(), v.p});
    thrust::for_each_n(policy, numbers, n, start{v, b});
    float rr = dot(v.r, v.r);
    for (int i = 0; i < solver_iterations; ++i) {
      thrust::reduce_by_key(policy, rows.get(), rows.get() + entries, products,
                            thrust::make_discard_iterator(), v.q);
      thrust::for_each_n(policy, numbers, n, descend{v, rr / dot(v.p, v.q)});
      const float old_rr = std::exchange(rr, dot(v.r, v.r));
      thrust::for_each_n(policy, numbers, n, turn{v, rr / old_rr});
    }
  };
}

const enter_thrust_prepared contenders[] = {{"cell_list", f32, ranks::several, prepare_cell_list},
                                            {"conjugate_gradient", f32, ranks::one, prepare_solver}};

}  // namespace
}  // namespace bench
