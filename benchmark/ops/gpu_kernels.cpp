// The user's kernels that need a GPU: an occupancy query, and the volume term of the 3-D Euler equations on
// discontinuous Galerkin elements of order 4, which uses shared memory.

#include <surge/launch.h>

#include "ops/dense.h"

#if !SURGE_BACKEND_CPU
#include "harness/gpu.h"
#endif

namespace bench {
namespace {

constexpr int side = 5;  // points along an element's edge
constexpr int points = side * side * side;
constexpr int states = 5;  // density, three momenta and energy

// The metric terms: the derivative of reference coordinate r by x at 3 * r + x, then these, then x and y.
enum metric { mass = 9, inverse_mass, height, metrics = 14 };

constexpr float gravity = 0.1F;

// The fluxes of all states along the three reference coordinates, at one point. The inputs lie in [0, 1), and
// are shifted to a physical state.
template <class Real, class State, class Metric>
SURGE_HOST_DEVICE void point_fluxes(State state, Metric metric, Real (&flux)[3][states]) {
  const Real density = 1 + state(0);
  const Real momentum[] = {state(1), state(2), state(3)};
  const Real energy = 10 + state(4);
  const Real volume = 1 / density;
  const Real kinetic =
      (momentum[0] * momentum[0] + momentum[1] * momentum[1] + momentum[2] * momentum[2]) * volume / 2;
  const Real pressure = Real(0.4) * (energy - kinetic - density * gravity * metric(height));
  const Real weight = 1 + metric(mass);
  for (int r = 0; r < 3; ++r) {
    const Real normal[] = {metric(3 * r), metric(3 * r + 1), metric(3 * r + 2)};
    const Real through = normal[0] * momentum[0] + normal[1] * momentum[1] + normal[2] * momentum[2];
    flux[r][0] = weight * through;
    for (int x = 0; x < 3; ++x)
      flux[r][1 + x] = weight * (through * volume * momentum[x] + normal[x] * pressure);
    flux[r][4] = weight * through * volume * (energy + pressure);
  }
}

// The input is all states and then all metric terms, each by element, field and point. Its first numbers also
// serve as the differentiation matrix.
const define volume_term(
    "volume_term", f32, arg_kind::none, data_flow::input_to_output,
    []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
      const std::size_t size = spec.shape[0] * states * points;
      const std::vector<std::size_t>& positions = expected.sample(size, 1);
      T* output = expected.resize<T>(size, 1e-4);
      for (const std::size_t position : positions) {
        const std::size_t element = position / points / states;
        const std::size_t s = position / points % states;
        const std::size_t point = position % points;
        const auto fields = [&](std::size_t first, std::size_t at) {
          return [=](int field) -> double { return input[first + field * points + at]; };
        };
        const auto state_at = [&](std::size_t at) { return fields(element * states * points, at); };
        const auto metric_at = [&](std::size_t at) { return fields(size + element * metrics * points, at); };
        double sum = 0;
        for (std::size_t r = 0, step = 1; r < 3; ++r, step *= side) {
          const std::size_t i = point / step % side;
          for (std::size_t n = 0; n < side; ++n) {
            double flux[3][states];
            point_fluxes(state_at(point - i * step + n * step), metric_at(point - i * step + n * step), flux);
            sum += input[n * side + i] * flux[r][s];
          }
        }
        const double source = s == 3 ? (1 + state_at(point)(0)) * gravity : 0;
        *output++ = static_cast<T>((1 + metric_at(point)(inverse_mass)) * sum - source);
      }
      expected.bytes_read = spec.shape[0] * (states + height + 1) * points * sizeof(T);
    });

const define occupancy("occupancy", f32, arg_kind::none, data_flow::output_only, no_output);

#if !SURGE_BACKEND_CPU

// A block for each element, and a thread for each point.
template <class Fields, class Matrix, class Out>
struct volume_kernel {
  Fields state;
  Fields metric;
  Matrix derivative;
  Out rate;

  __device__ void operator()(surge::thread_place place) const {
    __shared__ float fluxes[3][states][side][side][side];
    __shared__ float d[side][side];
    const surge::index_t e = place.block;
    const int i = place.thread % side;
    const int j = place.thread / side % side;
    const int k = place.thread / (side * side);
    if (k == 0) d[j][i] = derivative(j, i);
    float flux[3][states];
    point_fluxes([&](int s) { return state(e, s, k, j, i); }, [&](int m) { return metric(e, m, k, j, i); },
                 flux);
    const float scale = 1 + metric(e, int{inverse_mass}, k, j, i);
    const float source = (1 + state(e, 0, k, j, i)) * gravity;
    for (int r = 0; r < 3; ++r) {
      for (int s = 0; s < states; ++s) fluxes[r][s][k][j][i] = flux[r][s];
    }
    __syncthreads();
    float sums[states] = {};
    for (int n = 0; n < side; ++n) {
      for (int s = 0; s < states; ++s)
        sums[s] += d[n][i] * fluxes[0][s][k][j][n] + d[n][j] * fluxes[1][s][k][n][i] +
                   d[n][k] * fluxes[2][s][n][j][i];
    }
    for (int s = 0; s < states; ++s) rate(e, s, k, j, i) = scale * sums[s] - (s == 3 ? source : 0);
  }
};

// Raw pointers know at compile time how an element is laid out.
template <class T>
struct raw_fields {
  T* first;
  int fields;

  __device__ T& operator()(surge::index_t e, int field, int k, int j, int i) const {
    return (first + e * (fields * points))[((field * side + k) * side + j) * side + i];
  }
};

template <class T>
raw_fields<T> fields_of(raw_arrays /*kind*/, T* first, std::size_t /*elements*/, int fields) {
  return {first, fields};
}
template <class T>
auto fields_of(view_arrays /*kind*/, T* first, std::size_t elements, int fields) {
  return view_arrays::of(first, elements, fields, side, side, side);
}

bool is_mesh(const case_spec& spec) {
  return spec.shape.size() == 3 && spec.shape[1] == states + metrics && spec.shape[2] == points;
}

const enter_views_and_raw volume_contenders("volume_term", is_mesh, []<class Arrays>(Arrays kind, auto x) {
  const std::size_t elements = x.spec.shape[0];
  const auto state = fields_of(kind, x.input, elements, states);
  const auto derivative = Arrays::of(x.input, side, side);
  const auto rate = fields_of(kind, x.output, elements, states);
  const volume_kernel<decltype(state), decltype(derivative), decltype(rate)> kernel{
      state, fields_of(kind, x.input + elements * states * points, elements, metrics), derivative, rate};
  return enqueued([=] {
    surge::launch(surge::hip::par_nosync, surge::blocks<points>(static_cast<surge::index_t>(elements)),
                  kernel);
  });
});

struct clear_first {
  float* first;
  __device__ void operator()(surge::thread_place /*unused*/) const { *first = 0; }
};

__global__ void plain_kernel(clear_first f) { f({}); }

template <class Kernel>
trial ask_occupancy(Kernel kernel) {
  return waiting([=] {
    int blocks = 0;
    check(BENCH_GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, kernel, 256, 0));
  });
}

// surge::launch fixes its block size at compile time and never asks; this is the question about its kernel.
const enter occupancy_contenders[] = {
    {surge_waiting, "occupancy", f32, ranks::any,
     [](auto) {
       return ask_occupancy(
           &surge::backend::run_blocks<surge::detail::user_blocks<256, clear_first>, 256, 0>);
     }},
    {"runtime", "occupancy", f32, ranks::any, [](auto) { return ask_occupancy(&plain_kernel); }},
};

#endif

}  // namespace
}  // namespace bench
