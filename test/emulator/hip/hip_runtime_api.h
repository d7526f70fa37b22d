// The HIP runtime's host calls. Where HIP and CUDA differ in what they allow, the stricter rule holds.
#pragma once

#include <emulator/call.h>
#include <emulator/control_definitions.h>
#include <hip/hip_types.h>

namespace emulator::detail::api {

// Errors

inline hipError_t hipPeekAtLastError() { return caller.last_error; }

inline hipError_t hipGetLastError() { return std::exchange(caller.last_error, hipSuccess); }

inline const char* hipGetErrorName(hipError_t error) {
#define EMULATOR_NAME(name, value, text) \
  if (error == (name)) return #name;
  EMULATOR_ERRORS(EMULATOR_NAME)
#undef EMULATOR_NAME
  return "hipErrorUnknown";
}

inline const char* hipGetErrorString(hipError_t error) {
#define EMULATOR_TEXT(name, value, text) \
  if (error == (name)) return text;
  EMULATOR_ERRORS(EMULATOR_TEXT)
#undef EMULATOR_TEXT
  return "unknown error";
}

// Devices

inline hipError_t hipGetDeviceCount(int* count) {
  return call([=](runtime&) { return give(count, device_count); });
}

inline hipError_t hipGetDevice(int* device) {
  return call([=](runtime&) { return give(device, caller.device); });
}

inline hipError_t hipSetDevice(int device) {
  return call(
      [=](runtime&) { return is_device(device) ? give(&caller.device, device) : hipErrorInvalidDevice; });
}

inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  return call([=](runtime& r) {
    return is_device(device) ? give(properties, r.properties()) : hipErrorInvalidDevice;
  });
}

inline hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return call([=](runtime& r) {
    if (!is_device(device)) return hipErrorInvalidDevice;
    const hipDeviceProp_t p = r.properties();
    switch (attribute) {
      case hipDeviceAttributeL2CacheSize:
        return give(value, p.l2CacheSize);
      case hipDeviceAttributeManagedMemory:
        return give(value, p.managedMemory);
      case hipDeviceAttributeMaxGridDimX:
        return give(value, p.maxGridSize[0]);
      case hipDeviceAttributeMaxSharedMemoryPerBlock:
        return give(value, static_cast<int>(p.sharedMemPerBlock));
      case hipDeviceAttributeMaxThreadsPerBlock:
        return give(value, p.maxThreadsPerBlock);
      case hipDeviceAttributeMaxThreadsPerMultiProcessor:
        return give(value, p.maxThreadsPerMultiProcessor);
      case hipDeviceAttributeMultiprocessorCount:
        return give(value, p.multiProcessorCount);
      case hipDeviceAttributeWarpSize:
        return give(value, p.warpSize);
    }
    return hipErrorInvalidValue;
  });
}

inline hipError_t hipDeviceSynchronize() {
  return final_call([](runtime& r) {
    for (capture* c : r.captures) {
      if (c->origin->device == caller.device) return runtime::spoil(*c, hipErrorStreamCaptureUnsupported);
    }
    r.finish_device(caller.device);
    return hipSuccess;
  });
}

// Takes the current device's memory, events and streams.
inline hipError_t hipDeviceReset() {
  return final_call([](runtime& r) {
    const int device = caller.device;
    r.finish_device(device);
    while (const allocation* a = r.memory.any_on(device)) r.free(a->data, a->kind == memory_kind::pinned);
    std::erase_if(r.events, [&](hipEvent_t e) { return e->device == device && destroy(e) == hipSuccess; });
    for (stream*& s : r.handles) s = s && s->device == device ? nullptr : s;
    return hipSuccess;
  });
}

// Memory

inline hipError_t hipMalloc(void** p, std::size_t bytes) {
  return call([=](runtime& r) { return r.allocate(p, bytes, memory_kind::device); });
}

inline hipError_t hipMallocManaged(void** p, std::size_t bytes, unsigned /*flags*/ = hipMemAttachGlobal) {
  return call([=](runtime& r) { return r.allocate(p, bytes, memory_kind::managed); });
}

inline hipError_t hipHostMalloc(void** p, std::size_t bytes, unsigned flags = hipHostMallocDefault) {
  return call([=](runtime& r) {
    if ((flags & hipHostMallocCoherent) && (flags & hipHostMallocNonCoherent)) return hipErrorInvalidValue;
    return r.allocate(p, bytes, memory_kind::pinned);
  });
}

template <class T>
hipError_t hipMalloc(T** p, std::size_t bytes) {
  return hipMalloc(reinterpret_cast<void**>(p), bytes);
}

template <class T>
hipError_t hipMallocManaged(T** p, std::size_t bytes, unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged(reinterpret_cast<void**>(p), bytes, flags);
}

template <class T>
hipError_t hipHostMalloc(T** p, std::size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc(reinterpret_cast<void**>(p), bytes, flags);
}

inline hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
  return call([=](runtime& r) {
    const allocation* a = r.memory.find(on_host);
    return a && a->kind == memory_kind::pinned ? give(on_device, on_host) : hipErrorInvalidValue;
  });
}

