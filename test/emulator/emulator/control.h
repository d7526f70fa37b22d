// What a test can ask of the emulator. hip/hip_runtime.h includes this header and defines its functions.
#pragma once

#include <hip/hip_types.h>

#include <cstddef>
#include <cstdint>

namespace emulator {

/// Every byte of fresh device, pinned and shared memory: NaN as a float, -1 as an integer.
inline constexpr unsigned char poison = 0xff;

/// Whether the caller is a thread of a kernel.
inline bool in_kernel();

/// The order in which a kernel's blocks and waves run.
enum class schedule {
  forward,     ///< One block resident; blocks, waves and lanes in index order.
  reversed,    ///< One block resident; blocks, waves and lanes from last to first.
  shuffled,    ///< One block resident; blocks and waves in a seeded order, with waves preempted.
  interleaved  ///< As shuffled, with four blocks resident that preempt each other.
};
inline constexpr schedule all_schedules[] = {schedule::forward, schedule::reversed, schedule::shuffled,
                                             schedule::interleaved};

/// Sets the schedule of later launches. It starts as EMULATOR_SCHEDULE, `name` or `name:seed`, or as forward.
inline void set_schedule(schedule order, std::uint64_t seed = 1);
inline schedule current_schedule();
inline const char* name(schedule order);

/// What the program has asked of the runtime since reset_counters(). Work counts when it is queued.
struct counters {
  std::size_t calls = 0;            ///< Runtime calls that fail_call() can fail, launches included.
  std::size_t launches = 0;         ///< Kernel launches.
  std::size_t largest_grid = 0;     ///< Blocks in the largest launch.
  std::size_t last_block_size = 0;  ///< Threads a block in the last launch.
  std::size_t allocations = 0;      ///< Of device, managed and pinned memory.
  std::size_t frees = 0;            ///< Likewise.
  std::size_t live_bytes = 0;       ///< Device and managed memory now allocated; a reset keeps it.
  std::size_t peak_bytes = 0;       ///< The most that live_bytes has been.
  std::size_t live_events = 0;      ///< Events that now exist.
  std::size_t memsets = 0;
  std::size_t copies = 0;
  std::size_t waits = 0;         ///< Calls that block the host: synchronizations, hipMemcpy and frees.
  std::size_t device_waits = 0;  ///< Those of them that wait for every stream.
};
inline counters counts();
inline void reset_counters();

/// Makes the n-th runtime call from now return `error`, once; 1 is the next call, and 0 cancels.
/// A wait, free or destroy that fails in this way still takes effect. Any other call does nothing.
inline void fail_call(std::size_t n, hipError_t error = hipErrorUnknown);

/// Whether the call chosen by fail_call() is still to come.
inline bool failure_pending();

/// Sets the memory of each device, which starts as 4 GiB.
inline void set_capacity(std::size_t bytes);

/// Makes a stream busy, as a long kernel would: queries of it, and of all that is ordered after this point,
/// give hipErrorNotReady until release(stream) or until the host waits for such work.
inline void hold(hipStream_t stream);
inline void release(hipStream_t stream);

/// Whether a stream has queued work that has not run. Unlike hipStreamQuery, this runs nothing.
inline bool has_pending_work(hipStream_t stream);

}  // namespace emulator
