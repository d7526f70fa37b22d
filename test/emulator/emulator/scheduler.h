// Runs one launch to its end: chooses which block and wave go next, opens barriers, and reports hangs.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "control.h"
#include "lanes.h"

namespace emulator {

inline const char* name(schedule order) {
  constexpr const char* names[] = {"forward", "reversed", "shuffled", "interleaved"};
  return names[static_cast<int>(order)];
}

namespace detail {

struct seeded_schedule {
  schedule order = schedule::forward;
  std::uint64_t seed = 1;
};

inline seeded_schedule parse_schedule(const char* text) {
  if (!text || !*text) return {};
  const char* colon = std::strchr(text, ':');
  char* end = nullptr;
  const std::uint64_t seed = colon ? std::strtoull(colon + 1, &end, 10) : 1;
  const bool seed_is_valid = !colon || (end != colon + 1 && !*end);
  for (const schedule order : all_schedules) {
    if (seed_is_valid && std::string_view(text, std::strcspn(text, ":")) == name(order)) return {order, seed};
  }
  die("EMULATOR_SCHEDULE is '%s', not forward, reversed, shuffled or interleaved with an optional :seed",
      text);
}

struct launch_shape {
  dim3 grid, block;
  std::size_t dynamic_shared_bytes;
};

inline std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

inline dim3 unflatten(std::uint64_t i, dim3 size) {
  return {static_cast<unsigned>(i % size.x), static_cast<unsigned>(i / size.x % size.y),
          static_cast<unsigned>(i / size.x / size.y)};
}

// Visits each of 0 .. count - 1 once, by a step that shares no factor with the count.
class visiting_order {
 public:
  visiting_order(std::uint64_t count, schedule order) : count_(count) {
    if (order == schedule::reversed) {
      next_ = step_ = count - 1;
    } else if (order != schedule::forward) {
      next_ = running.random.below(count);
      step_ = running.random.below(count);
      while (common_factor(step_, count) != 1) ++step_;
    }
  }

  std::uint64_t next() {
    const std::uint64_t result = next_;
    next_ = (next_ + step_) % count_;
    return result;
  }

 private:
  static std::uint64_t common_factor(std::uint64_t a, std::uint64_t b) {
    return b ? common_factor(b, a % b) : a;
  }

  std::uint64_t count_, next_ = 0, step_ = 1;
};

class scheduler {
 public:
  void run(const launch_shape& shape, seeded_schedule plan, void (*thread)(const void*),
           const void* arguments) {
    prepare(shape, plan);
    running.thread = thread;
    running.arguments = arguments;
    inside_kernel = true;
    run_blocks(shape.dynamic_shared_bytes);
    inside_kernel = false;
    running.this_wave = nullptr;
  }

 private:
  static constexpr unsigned max_resident = 4;
  static constexpr std::size_t max_idle_rounds = 100'000;

  void prepare(const launch_shape& shape, seeded_schedule plan) {
    order_ = plan.order;
    gridDim = shape.grid;
    blockDim = shape.block;
    threads_ = static_cast<unsigned>(volume(blockDim));
    waves_ = (threads_ + wave_size - 1) / wave_size;
    dim3* index = thread_indices_;
    for (unsigned z = 0; z < blockDim.z; ++z) {
      for (unsigned y = 0; y < blockDim.y; ++y) {
        for (unsigned x = 0; x < blockDim.x; ++x) *index++ = {x, y, z};
      }
    }
    running.random = {plan.seed};
    running.lanes_reversed = order_ == schedule::reversed;
    running.preemptive = order_ == schedule::shuffled || order_ == schedule::interleaved;
    running.idle_rounds = 0;
  }

  // Gives turns to randomly chosen slots; an empty slot takes the next block.
  void run_blocks(std::size_t dynamic_shared_bytes) {
    const unsigned slots = order_ == schedule::interleaved ? max_resident : 1;
    unstarted_ = volume(gridDim);
    visiting_order blocks(unstarted_, order_);
    block* loaded = nullptr;
    for (std::uint64_t unfinished = unstarted_; unfinished > 0;) {
      block& b = resident_[running.random.below(slots)];
      if (!b.live_waves && !unstarted_) continue;
      if (loaded != &b) {
        if (loaded) loaded->shared.swap_out();
        if (b.live_waves) {
          b.shared.swap_in();
        } else {
          start(b, unflatten(blocks.next(), gridDim), dynamic_shared_bytes);
        }
        loaded = &b;
      }
      take_turn(b);
      if (!b.live_waves) {
        b.shared.unload();
        loaded = nullptr;
        --unfinished;
      }
    }
  }

