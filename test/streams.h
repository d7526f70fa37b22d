// Streams and graphs that clean up after themselves.
#pragma once

#include <surge/execution_policy.h>

#if !SURGE_BACKEND_CPU

namespace support {

using namespace surge::backend;

#if SURGE_BACKEND_NVIDIA
inline const hipStream_t hipStreamPerThread = cudaStreamPerThread;
#endif

class stream {
 public:
  stream() { check(hipStreamCreateWithFlags(&handle_, hipStreamNonBlocking), "test"); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { succeeded(hipStreamDestroy(handle_)); }

  hipStream_t handle() const { return handle_; }
  surge::device_policy par() const { return surge::hip::par.on(handle_); }
  surge::device_policy nosync() const { return surge::hip::par_nosync.on(handle_); }
  void wait() const { wait_for(handle_, "test"); }

 private:
  hipStream_t handle_ = nullptr;
};

class graph {
 public:
  // Captures what work() puts on the stream.
  graph(const stream& recorder, auto work) {
    check(hipStreamBeginCapture(recorder.handle(), hipStreamCaptureModeGlobal), "test");
    work();
    check(hipStreamEndCapture(recorder.handle(), &nodes_), "test");
    check(hipGraphInstantiate(&program_, nodes_, nullptr, nullptr, 0), "test");
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() {
    succeeded(hipGraphExecDestroy(program_));
    succeeded(hipGraphDestroy(nodes_));
  }

  // On a new stream, which it waits for.
  void replay() const {
    const stream player;
    check(hipGraphLaunch(program_, player.handle()), "test");
    player.wait();
  }

 private:
  hipGraph_t nodes_ = nullptr;
  hipGraphExec_t program_ = nullptr;
};

}  // namespace support

#endif
