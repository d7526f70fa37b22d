#pragma once

#include <surge/universal_allocator.h>
