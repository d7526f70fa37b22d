#pragma once

#include <surge/execution_policy.h>
