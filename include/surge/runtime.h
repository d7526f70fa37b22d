// The device and surge's cache of scratch memory.
#pragma once

#include <surge/backend/memory.h>

SURGE_NAMESPACE_BEGIN

// The number of usable devices, and the name of the current one.
using backend::device_count, backend::device_name;

// Waits for all work on the current device. Throws system_error.
inline void synchronize() { backend::wait_for_device(); }

// Bytes of device memory that surge keeps for later calls.
using backend::cached_bytes;

// The most scratch that is kept on each device, that of graphs apart: at first a quarter of the device's
// memory. A call that would leave more frees it, which waits for the device.
using backend::scratch_limit, backend::set_scratch_limit;

// Frees what surge keeps, waiting for the device. Captured graphs keep theirs.
inline void release_cache() { backend::release_cache(false); }

// Also frees the scratch of captured graphs, which must not be replayed afterwards.
inline void release_cache_and_graph_scratch() { backend::release_cache(true); }

SURGE_NAMESPACE_END
