#pragma once

#include <surge/core/iterator_traits.h>
