#pragma once

#include <surge/core/iterator_facade.h>
