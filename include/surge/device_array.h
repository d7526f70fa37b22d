// device_array and host_array. <surge/print.h> prints them.
#pragma once

#include <surge/detail/array.h>
#include <surge/fill.h>
