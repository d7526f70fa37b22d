#pragma once

#include <surge/tuple.h>
