#pragma once

#include <surge/detail/vector.h>

SURGE_NAMESPACE_BEGIN

// A std::vector that converts to and from device_vector.
template <class T, class Allocator = std::allocator<T>>
class host_vector : public detail::vector<T, host_system_tag, Allocator> {
  using base = detail::vector<T, host_system_tag, Allocator>;

 public:
  using base::base;
  using base::operator=;
};

SURGE_NAMESPACE_END
