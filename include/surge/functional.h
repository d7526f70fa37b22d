#pragma once

#include <surge/core/functional.h>
