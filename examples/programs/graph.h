#pragma once

#include <surge/execution_policy.h>

#include <functional>

namespace programs {

#if SURGE_BACKEND_CPU

// The CPU has no graphs, and makes the calls again.
class graph {
 public:
  explicit graph(std::function<void(surge::device_policy)> calls) : calls_(std::move(calls)) {}
  void replay(surge::device_policy policy) const { calls_(policy); }

 private:
  std::function<void(surge::device_policy)> calls_;
};

#else

// What calls(policy) queues, captured once. In surge::backend, HIP's names also work under CUDA.
class graph {
 public:
  explicit graph(const std::function<void(surge::device_policy)>& calls) {
    using namespace surge::backend;
    hipStream_t stream = nullptr;
    hipGraph_t captured = nullptr;
    check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), "graph");
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), "graph");
    calls(surge::hip::par_nosync.on(stream));
    check(hipStreamEndCapture(stream, &captured), "graph");
    check(hipGraphInstantiate(&program_, captured, nullptr, nullptr, 0), "graph");
    check(hipGraphDestroy(captured), "graph");
    check(hipStreamDestroy(stream), "graph");
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() {
    using namespace surge::backend;
    succeeded(hipGraphExecDestroy(program_));
  }

  void replay(surge::device_policy policy) const {
    using namespace surge::backend;
    check(hipGraphLaunch(program_, policy.stream), "graph");
  }

 private:
#if SURGE_BACKEND_NVIDIA
  using hipGraphExec_t = cudaGraphExec_t;
#endif
  hipGraphExec_t program_ = nullptr;
};

#endif

}  // namespace programs
