// The state behind the HIP calls, and the rules of ordering and capture that they share.
#pragma once

#include <mutex>
#include <vector>

#include "control.h"
#include "memory.h"
#include "scheduler.h"
#include "streams.h"

struct ihipEvent_t {
  int device;
  bool timed;
  emulator::detail::position recorded = {};
  std::size_t time = 0;     // The runtime's clock when it was recorded.
  std::size_t capture = 0;  // The id of the capture that it was last recorded in, or 0.
  std::vector<std::size_t> captured = {};
};

struct ihipGraph {
  std::vector<emulator::detail::work> nodes;
};

struct hipGraphExec {
  std::vector<emulator::detail::work> nodes;
};

namespace emulator::detail {

struct host_thread {
  int device = 0;
  hipError_t last_error = hipSuccess;
  hipStreamCaptureMode capture_mode = hipStreamCaptureModeGlobal;
  stream* streams[device_count] = {};  // Behind hipStreamPerThread.
};

inline constinit thread_local host_thread caller;

struct runtime {
  std::recursive_mutex mutex;
  scheduler kernels;
  heap memory;
  counters counted;
  seeded_schedule plan = parse_schedule(std::getenv("EMULATOR_SCHEDULE"));
  std::size_t calls_to_failure = 0;
  hipError_t failure = hipSuccess;
  stream null_streams[device_count] = {{.device = 0}, {.device = 1}};
  std::vector<stream*> streams = {&null_streams[0], &null_streams[1]};
  std::vector<stream*> handles;  // A destroyed stream leaves a null, and the next stream takes its handle.
  std::vector<hipEvent_t> events;
  std::vector<capture*> captures;
  std::size_t captures_begun = 0;
  std::size_t clock = 0;  // Operations queued.

  static constexpr std::uintptr_t first_handle = 0x1000;

  hipDeviceProp_t properties() const {
    hipDeviceProp_t p = {.name = "surge emulator",
                         .gcnArchName = "",
                         .gcnArch = wave_size == 64 ? 910 : 1030,
                         .asicRevision = 0,
                         .totalGlobalMem = memory.capacity,
                         .sharedMemPerBlock = max_shared_bytes,
                         .l2CacheSize = 4 << 20,
                         .managedMemory = 1,
                         .maxGridSize = {INT32_MAX, INT32_MAX, INT32_MAX},
                         .maxThreadsPerBlock = max_block_size,
                         .maxThreadsPerMultiProcessor = 2048,
                         .multiProcessorCount = multiprocessor_count,
                         .warpSize = wave_size};
    std::snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s", wave_size == 64 ? "gfx90a" : "gfx1030");
    return p;
  }

  stream* make_stream(bool blocking) {
    streams.push_back(new stream{.device = caller.device, .blocking = blocking});
    return streams.back();
  }

  // Where the stream of a created handle is kept, or null.
  stream** slot_of(hipStream_t handle) {
    const std::uintptr_t i = reinterpret_cast<std::uintptr_t>(handle) - first_handle;
    return i < handles.size() && handles[i] ? &handles[i] : nullptr;
  }

  stream* find(hipStream_t handle) {
    if (!handle) return &null_streams[caller.device];
    if (handle == hipStreamPerThread) {
      stream*& own = caller.streams[caller.device];
      return own ? own : own = make_stream(true);
    }
    stream** slot = slot_of(handle);
    return slot ? *slot : nullptr;
  }

  bool exists(hipEvent_t event) const {
    for (hipEvent_t e : events) {
      if (e == event) return true;
    }
    return false;
  }

  capture* capture_of(hipEvent_t event) const {
    for (capture* c : captures) {
      if (c->id == event->capture) return c;
    }
    return nullptr;
  }

  bool is_null(const stream& s) const { return &s == &null_streams[s.device]; }

  static hipError_t spoil(capture& c, hipError_t error) {
    c.invalidated = true;
    return error;
  }

  // The capture that use of `s` would depend on, if that is the null stream.
  capture* implicit_capture(const stream& s) const {
    if (captures.empty() || !is_null(s)) return nullptr;
    for (const stream* other : streams) {
      if (other->capturing && other->blocking && other->device == s.device) return other->capturing;
    }
    return nullptr;
  }

  // Makes `s` part of the capture that `event` was recorded in, after the nodes that precede the event.
  hipError_t join_capture(stream& s, hipEvent_t event) const {
    capture* c = capture_of(event);
    if (!c) return hipErrorInvalidValue;
    if (is_null(s)) return spoil(*c, hipErrorStreamCaptureImplicit);
    if (s.capturing && s.capturing != c) return spoil(*c, hipErrorStreamCaptureMerge);
    s.capturing = c;
    for (const std::size_t node : event->captured) {
      std::erase(s.captured, node);
      s.captured.push_back(node);
    }
    return hipSuccess;
  }

  void end_capture(capture* c) {
    for (stream* s : streams) {
      if (s->capturing != c) continue;
      s->capturing = nullptr;
      s->captured.clear();
    }
    std::erase(captures, c);
    delete c;
  }

  // Allocations, frees, queries and waits cannot be captured. The capture modes say who may still make them.
  hipError_t check_unsafe_call() const {
    if (caller.capture_mode == hipStreamCaptureModeRelaxed) return hipSuccess;
    for (capture* c : captures) {
      const bool forbidden = c->thread == &caller ? c->mode != hipStreamCaptureModeRelaxed
                                                  : c->mode == hipStreamCaptureModeGlobal &&
                                                        caller.capture_mode == hipStreamCaptureModeGlobal;
      if (forbidden) return spoil(*c, hipErrorStreamCaptureUnsupported);
    }
    return hipSuccess;
  }

