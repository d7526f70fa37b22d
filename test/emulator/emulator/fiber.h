// Stacks, and switches between them that AddressSanitizer can follow.
#pragma once

#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>

#include "support.h"

namespace emulator::detail {

namespace context = boost::context::detail;

struct fiber {
  context::fcontext_t resume_point = nullptr;
  const void* stack = nullptr;
  std::size_t stack_bytes = 0;
  void* fake_stack = nullptr;  // AddressSanitizer's
  fiber* next_idle = nullptr;
};

// The first thing to do on `self` after a switch: records where the fiber that switched has stopped.
EMULATOR_HOT void finish_switch([[maybe_unused]] fiber& self, context::transfer_t transfer) {
  fiber& previous = *static_cast<fiber*>(transfer.data);
  previous.resume_point = transfer.fctx;
#ifdef EMULATOR_ASAN
  __sanitizer_finish_switch_fiber(self.fake_stack, &previous.stack, &previous.stack_bytes);
#endif
}

// Runs `target`, and returns when some fiber switches back to `self`.
EMULATOR_HOT void switch_fiber(fiber& self, fiber& target) {
#ifdef EMULATOR_ASAN
  __sanitizer_start_switch_fiber(&self.fake_stack, target.stack, target.stack_bytes);
#endif
  finish_switch(self, context::jump_fcontext(target.resume_point, &self));
}

// A fiber that lasts as long as the process. Its record lies above its stack, and a guard page below.
inline fiber* make_fiber(void (*entry)(context::transfer_t)) {
  constexpr std::size_t page = 4096, bytes = 64 * page, cache_line = 64;
  void* mapping =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED || mprotect(mapping, page, PROT_NONE) != 0) die("no memory for a thread's stack");

  // Stacks that all began at the same offset would compete for a few sets of the CPU's cache.
  static std::size_t made = 0;
  const std::size_t stagger = (made++ * 7 % 256 + 1) * cache_line;
  char* bottom = static_cast<char*>(mapping) + page;
  const std::size_t stack_bytes = bytes - page - stagger;
  auto* result = reinterpret_cast<fiber*>(bottom + stack_bytes);
  *result = {context::make_fcontext(result, stack_bytes, entry), bottom, stack_bytes};
  return result;
}

}  // namespace emulator::detail
