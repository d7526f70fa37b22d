#pragma once

#include <surge/core/number_traits.h>
