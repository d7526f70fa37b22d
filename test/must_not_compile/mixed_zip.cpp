// error: mixes host and device memory
#include <surge/for_each.h>
#include <surge/iterator/zip_iterator.h>

void visit(int* on_host, surge::device_ptr<int> on_device) {
  surge::for_each_n(surge::make_zip_iterator(on_host, on_device), 4, surge::identity<>());
}
