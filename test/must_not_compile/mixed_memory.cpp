// error: mixes host and device memory
#include <surge/device_ptr.h>
#include <surge/reverse.h>

void mix(const int* on_host, surge::device_ptr<int> out) { surge::reverse_copy(on_host, on_host + 4, out); }
