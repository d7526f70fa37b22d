// error: an output must be writable
#include <surge/tabulate.h>

void number(surge::device_ptr<const int> out) { surge::tabulate(out, out + 4, surge::negate<>()); }
