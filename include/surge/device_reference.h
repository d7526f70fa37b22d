#pragma once

#include <surge/core/device_reference.h>
