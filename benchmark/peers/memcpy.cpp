// The runtime's own copy.

#include "harness/registry.h"

namespace bench {
namespace {

const enter copy("memcpy", "copy", f32, ranks::any, []<class T>(operands<T> x) {
  return enqueued([=] { device::copy(x.output, x.input, x.size * sizeof(T)); });
});

}  // namespace
}  // namespace bench