// A look-up, which fails only for an address that the runtime does not know. Like HIP, it writes 32 bits.
inline hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute /*attribute*/, void* p) {
  const locked_runtime r;
  const allocation* a = r->memory.find(p);
  if (a) std::memcpy(value, &a->id, sizeof a->id);
  return remember(a ? hipSuccess : hipErrorInvalidValue);
}

inline hipError_t hipFree(void* p) {
  return final_call([=](runtime& r) { return r.free(p, false); });
}

inline hipError_t hipHostFree(void* p) {
  return final_call([=](runtime& r) { return r.free(p, true); });
}

inline hipError_t hipMemGetInfo(std::size_t* available, std::size_t* total) {
  return call([=](runtime& r) {
    const hipError_t error = give(available, r.memory.available(caller.device));
    return error ? error : give(total, r.memory.capacity);
  });
}

inline hipError_t hipMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                                   std::size_t width, std::size_t height, hipMemcpyKind kind,
                                   hipStream_t handle = nullptr) {
  return call([=](runtime& r) {
    return r.copy(to, to_pitch, from, from_pitch, width, height, kind, r.find(handle));
  });
}

inline hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                                 hipStream_t handle = nullptr) {
  return hipMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, handle);
}

// Waits, unless both sides are device memory.
inline hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                                      hipStream_t handle) {
  return call([=](runtime& r) {
    stream* s = r.find(handle);
    if (const hipError_t error = r.copy(to, bytes, from, bytes, bytes, 1, kind, s)) return error;
    if (bytes == 0 || (r.is_device_memory(to) && r.is_device_memory(from))) return hipSuccess;
    return s->capturing ? runtime::spoil(*s->capturing, hipErrorStreamCaptureUnsupported)
                        : r.reach(s->end(), urgency::wait);
  });
}

inline hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return hipMemcpyWithStream(to, from, bytes, kind, nullptr);
}

inline hipError_t hipMemsetAsync(void* to, int value, std::size_t bytes, hipStream_t handle = nullptr) {
  return call([=](runtime& r) {
    if (bytes == 0) return hipSuccess;
    if (!r.is_valid_range(to, bytes, true)) return hipErrorInvalidValue;
    return r.enqueue(r.find(handle), work::from([=] { std::memset(to, value, bytes); }), r.counted.memsets);
  });
}

// Waits only for memory that the host can read.
inline hipError_t hipMemset(void* to, int value, std::size_t bytes) {
  const locked_runtime r;
  const hipError_t error = hipMemsetAsync(to, value, bytes);
  if (error || bytes == 0 || r->is_device_memory(to)) return error;
  return r->reach(r->null_streams[caller.device].end(), urgency::wait);
}

// Streams

inline hipError_t hipStreamCreateWithFlags(hipStream_t* handle, unsigned flags) {
  return call([=](runtime& r) {
    if (!handle || flags > hipStreamNonBlocking) return hipErrorInvalidValue;
    std::size_t i = 0;
    while (i < r.handles.size() && r.handles[i]) ++i;
    if (i == r.handles.size()) r.handles.push_back(nullptr);
    r.handles[i] = r.make_stream(flags != hipStreamNonBlocking);
    return give(handle, reinterpret_cast<hipStream_t>(runtime::first_handle + i));
  });
}

inline hipError_t hipStreamCreate(hipStream_t* handle) {
  return hipStreamCreateWithFlags(handle, hipStreamDefault);
}

// Does not wait: the stream's work stays queued.
inline hipError_t hipStreamDestroy(hipStream_t handle) {
  return final_call([=](runtime& r) {
    stream** slot = r.slot_of(handle);
    if (!slot) return hipErrorInvalidHandle;
    if (capture* c = (*slot)->capturing; c && c->origin == *slot) r.end_capture(c);
    *slot = nullptr;
    return hipSuccess;
  });
}

inline hipError_t hipStreamSynchronize(hipStream_t handle) {
  return final_call([=](runtime& r) { return r.finish(r.find(handle), urgency::wait); });
}

inline hipError_t hipStreamQuery(hipStream_t handle) {
  return call([=](runtime& r) { return r.finish(r.find(handle), urgency::query); });
}

inline hipError_t hipStreamWaitEvent(hipStream_t handle, hipEvent_t event, unsigned /*flags*/ = 0) {
  return call([=](runtime& r) {
    stream* s = r.find(handle);
    if (!s || !r.exists(event)) return hipErrorInvalidHandle;
    if (event->capture) return r.join_capture(*s, event);
    if (!s->capturing) return r.enqueue(s, {{}, {event->recorded}});
    return event->recorded.queue ? runtime::spoil(*s->capturing, hipErrorStreamCaptureIsolation) : hipSuccess;
  });
}

// Events

inline hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return call([=](runtime& r) {
    if (!event) return hipErrorInvalidValue;
    r.events.push_back(new ihipEvent_t{caller.device, !(flags & hipEventDisableTiming)});
    return give(event, r.events.back());
  });
}

