// What each of two shared libraries offers.
#pragma once

#include <surge/device_vector.h>

// Makes a sorted copy of `keys`, which it then destroys.
extern "C" surge::device_vector<int>* sort_and_replace(surge::device_vector<int>* keys);
