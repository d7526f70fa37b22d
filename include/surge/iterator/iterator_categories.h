#pragma once

#include <surge/core/iterator_categories.h>
