#pragma once

#include "registry.h"

namespace port {

// Times `count` calls on inputs drawn from `seed`, and ranks them. False if the libraries disagree on one.
bool sweep(const calls& chosen, int count, unsigned seed);

}  // namespace port
