// The device's limits, and what every part of the emulator needs: reports and AddressSanitizer's interface.
#pragma once

#include <hip/hip_types.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#if defined(__SANITIZE_ADDRESS__)
#define EMULATOR_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define EMULATOR_ASAN 1
#endif
#endif

#ifdef EMULATOR_ASAN
#include <sanitizer/asan_interface.h>
#endif

// For the functions that run at every switch between lanes and touch only the scheduler's own state.
#define EMULATOR_HOT __attribute__((no_sanitize("address", "undefined"))) inline

namespace emulator::detail {

inline constexpr unsigned wave_size = EMULATOR_WAVE;
inline constexpr unsigned max_block_size = 1024;
inline constexpr std::size_t max_shared_bytes = std::size_t{64} << 10;
inline constexpr std::size_t max_argument_bytes = 4096;
inline constexpr int device_count = 2;
inline constexpr int multiprocessor_count = 4;

[[noreturn]] __attribute__((format(printf, 1, 2))) inline void die(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  std::fputs("emulator: ", stderr);
  std::vfprintf(stderr, format, arguments);
  std::fputc('\n', stderr);
  va_end(arguments);
  std::abort();
}

}  // namespace emulator::detail
