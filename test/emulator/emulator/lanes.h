// The threads of a kernel, and how they stop and pass the CPU on.
//
// A wave runs in rounds. In a round each ready lane runs until it returns, yields, or reaches a barrier or a
// cross-lane call, and then switches straight to the next lane; the last one switches to the scheduler.
// One kernel runs at a time, under the runtime's lock, so this state is global.
#pragma once

#include <cstdint>
#include <cstring>
#include <source_location>

#include "control.h"
#include "fiber.h"
#include "shared_memory.h"

inline dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace emulator::detail {

using lane_mask = std::uint64_t;
using location = std::source_location;

// Where a lane waits.
struct place {
  location call;
  std::uintptr_t callers;  // A hash of the return addresses that led there, or 0.
};

// What the lanes of a wave bring to one cross-lane call.
struct exchange {
  lane_mask present, votes;
  std::uint64_t values[wave_size];
};

struct wave {
  lane_mask alive, ready, yielded, at_barrier;
  place meeting_place;
  exchange exchanges[2];  // Lanes read the last call's while they fill the next call's.
  exchange *filling, *filled;
  fiber* fibers[wave_size];  // Null for a lane that has not started or has returned.
  const dim3* thread_indices;
};

struct block {
  dim3 index;
  wave waves[max_block_size / wave_size];
  unsigned live_waves;
  place barrier_place;
  unsigned arrived, votes;            // At the barrier that is filling.
  unsigned last_arrived, last_votes;  // At the barrier that opened last.
  shared_memory shared;
};

// SplitMix64.
struct random_bits {
  std::uint64_t state = 0;

  std::uint64_t below(std::uint64_t limit) {
    std::uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return (x ^ (x >> 31)) % limit;
  }
};

struct kernel_state {
  void (*thread)(const void* arguments) = nullptr;
  const void* arguments = nullptr;
  bool lanes_reversed = false, preemptive = false;
  random_bits random;
  block* this_block = nullptr;
  wave* this_wave = nullptr;
  unsigned lane = 0;
  unsigned polls = 0;           // Atomic operations that changed nothing, since the last switch.
  bool slept = false;           // Whether a lane has slept in this round.
  std::size_t idle_rounds = 0;  // Rounds with a sleep since a thread returned or an atomic changed memory.
  fiber scheduler;
  fiber* idle_fibers = nullptr;
};

inline constinit kernel_state running;
inline constinit thread_local bool inside_kernel = false;

// Makes the next ready lane the running one; false at the end of the round.
EMULATOR_HOT bool select_lane() {
  wave& w = *running.this_wave;
  if (!w.ready) return false;
  running.lane = running.lanes_reversed ? 63 - __builtin_clzll(w.ready) : __builtin_ctzll(w.ready);
  running.polls = 0;
  w.ready &= ~(lane_mask{1} << running.lane);
  threadIdx = w.thread_indices[running.lane];
  return true;
}

EMULATOR_HOT void run_lanes(context::transfer_t first) noexcept;

// The fiber of the selected lane, which gets one when it starts.
EMULATOR_HOT fiber& selected_fiber() {
  fiber*& assigned = running.this_wave->fibers[running.lane];
  if (!assigned) {
    assigned = running.idle_fibers ? running.idle_fibers : make_fiber(run_lanes);
    running.idle_fibers = assigned->next_idle;
  }
  return *assigned;
}

// A fiber's life. A lane that returns hands its fiber to the next if that has not started, so a kernel
// whose threads never wait runs on one stack.
EMULATOR_HOT void run_lanes(context::transfer_t first) noexcept {
  fiber& self = selected_fiber();
  finish_switch(self, first);
  for (;;) {
    running.thread(running.arguments);
    running.idle_rounds = 0;
    running.this_wave->alive &= ~(lane_mask{1} << running.lane);
    running.this_wave->fibers[running.lane] = nullptr;
    self.next_idle = running.idle_fibers;
    running.idle_fibers = &self;
    fiber& next = select_lane() ? selected_fiber() : running.scheduler;
    if (&next != &self) switch_fiber(self, next);
  }
}

// Stops the running lane until the scheduler makes it ready again.
EMULATOR_HOT void suspend() {
  fiber& self = *running.this_wave->fibers[running.lane];
  switch_fiber(self, select_lane() ? selected_fiber() : running.scheduler);
}

// An optimiser copies and merges calls, so return addresses identify a place only in unoptimised code.
EMULATOR_HOT std::uintptr_t hash_callers() {
  std::uintptr_t hash = 0;
#ifndef __OPTIMIZE__
  struct frame {
    const frame* caller;
    std::uintptr_t return_address;
  };
  const void* top = running.this_wave->fibers[running.lane];
  const auto* f = static_cast<const frame*>(__builtin_frame_address(0));
  for (; f->caller > f && f->caller < top; f = f->caller) hash = hash * 0x100000001b3 + f->return_address;
#endif
  return hash;
}

__attribute__((noinline)) inline void require_same_place(const place& a, const place& b, const char* what) {
  const bool same_call = a.call.line() == b.call.line() && a.call.column() == b.call.column() &&
                         std::strcmp(a.call.file_name(), b.call.file_name()) == 0;
  if (same_call && a.callers == b.callers) return;
  die("divergent %s: thread %u of block %u waits at %s:%u, and others at %s:%u%s", what, threadIdx.x,
      blockIdx.x, b.call.file_name(), b.call.line(), a.call.file_name(), a.call.line(),
      same_call ? " through other callers" : "");
}

// The first lane to arrive sets the place, and the others must match it.
EMULATOR_HOT void arrive(place& expected, bool first, location call, const char* what) {
  const place here{call, hash_callers()};
  if (first) {
    expected = here;
  } else if (__builtin_memcmp(&expected.call, &call, sizeof call) != 0 || expected.callers != here.callers) {
    require_same_place(expected, here, what);
  }
}

// Waits for the wave's other lanes, and gives what all of them brought.
__attribute__((noinline)) EMULATOR_HOT const exchange& meet_wave(std::uint64_t value, location call) {
  if (!running.this_wave) die("cross-lane call outside a kernel at %s:%u", call.file_name(), call.line());
  exchange& e = *running.this_wave->filling;
  arrive(running.this_wave->meeting_place, !e.present, call, "cross-lane call");
  e.present |= lane_mask{1} << running.lane;
  e.votes |= lane_mask{value != 0} << running.lane;
  e.values[running.lane] = value;
  suspend();
  return e;
}

// Waits for the block's other threads that have not returned.
__attribute__((noinline)) EMULATOR_HOT const block& meet_block(bool vote, location call) {
  if (!running.this_wave) die("barrier outside a kernel at %s:%u", call.file_name(), call.line());
  block& b = *running.this_block;
  arrive(b.barrier_place, b.arrived++ == 0, call, "barrier");
  b.votes += vote;
  running.this_wave->at_barrier |= lane_mask{1} << running.lane;
  suspend();
  return b;
}

// Lets other waves and blocks run.
__attribute__((noinline)) EMULATOR_HOT void yield() {
  running.this_wave->yielded |= lane_mask{1} << running.lane;
  suspend();
}

inline void sleep() {
  running.slept = true;
  yield();
}

__attribute__((noinline)) inline void load_shared(shared_marker& marker) {
  if (!inside_kernel) die("__shared__ outside a kernel");
  running.this_block->shared.reach(marker);
}

}  // namespace emulator::detail

inline bool emulator::in_kernel() { return detail::inside_kernel; }
