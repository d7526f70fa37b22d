// device_array and host_array, which print like NumPy's arrays.
#pragma once

#include <surge/detail/array.h>
#include <surge/print.h>