inline hipError_t hipEventCreate(hipEvent_t* event) {
  return hipEventCreateWithFlags(event, hipEventDefault);
}

inline hipError_t hipEventDestroy(hipEvent_t event) {
  return final_call([=](runtime& r) {
    if (std::erase(r.events, event) == 0) return hipErrorInvalidHandle;
    delete event;
    return hipSuccess;
  });
}

inline hipError_t hipEventRecord(hipEvent_t event, hipStream_t handle = nullptr) {
  return call([=](runtime& r) {
    stream* s = r.find(handle);
    if (!s || !r.exists(event) || event->device != s->device) return hipErrorInvalidHandle;
    if (s->capturing) {
      event->capture = s->capturing->id;
      event->captured = s->captured;
      return s->capturing->invalidated ? hipErrorStreamCaptureInvalidated : hipSuccess;
    }
    if (const hipError_t error = r.enqueue(s, {})) return error;
    event->capture = 0;
    event->recorded = s->end();
    event->time = r.clock;
    return hipSuccess;
  });
}

inline hipError_t hipEventSynchronize(hipEvent_t event) {
  return final_call([=](runtime& r) { return r.finish(event, urgency::wait); });
}

inline hipError_t hipEventQuery(hipEvent_t event) {
  return call([=](runtime& r) { return r.finish(event, urgency::query); });
}

// Each operation queued between the two records counts as a microsecond.
inline hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return call([=](runtime& r) {
    for (hipEvent_t event : {start, stop}) {
      if (!r.exists(event) || !event->timed || !event->recorded.queue) return hipErrorInvalidHandle;
      if (event->recorded.queue->finished < event->recorded.count) return hipErrorNotReady;
    }
    return give(milliseconds,
                static_cast<float>(static_cast<std::ptrdiff_t>(stop->time - start->time)) / 1000);
  });
}

// Capture and graphs

inline hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  if (!mode) return remember(hipErrorInvalidValue);
  std::swap(*mode, caller.capture_mode);
  return hipSuccess;
}

inline hipError_t hipStreamIsCapturing(hipStream_t handle, hipStreamCaptureStatus* status) {
  return call([=](runtime& r) {
    const stream* s = r.find(handle);
    if (!s) return hipErrorInvalidHandle;
    if (r.implicit_capture(*s)) return hipErrorStreamCaptureImplicit;
    if (!s->capturing) return give(status, hipStreamCaptureStatusNone);
    return give(status,
                s->capturing->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive);
  });
}

inline hipError_t hipStreamBeginCapture(hipStream_t handle, hipStreamCaptureMode mode) {
  return call([=](runtime& r) {
    stream* s = r.find(handle);
    if (!s) return hipErrorInvalidHandle;
    if (r.is_null(*s)) return hipErrorStreamCaptureUnsupported;
    if (s->capturing) return hipErrorIllegalState;
    s->capturing = new capture{++r.captures_begun, s, &caller, mode};
    r.captures.push_back(s->capturing);
    return hipSuccess;
  });
}

inline hipError_t hipStreamEndCapture(hipStream_t handle, hipGraph_t* graph) {
  return call([=](runtime& r) {
    if (const hipError_t error = give<hipGraph_t>(graph, nullptr)) return error;
    stream* s = r.find(handle);
    if (!s) return hipErrorInvalidHandle;
    capture* c = s->capturing;
    if (!c) return hipErrorIllegalState;
    if (c->origin != s) return runtime::spoil(*c, hipErrorStreamCaptureUnmatched);
    if (c->thread != &caller && c->mode != hipStreamCaptureModeRelaxed)
      return hipErrorStreamCaptureWrongThread;
    hipError_t error = s->captured.size() == c->nodes.size() ? hipSuccess : hipErrorStreamCaptureUnjoined;
    if (c->invalidated) error = hipErrorStreamCaptureInvalidated;
    if (!error) *graph = new ihipGraph{c->nodes};
    r.end_capture(c);
    return error;
  });
}

inline hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                      hipGraphNode_t* /*bad_node*/, char* /*log*/,
                                      std::size_t /*log_bytes*/) {
  return call([=](runtime&) {
    return executable && graph ? give(executable, new hipGraphExec{graph->nodes}) : hipErrorInvalidValue;
  });
}

inline hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                               unsigned long long /*flags*/) {
  return hipGraphInstantiate(executable, graph, nullptr, nullptr, 0);
}

inline hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t handle) {
  return call([=](runtime& r) {
    if (!executable) return hipErrorInvalidValue;
    const work replay = work::from([nodes = executable->nodes] {
      for (const work& node : nodes) node();
    });
    return r.enqueue(r.find(handle), {replay, {}});
  });
}

inline hipError_t hipGraphDestroy(hipGraph_t graph) {
  return final_call([=](runtime&) { return destroy(graph); });
}

inline hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return final_call([=](runtime&) { return destroy(executable); });
}

}  // namespace emulator::detail::api

using namespace emulator::detail::api;
