#pragma once

#include <surge/device_allocator.h>
#include <surge/device_ptr.h>
