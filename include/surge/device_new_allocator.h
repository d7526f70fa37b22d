#pragma once

#include <surge/device_new.h>
