// error: this functor must take two arguments
#include <surge/transform.h>

void add(const int* a, const int* b, int* out) { surge::transform(a, a + 4, b, out, surge::negate<int>()); }
