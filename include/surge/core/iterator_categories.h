// Tags for the memory that an iterator points into, and for how it moves.
#pragma once

#include <iterator>

#include <surge/backend/constant.h>

SURGE_NAMESPACE_BEGIN

struct host_system_tag {};
struct device_system_tag {};
struct universal_system_tag {};  // memory that both sides can reach
struct any_system_tag {};        // computed, so readable anywhere

namespace detail {
struct mixed_system_tag {};  // made of iterators into both memories
}  // namespace detail

using incrementable_traversal_tag = std::output_iterator_tag;
using single_pass_traversal_tag = std::input_iterator_tag;
using forward_traversal_tag = std::forward_iterator_tag;
using bidirectional_traversal_tag = std::bidirectional_iterator_tag;
using random_access_traversal_tag = std::random_access_iterator_tag;

using input_host_iterator_tag = std::input_iterator_tag;
using output_host_iterator_tag = std::output_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

// The category of an iterator of your own that points into device memory.
struct random_access_device_iterator_tag : std::random_access_iterator_tag {};

SURGE_NAMESPACE_END
