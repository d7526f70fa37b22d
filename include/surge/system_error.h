#pragma once

#include <surge/execution_policy.h>

SURGE_NAMESPACE_BEGIN

// The category of the GPU runtime's error numbers, whichever runtime it is.
inline const std::error_category& hip_category() {
#if SURGE_BACKEND_CPU
  return std::system_category();
#else
  return backend::runtime_category();
#endif
}
inline const std::error_category& cuda_category() { return hip_category(); }

using std::errc, std::error_category, std::error_code, std::error_condition;
using std::generic_category, std::make_error_code, std::make_error_condition, std::system_category;

namespace system {
using std::errc, std::error_category, std::error_code, std::error_condition;
using std::generic_category, std::make_error_code, std::make_error_condition, std::system_category;
using surge::cuda_category, surge::hip_category, surge::system_error;
}  // namespace system

SURGE_NAMESPACE_END
