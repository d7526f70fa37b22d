// cuBLAS's nrm2, with the value returned to the host (cublas) and left on the device (cublas+dev), and
// its geam as a transpose.

#include <cublas_v2.h>

#include <memory>
#include <stdexcept>

#include "harness/registry.h"

namespace bench {
namespace {

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

std::shared_ptr<cublasContext> make_handle(cublasPointerMode_t mode) {
  cublasHandle_t created = nullptr;
  check(cublasCreate(&created));
  std::shared_ptr<cublasContext> handle(created, cublasDestroy);
  check(cublasSetPointerMode(created, mode));
  return handle;
}

template <class T>
void nrm2(cublasHandle_t handle, const T* input, lines line, T* result) {
  const auto size = static_cast<std::int64_t>(line.length);
  const auto step = static_cast<std::int64_t>(line.stride);
  if constexpr (std::is_same_v<T, float>) {
    check(cublasSnrm2_64(handle, size, input, step, result));
  } else {
    check(cublasDnrm2_64(handle, size, input, step, result));
  }
}

template <class T>
trial nrm2_to_host(const operands<T>& x, lines line) {
  return returning([=, handle = make_handle(CUBLAS_POINTER_MODE_HOST)] {
    T result = 0;
    nrm2(handle.get(), x.input, line, &result);
    return result;
  });
}

template <class T>
trial nrm2_on_device(const operands<T>& x, lines line) {
  return enqueued(
      [=, handle = make_handle(CUBLAS_POINTER_MODE_DEVICE)] { nrm2(handle.get(), x.input, line, x.output); });
}

bool is_transpose(const case_spec& spec) { return spec.arg == std::vector<std::int64_t>{1, 0}; }

// To column-major cuBLAS the output is `rows` by `columns`, and the input its transpose.
trial transpose(const operands<float>& x) {
  const auto rows = static_cast<std::int64_t>(x.spec.shape[0]);
  const auto columns = static_cast<std::int64_t>(x.spec.shape[1]);
  return enqueued([=, handle = make_handle(CUBLAS_POINTER_MODE_HOST)] {
    const float one = 1;
    const float zero = 0;
    check(cublasSgeam_64(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, rows, columns, &one, x.input, columns, &zero,
                         x.output, rows, x.output, rows));
  });
}

const enter contenders[] = {
    {"cublas", "norm", floats, ranks::one, [](auto x) { return nrm2_to_host(x, x.spec.along_axis()); }},
    {"cublas+dev", "norm", floats, ranks::one, [](auto x) { return nrm2_on_device(x, x.spec.along_axis()); }},
    {"cublas", "norm_step", f32, ranks::one, [](auto x) { return nrm2_to_host(x, x.spec.stepped()); }},
    {"cublas+dev", "norm_step", f32, ranks::one, [](auto x) { return nrm2_on_device(x, x.spec.stepped()); }},
    {"cublas", "permute", f32, is_transpose, transpose},
};

}  // namespace
}  // namespace bench
