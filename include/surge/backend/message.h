// The text of errors. Every file that calls surge compiles this code, and sums of std::string would be
// expanded at each use, so messages are lists of parts that a few functions append.
#pragma once

#include <cstdio>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

[[gnu::cold, gnu::noinline]] inline void append(std::string& text, const char* part) { text += part; }
inline void append(std::string& text, const std::string& part) { append(text, part.c_str()); }

template <class Number>
  requires std::is_arithmetic_v<Number>
[[gnu::cold, gnu::noinline]] void append(std::string& text, Number number) {
  char digits[40];
  if constexpr (std::is_floating_point_v<Number>) {
    std::snprintf(digits, sizeof(digits), "%.*g", std::numeric_limits<Number>::digits10,
                  static_cast<double>(number));
  } else if constexpr (std::is_signed_v<Number>) {
    std::snprintf(digits, sizeof(digits), "%lld", static_cast<long long>(number));
  } else {
    std::snprintf(digits, sizeof(digits), "%llu", static_cast<unsigned long long>(number));
  }
  append(text, digits);
}

// Strings and numbers, one after another.
template <class... Parts>
[[gnu::cold]] std::string text_of(Parts... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

// Throws "surge::what: reason".
template <class Error = std::invalid_argument, class... Parts>
[[noreturn, gnu::cold]] void reject(const char* what, Parts... reason) {
  throw Error(backend::text_of("surge::", what, ": ", reason...));
}

}  // namespace backend
SURGE_NAMESPACE_END
