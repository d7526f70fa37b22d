#pragma once

#include <surge/core/universal_ptr.h>
