#pragma once

#include <surge/host_vector.h>
#include <surge/universal_allocator.h>

SURGE_NAMESPACE_BEGIN

// A std::vector whose elements both the host and kernels can reach.
template <class T, class Allocator = universal_allocator<T>>
using universal_vector = detail::vector<T, universal_system_tag, Allocator>;

// The same in pinned host memory.
template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

SURGE_NAMESPACE_END
