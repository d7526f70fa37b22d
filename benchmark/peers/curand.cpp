// cuRAND's Philox generator. For the _new ops it allocates and frees with the runtime.

#include <curand.h>

#include <stdexcept>

#include "harness/registry.h"

namespace bench {
namespace {

void check(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS) throw std::runtime_error("cuRAND status " + std::to_string(status));
}

// Gives fill(output).
template <bool Normal, class T>
auto filler(const operands<T>& x) {
  curandGenerator_t created = nullptr;
  check(curandCreateGenerator(&created, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  return
      [size = x.size, rng = std::shared_ptr<curandGenerator_st>(created, curandDestroyGenerator)](T* output) {
        if constexpr (Normal) {
          check(curandGenerateNormal(rng.get(), output, size, 0, 1));
        } else if constexpr (std::is_integral_v<T>) {
          check(curandGenerate(rng.get(), reinterpret_cast<unsigned*>(output), 2 * size));
        } else {
          check(curandGenerateUniform(rng.get(), output, size));
        }
      };
}

template <bool Normal, class T>
trial in_place(const operands<T>& x) {
  return enqueued([=, fill = filler<Normal>(x)] { fill(x.output); });
}

template <bool Normal, class T>
trial in_new_memory(const operands<T>& x) {
  return allocating(
      [=, fill = filler<Normal>(x)] {
        auto made = std::make_unique<device::buffer>();
        fill(static_cast<T*>(made->reserve(x.size * sizeof(T))));
        device::wait();
        return made;
      },
      [=](const auto& made) { device::copy(x.output, made->data(), x.size * sizeof(T)); });
}

bool is_even(const case_spec& spec) { return spec.size % 2 == 0; }

const enter contenders[] = {
    {"curand", "rand", summable, ranks::any, [](auto x) { return in_place<false>(x); }},
    {"curand", "randn", f32, is_even, [](auto x) { return in_place<true>(x); }},
    {"curand", "rand_new", summable, ranks::any, [](auto x) { return in_new_memory<false>(x); }},
    {"curand", "randn_new", f32, is_even, [](auto x) { return in_new_memory<true>(x); }},
};

}  // namespace
}  // namespace bench
