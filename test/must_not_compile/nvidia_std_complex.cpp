// error: nvcc miscompiles std::complex
#include <complex>

#include <surge/reduce.h>

void sum(const std::complex<float>* values) { surge::reduce(surge::device, values, values + 4); }
