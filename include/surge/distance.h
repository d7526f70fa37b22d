#pragma once

#include <surge/advance.h>
