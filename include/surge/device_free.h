#pragma once

#include <surge/device_malloc.h>
