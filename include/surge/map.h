#pragma once

#include <surge/core/lazy_map.h>
