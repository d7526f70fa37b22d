#pragma once

#include <surge/detail/copy.h>
#include <surge/detail/copy_if.h>
