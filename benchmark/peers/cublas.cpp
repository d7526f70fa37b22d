// cuBLAS's nrm2, with the value returned to the host (cublas) and left on the device (cublas+dev).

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
void nrm2(cublasHandle_t handle, const operands<T>& x, T* result) {
  const auto size = static_cast<std::int64_t>(x.size);
  if constexpr (std::is_same_v<T, float>) {
    check(cublasSnrm2_64(handle, size, x.input, 1, result));
  } else {
    check(cublasDnrm2_64(handle, size, x.input, 1, result));
  }
}

const enter contenders[] = {
    {"cublas", "norm", floats, ranks::one,
     []<class T>(operands<T> x) {
       return returning([x, handle = make_handle(CUBLAS_POINTER_MODE_HOST)] {
         T result = 0;
         nrm2(handle.get(), x, &result);
         return result;
       });
     }},
    {"cublas+dev", "norm", floats, ranks::one,
     [](auto x) {
       return enqueued(
           [x, handle = make_handle(CUBLAS_POINTER_MODE_DEVICE)] { nrm2(handle.get(), x, x.output); });
     }},
};

}  // namespace
}  // namespace bench
