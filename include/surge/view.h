#pragma once

#include <surge/core/view.h>
