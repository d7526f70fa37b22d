#pragma once

#include <surge/system_error.h>
