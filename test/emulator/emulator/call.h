// What every runtime call does: take the lock, count itself, fail if asked to, and remember its error.
#pragma once

#include "runtime.h"

namespace emulator::detail {

// Never destroyed, so that the destructors of statics can make runtime calls.
inline runtime& the_runtime() {
  static runtime& instance = *new runtime;
  return instance;
}

// ThreadSanitizer sees nothing that happens inside the runtime. It could not follow the fibers, and the
// runtime's one lock would order the program's threads, hiding their races.
#ifdef __SANITIZE_THREAD__
extern "C" void AnnotateIgnoreSyncBegin(const char*, int), AnnotateIgnoreSyncEnd(const char*, int),
    AnnotateIgnoreWritesBegin(const char*, int), AnnotateIgnoreWritesEnd(const char*, int);
#define EMULATOR_UNSEEN(edge) (AnnotateIgnoreSync##edge(__FILE__, 0), AnnotateIgnoreWrites##edge(__FILE__, 0))
#else
#define EMULATOR_UNSEEN(edge) void()
#endif

// The runtime, for one thread at a time.
class locked_runtime {
 public:
  locked_runtime() {
    if (inside_kernel) die("a kernel made a runtime call");
    EMULATOR_UNSEEN(Begin);
    the_runtime().mutex.lock();
  }
  locked_runtime(const locked_runtime&) = delete;
  locked_runtime& operator=(const locked_runtime&) = delete;
  ~locked_runtime() {
    the_runtime().mutex.unlock();
    EMULATOR_UNSEEN(End);
  }

  runtime* operator->() const { return &the_runtime(); }

  // Counts a call, and gives the error that fail_call() chose for it, if any.
  static hipError_t count_call() {
    runtime& r = the_runtime();
    ++r.counted.calls;
    return r.calls_to_failure && --r.calls_to_failure == 0 ? r.failure : hipSuccess;
  }
};

inline hipError_t remember(hipError_t error) {
  if (error != hipSuccess && error != hipErrorNotReady) caller.last_error = error;
  return error;
}

// A runtime call that an injected failure prevents.
template <class Body>
hipError_t call(Body body) {
  const locked_runtime lock;
  const hipError_t injected = locked_runtime::count_call();
  return remember(injected ? injected : body(the_runtime()));
}

// A runtime call that takes effect despite an injected failure, since its caller could do nothing about work
// left running or memory left allocated.
template <class Body>
hipError_t final_call(Body body) {
  const locked_runtime lock;
  const hipError_t injected = locked_runtime::count_call();
  const hipError_t error = body(the_runtime());
  return remember(injected ? injected : error);
}

// Stores the result of a call.
template <class T>
hipError_t give(T* result, const T& value) {
  if (!result) return hipErrorInvalidValue;
  *result = value;
  return hipSuccess;
}

template <class T>
hipError_t destroy(T* object) {
  if (!object) return hipErrorInvalidValue;
  delete object;
  return hipSuccess;
}

inline bool is_device(int device) { return device >= 0 && device < device_count; }

}  // namespace emulator::detail
