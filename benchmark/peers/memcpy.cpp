// The runtime's own copies (memcpy), and its waits and launch (runtime).

#include "ops/transfers.h"

namespace bench {
namespace {

const enter contenders[] = {
    {"memcpy", "copy", f32, ranks::any,
     []<class T>(operands<T> x) {
       return enqueued([=] { device::copy(x.output, x.input, x.size * sizeof(T)); });
     }},
    {"memcpy", "upload", f32, ranks::any,
     []<class T>(operands<T> x) {
       return uploading(x, [=](const T* from) { device::upload(x.output, from, x.size * sizeof(T)); });
     }},
    {"memcpy", "download", f32, ranks::any,
     []<class T>(operands<T> x) {
       return downloading(x, [=](T* to) { device::download(to, x.input, x.size * sizeof(T)); });
     }},
    {"runtime", "wait_device", f32, ranks::any, [](auto) { return waiting(device::wait_for_all); }},
    {"runtime", "wait_stream", f32, ranks::any, [](auto) { return waiting(device::wait); }},
    {"runtime", "poll_stream", f32, ranks::any, [](auto) { return waiting(device::poll); }},
    {"runtime", "launch", f32, ranks::any, [](auto) { return enqueued(device::launch_nothing); }},
};

}  // namespace
}  // namespace bench
