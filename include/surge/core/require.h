// Checks of arguments, on the host and in kernels.
#pragma once

#include <cstdio>
#include <limits>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <surge/backend/device.h>
#include <surge/backend/message.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using backend::reject, backend::text_of;

// The integer type of an output must hold counts or indices up to `largest`.
template <class Integer>
void check_fits(const char* what, index_t largest) {
  static_assert(std::is_integral_v<Integer> && !std::is_const_v<Integer>,
                "surge: counts and indices need an output of integers that can be written");
  if (std::cmp_greater(largest, +std::numeric_limits<Integer>::max()))
    reject(what, "numbers up to ", largest, " do not fit the output's type");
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
