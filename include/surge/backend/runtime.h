// The runtime under surge: errors, streams and facts about the device. Inside surge::backend, HIP's names
// work on both GPU backends.
#pragma once

#include <new>
#include <string>
#include <system_error>

#include <surge/backend/config.h>
#include <surge/backend/message.h>

#if SURGE_BACKEND_AMD
#include <hip/hip_runtime_api.h>
#elif SURGE_BACKEND_NVIDIA
#include <surge/backend/runtime_nvidia.h>
#endif

SURGE_NAMESPACE_BEGIN

// A failure of the GPU runtime. code().value() is the runtime's error number.
class system_error : public std::system_error {
 public:
  using std::system_error::system_error;
};

namespace backend {

#if SURGE_BACKEND_CPU

// The CPU runs every call at once, so a stream only has to be accepted.
using stream_t = void*;

inline void wait_for(stream_t /*stream*/, const char* /*what*/) {}
inline void wait_for_device() {}
inline int device_count() { return 1; }
inline int processor_count() { return 1; }
inline std::string device_name() { return "CPU"; }

#else

using stream_t = hipStream_t;

inline const std::error_category& runtime_category() {
  struct category final : std::error_category {
    const char* name() const noexcept override { return SURGE_BACKEND_AMD ? "hip" : "cuda"; }
    std::string message(int code) const override { return hipGetErrorString(static_cast<hipError_t>(code)); }
  };
  static const auto* const instance = new category;  // never destroyed: static destructors may still throw
  return *instance;
}

// Whether a runtime call worked. A failure is taken off the runtime's record, so that the next call starts
// clean.
inline bool succeeded(hipError_t status) noexcept {
  if (status != hipSuccess && hipPeekAtLastError() == status) static_cast<void>(hipGetLastError());
  return status == hipSuccess;
}

// HIP's launches, and rocPRIM's, report only through that record, which from ROCm 7 keeps an error until it
// is read. One of the program's own must neither hide theirs nor pass for it.
inline void forget_last_error() noexcept { static_cast<void>(hipGetLastError()); }

[[noreturn, gnu::cold]] inline void fail(hipError_t status, const char* what, const char* detail = "") {
  if (status == hipErrorOutOfMemory) throw std::bad_alloc();
  throw system_error(static_cast<int>(status), runtime_category(), text_of("surge::", what, detail));
}

inline void check(hipError_t status, const char* what) {
  if (!succeeded(status)) fail(status, what);
}

inline void wait_for_device() { check(hipDeviceSynchronize(), "synchronize"); }

inline bool is_capturing(stream_t stream, const char* what) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  check(hipStreamIsCapturing(stream, &status), what);
  return status != hipStreamCaptureStatusNone;
}

// While it lives, this thread may allocate, query and wait although a graph is being captured.
class outside_capture {
 public:
  outside_capture() : entered_(succeeded(hipThreadExchangeStreamCaptureMode(&mode_))) {}
  outside_capture(const outside_capture&) = delete;
  outside_capture& operator=(const outside_capture&) = delete;
  ~outside_capture() {
    if (entered_) succeeded(hipThreadExchangeStreamCaptureMode(&mode_));
  }

 private:
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
  bool entered_;
};

inline void wait_for(stream_t stream, const char* what) {
  const outside_capture allowed;  // another thread's
  check(hipStreamSynchronize(stream), what);
}

inline int current_device() {
  int device = 0;
  check(hipGetDevice(&device), "current_device");
  return device;
}

inline int device_count() {
  int count = 0;
  return succeeded(hipGetDeviceCount(&count)) ? count : 0;
}

inline std::string device_name() {
  hipDeviceProp_t properties{};
  check(hipGetDeviceProperties(&properties, current_device()), "device_name");
  return properties.name;
}

// Multiprocessors (compute units) of the current device.
inline int processor_count() {
  thread_local int known_device = -1;
  thread_local int count = 0;
  if (const int device = current_device(); device != known_device) {
    check(hipDeviceGetAttribute(&count, hipDeviceAttributeMultiprocessorCount, device), "processor_count");
    known_device = device;
  }
  return count;
}

#endif

}  // namespace backend
SURGE_NAMESPACE_END
