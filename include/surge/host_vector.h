#pragma once

#include <surge/detail/vector.h>

// Programs written for Thrust expect these to come with a vector.
#include <surge/advance.h>
#include <surge/detail/copy.h>
#include <surge/fill.h>
#include <surge/for_each.h>
#include <surge/transform.h>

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
