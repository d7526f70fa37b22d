// The functions that control.h declares.
#pragma once

#include "call.h"
#include "control.h"

namespace emulator::detail {

inline stream& existing_stream(hipStream_t handle) {
  stream* s = the_runtime().find(handle);
  if (!s) die("%p is not a stream", static_cast<void*>(handle));
  return *s;
}

}  // namespace emulator::detail

namespace emulator {

inline void set_schedule(schedule order, std::uint64_t seed) {
  detail::locked_runtime()->plan = {order, seed};
}

inline schedule current_schedule() { return detail::locked_runtime()->plan.order; }

inline counters counts() {
  const detail::locked_runtime r;
  r->counted.live_events = r->events.size();
  return r->counted;
}

inline void reset_counters() {
  const detail::locked_runtime r;
  r->counted = {.live_bytes = r->counted.live_bytes, .peak_bytes = r->counted.live_bytes};
}

inline void fail_call(std::size_t n, hipError_t error) {
  const detail::locked_runtime r;
  r->calls_to_failure = n;
  r->failure = error;
}

inline bool failure_pending() { return detail::locked_runtime()->calls_to_failure != 0; }

inline void set_capacity(std::size_t bytes) { detail::locked_runtime()->memory.capacity = bytes; }

inline void hold(hipStream_t stream) {
  const detail::locked_runtime r;
  detail::stream& s = detail::existing_stream(stream);
  if (s.capturing || r->enqueue(&s, {{}, {}, true})) detail::die("cannot hold a stream during a capture");
}

inline void release(hipStream_t stream) {
  const detail::locked_runtime lock;
  for (detail::operation& op : detail::existing_stream(stream).operations) op.held = false;
}

inline bool has_pending_work(hipStream_t stream) {
  const detail::locked_runtime lock;
  return !detail::existing_stream(stream).idle();
}

}  // namespace emulator
