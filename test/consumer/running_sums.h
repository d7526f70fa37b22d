#pragma once

#include <surge/device_vector.h>

// Replaces `values` by their running sums and returns the sum of those.
int sum_of_running_sums(surge::device_vector<int>& values);
