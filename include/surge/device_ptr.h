#pragma once

#include <surge/core/device_ptr.h>
