// One spelling for the two GPU runtimes: BENCH_GPU(Malloc) is cudaMalloc or hipMalloc.

#pragma once

#include <stdexcept>

#ifdef __CUDACC__
#include <cuda_runtime.h>
#define BENCH_GPU(name) cuda##name
#else
#include <hip/hip_runtime.h>
#define BENCH_GPU(name) hip##name
#endif

namespace bench {

inline void check(BENCH_GPU(Error_t) status) {
  if (status == BENCH_GPU(Success)) return;
  static_cast<void>(BENCH_GPU(GetLastError)());  // so that the next case does not see it
  throw std::runtime_error(BENCH_GPU(GetErrorString)(status));
}

}  // namespace bench
