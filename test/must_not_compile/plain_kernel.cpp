// error: this call needs a kernel
#include <surge/reduce.h>

int sum(const int* values) { return surge::reduce(surge::device, values, values + 4); }
