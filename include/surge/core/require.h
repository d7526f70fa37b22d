// Checks of arguments, on the host and in kernels.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>

#include <surge/backend/device.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

[[noreturn, gnu::cold]] inline void reject(const char* what, const std::string& reason) {
  throw std::invalid_argument(std::string("surge::") + what + ": " + reason);
}

template <class Error>
[[noreturn, gnu::cold]] void throw_formatted(const char* format, long long a, long long b, long long c) {
  char message[200];
  std::snprintf(message, sizeof(message), format, a, b, c);
  throw Error(message);
}

// Throws on the host; in a kernel it prints the message and stops the kernel. `format` takes up to three
// %lld.
template <class Error = std::invalid_argument>
SURGE_HOST_DEVICE void require(bool holds, const char* format, long long a = 0, long long b = 0,
                               long long c = 0) {
  if (holds) return;
  SURGE_BY_SIDE(backend::stop_kernel(format, a, b, c), throw_formatted<Error>(format, a, b, c));
}

}  // namespace detail
SURGE_NAMESPACE_END
