#pragma once

#include <surge/memory.h>
