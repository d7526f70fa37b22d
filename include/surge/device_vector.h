#pragma once

#include <surge/host_vector.h>

SURGE_NAMESPACE_BEGIN

// A std::vector in device memory. Unless it is given a stream, its calls run on the null stream and wait for
// it, and giving memory back waits for the device. Running out of memory throws std::bad_alloc.
template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::vector<T, device_system_tag, Allocator> {
  using base = detail::vector<T, device_system_tag, Allocator>;

 public:
  using base::base;
  using base::operator=;
};

SURGE_NAMESPACE_END
