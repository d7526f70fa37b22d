// error: Pass a floating-point init
#include <surge/reduce.h>

int sum(const float* values) { return surge::reduce(values, values + 4, 0); }
