// Settings that scripts/tune has measured on a card, in place of surge's own.
#pragma once

#include <surge/backend/config.h>

#if __has_include(<surge_tuning.h>)
#include <surge_tuning.h>
#endif

// Words of the form name=number, between spaces.
#ifndef SURGE_TUNING
#define SURGE_TUNING ""
#endif

SURGE_NAMESPACE_BEGIN
namespace backend {

// The first setting of that name, or `usual`. Large elements keep the sizes that are known to hold them.
constexpr int tuned(const char* name, int usual, int element_bytes = 0) {
  for (const char* word = " " SURGE_TUNING; *word != '\0' && element_bytes <= 16; ++word) {
    if (*word != ' ') continue;
    const char* next = word + 1;
    const char* wanted = name;
    while (*wanted != '\0' && *next == *wanted) ++next, ++wanted;
    if (*wanted != '\0' || *next != '=') continue;
    int value = 0;
    while (*++next >= '0' && *next <= '9') value = 10 * value + (*next - '0');
    return value;
  }
  return usual;
}

}  // namespace backend
SURGE_NAMESPACE_END