  hipError_t enqueue(stream* s, operation op) {
    if (!s) return hipErrorInvalidHandle;
    if (capture* c = s->capturing) {
      if (c->invalidated) return hipErrorStreamCaptureInvalidated;
      s->captured.push_back(c->nodes.size());
      c->nodes.push_back(op.action);
      return hipSuccess;
    }
    if (capture* c = implicit_capture(*s)) return spoil(*c, hipErrorStreamCaptureImplicit);

    // The null stream follows the device's blocking streams, and they follow it.
    if (is_null(*s)) {
      for (stream* other : streams) {
        if (other != s && other->blocking && other->device == s->device && !other->idle()) {
          op.after.push_back(other->end());
        }
      }
    } else if (s->blocking) {
      op.after.push_back(null_streams[s->device].end());
    }
    s->operations.push_back(std::move(op));
    ++s->queued;
    ++clock;
    return hipSuccess;
  }

  hipError_t enqueue(stream* s, const work& action, std::size_t& counter) {
    const hipError_t error = enqueue(s, {action, {}});
    if (!error) ++counter;
    return error;
  }

  hipError_t reach(position goal, urgency how) {
    if (how == urgency::wait) ++counted.waits;
    return advance(goal, how) ? hipSuccess : hipErrorNotReady;
  }

  hipError_t finish(stream* s, urgency how) {
    if (!s) return hipErrorInvalidHandle;
    if (s->capturing) return spoil(*s->capturing, hipErrorStreamCaptureUnsupported);
    if (const hipError_t error = is_null(*s) ? enqueue(s, {}) : hipSuccess) return error;
    if (const hipError_t error = check_unsafe_call()) return error;
    return reach(s->end(), how);
  }

  hipError_t finish(hipEvent_t event, urgency how) {
    if (!exists(event)) return hipErrorInvalidHandle;
    if (capture* c = capture_of(event)) return spoil(*c, hipErrorCapturedEvent);
    if (event->capture) return hipErrorInvalidValue;
    if (const hipError_t error = check_unsafe_call()) return error;
    return reach(event->recorded, how);
  }

  static constexpr int every_device = -1;

  void finish_device(int device) {
    ++counted.waits;
    ++counted.device_waits;
    for (stream* s : streams) {
      if (device == every_device || s->device == device) advance(s->end(), urgency::wait);
    }
  }

  hipError_t allocate(void** result, std::size_t bytes, memory_kind kind) {
    if (!result) return hipErrorInvalidValue;
    *result = nullptr;
    if (const hipError_t error = check_unsafe_call()) return error;
    if (bytes == 0) return hipSuccess;
    *result = memory.allocate(bytes, kind, caller.device);
    if (!*result) return hipErrorOutOfMemory;
    ++counted.allocations;
    if (kind != memory_kind::pinned) counted.live_bytes += bytes;
    if (counted.live_bytes > counted.peak_bytes) counted.peak_bytes = counted.live_bytes;
    return hipSuccess;
  }

  hipError_t free(void* p, bool pinned) {
    if (!p) return hipSuccess;
    if (const hipError_t error = check_unsafe_call()) return error;
    const allocation* a = memory.find(p);
    if (!a || a->data != p || (a->kind == memory_kind::pinned) != pinned) return hipErrorInvalidValue;
    finish_device(pinned ? every_device : a->device);
    ++counted.frees;
    if (!pinned) counted.live_bytes -= a->bytes;
    memory.free(*a);
    return hipSuccess;
  }

  // Whether a range fits its allocation; one said to be on the device must have an allocation.
  bool is_valid_range(const void* p, std::size_t bytes, bool on_device) const {
    const allocation* a = memory.find(p);
    return a ? a->holds(p, bytes) : p && !on_device;
  }

  bool is_device_memory(const void* p) const {
    const allocation* a = memory.find(p);
    return a && a->kind == memory_kind::device;
  }

  hipError_t copy(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t width,
                  std::size_t height, hipMemcpyKind kind, stream* s) {
    if (kind > hipMemcpyDefault) return hipErrorInvalidMemcpyDirection;
    if (width > to_pitch || width > from_pitch) return hipErrorInvalidPitchValue;
    if (!s) return hipErrorInvalidHandle;
    if (width == 0 || height == 0) return hipSuccess;
    const std::size_t from_bytes = (height - 1) * from_pitch + width;
    const bool to_device = kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice;
    const bool from_device = kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice;
    if (!is_valid_range(to, (height - 1) * to_pitch + width, to_device) ||
        !is_valid_range(from, from_bytes, from_device)) {
      return hipErrorInvalidValue;
    }

    // A source in ordinary host memory is read before the call returns, but by a graph at each replay.
    const auto* source = static_cast<const unsigned char*>(from);
    std::vector<unsigned char> staged;
    if (!memory.find(from) && !s->capturing) staged.assign(source, source + from_bytes);
    const work copy_rows = work::from([=, staged = std::move(staged)] {
      const unsigned char* rows = staged.empty() ? source : staged.data();
      for (std::size_t row = 0; row < height; ++row) {
        std::memmove(static_cast<unsigned char*>(to) + row * to_pitch, rows + row * from_pitch, width);
      }
    });
    return enqueue(s, copy_rows, counted.copies);
  }
};

}  // namespace emulator::detail