  void start(block& b, dim3 index, std::size_t dynamic_shared_bytes) {
    --unstarted_;
    b.index = index;
    b.live_waves = waves_;
    b.shared.start(dynamic_shared_bytes);
    for (unsigned i = 0; i < waves_; ++i) {
      wave& w = b.waves[i];
      const unsigned first = i * wave_size;
      const unsigned lanes = threads_ - first < wave_size ? threads_ - first : wave_size;
      w.alive = w.ready = ~lane_mask{0} >> (64 - lanes);
      w.filling = &w.exchanges[0];
      w.filled = &w.exchanges[1];
      w.filling->present = w.filling->votes = 0;
      w.thread_indices = thread_indices_ + first;
    }
  }

  // Runs each wave of the block as far as it goes, and opens the barrier if all have reached it.
  void take_turn(block& b) {
    running.this_block = &b;
    blockIdx = b.index;
    bool all_at_barrier = true;
    visiting_order waves(waves_, order_);
    for (unsigned i = 0; i < waves_; ++i) {
      wave& w = b.waves[waves.next()];
      if (!w.ready) continue;
      run_wave(w);
      if (!w.alive) --b.live_waves;
      if (w.ready) all_at_barrier = false;
    }
    if (!all_at_barrier) return;
    b.last_arrived = b.arrived;
    b.last_votes = b.votes;
    b.arrived = b.votes = 0;
    for (unsigned i = 0; i < waves_; ++i) {
      b.waves[i].ready = b.waves[i].at_barrier;
      b.waves[i].at_barrier = 0;
    }
  }

  void run_wave(wave& w) const {
    running.this_wave = &w;
    do {
      select_lane();
      switch_fiber(running.scheduler, selected_fiber());
      if (w.yielded) {
        w.ready = w.yielded;
        w.yielded = 0;
        if (running.slept && ++running.idle_rounds > max_idle_rounds) report_hang();
        running.slept = false;
        return;
      }
      if (!w.filling->present) return;
      finish_exchange(w);
    } while (!running.preemptive || running.random.below(8) != 0);
  }

  // rocPRIM makes cross-lane calls with part of a wave, as AMD's hardware allows. Portable code may not.
  static void finish_exchange(wave& w) {
    const location call = w.meeting_place.call;
    const unsigned first = static_cast<unsigned>(w.thread_indices - thread_indices_);
    const unsigned lanes = static_cast<unsigned>(volume(blockDim)) - first;
    const lane_mask whole_wave = ~lane_mask{0} >> (64 - (lanes < wave_size ? lanes : wave_size));
    if (w.filling->present != whole_wave && !std::strstr(call.file_name(), "rocprim/")) {
      die("divergent cross-lane call: in block %u, only lanes %#llx of wave %u reach %s:%u; the others %s",
          blockIdx.x, static_cast<unsigned long long>(w.filling->present), first / wave_size,
          call.file_name(), call.line(), w.at_barrier ? "wait at a barrier" : "have returned");
    }
    exchange* const next = w.filled;
    w.filled = w.filling;
    w.filling = next;
    next->present = next->votes = 0;
    w.ready = w.filled->present;
  }

  [[noreturn]] void report_hang() const {
    die("hang: block %u spins and nothing that is resident makes progress; %llu blocks cannot start "
        "(schedule %s)",
        blockIdx.x, static_cast<unsigned long long>(unstarted_), name(order_));
  }

  static inline dim3 thread_indices_[max_block_size];
  block resident_[max_resident] = {};
  schedule order_ = schedule::forward;
  unsigned threads_ = 0, waves_ = 0;
  std::uint64_t unstarted_ = 0;
};

}  // namespace detail
}  // namespace emulator
