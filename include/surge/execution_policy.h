#pragma once

#include <surge/core/execution_policy.h>
