// Checks a launch against AMD's limits, and queues it.
#pragma once

#include <cstdint>
#include <type_traits>

#include "call.h"

namespace emulator::detail {

inline bool is_valid_extent(unsigned blocks, unsigned threads) {
  const std::uint64_t total = std::uint64_t{blocks} * threads;
  return total != 0 && threads <= max_block_size && total < std::uint64_t{1} << 32;
}

inline void enqueue_kernel(const launch_shape& shape, hipStream_t handle, void (*thread)(const void*),
                           const void* arguments, void (*destroy)(const void*)) {
  struct kernel {
    kernel(const launch_shape& s, void (*t)(const void*), const void* a, void (*d)(const void*))
        : shape(s), thread(t), arguments(a), destroy(d) {}
    kernel(kernel&& other) noexcept : kernel(other.shape, other.thread, other.arguments, other.destroy) {
      other.arguments = nullptr;
    }
    ~kernel() { destroy(arguments); }

    void operator()() const {
      the_runtime().kernels.run(shape, plan, thread, arguments);
      the_runtime().memory.check_guards();
    }

    launch_shape shape;
    void (*thread)(const void*);
    const void* arguments;
    void (*destroy)(const void*);
    seeded_schedule plan = the_runtime().plan;
  };

  const locked_runtime lock;
  const work run = work::from(kernel(shape, thread, arguments, destroy));
  call([&](runtime& r) {
    if (!is_valid_extent(shape.grid.x, shape.block.x) || !is_valid_extent(shape.grid.y, shape.block.y) ||
        !is_valid_extent(shape.grid.z, shape.block.z) || volume(shape.block) > max_block_size) {
      return hipErrorInvalidConfiguration;
    }
    if (shape.dynamic_shared_bytes > max_shared_bytes) return hipErrorInvalidValue;
    stream* s = r.find(handle);
    if (s && s->device != caller.device) return hipErrorInvalidHandle;
    if (const hipError_t error = r.enqueue(s, run, r.counted.launches)) return error;
    ++r.plan.seed;
    if (volume(shape.grid) > r.counted.largest_grid) r.counted.largest_grid = volume(shape.grid);
    r.counted.last_block_size = volume(shape.block);
    return hipSuccess;
  });
}

// rocPRIM copies the unloaded part of a last tile, and GCC warns of that once the kernel is inlined here.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// Queues kernel(arguments...) for every thread. This is all the code that a launch instantiates.
template <class Kernel, class... Arguments>
void launch(Kernel kernel, dim3 grid, dim3 block, std::size_t dynamic_shared_bytes, hipStream_t handle,
            Arguments... arguments) {
  static_assert((sizeof(Arguments) + ... + 0) <= max_argument_bytes,
                "a kernel's arguments must fit in 4 KiB");
  auto* bound = new auto([=] { kernel(arguments...); });
  using pointer = const std::remove_pointer_t<decltype(bound)>*;
  enqueue_kernel(
      {grid, block, dynamic_shared_bytes}, handle,
      [](const void* erased) { (*static_cast<pointer>(erased))(); }, bound,
      [](const void* erased) { delete static_cast<pointer>(erased); });
}

#pragma GCC diagnostic pop

}  // namespace emulator::detail
