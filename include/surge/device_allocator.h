#pragma once

#include <surge/core/device_allocator.h>
