#pragma once

#include <surge/core/tuple.h>
