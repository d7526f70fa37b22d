// Copying between any two sequences, in host or device memory.
#pragma once

#include <surge/detail/buffer.h>
#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Whether In is an array of T, and whether the bytes of such an array may be written over Out.
template <class In, class T>
inline constexpr bool is_array_of = std::is_same_v<In, T*> || std::is_same_v<In, const T*>;
template <class Out, class T>
inline constexpr bool takes_bytes_of =
    std::is_trivially_copyable_v<T> && (std::is_same_v<Out, T*> || std::is_same_v<Out, cell<T>*>);

// Between the two memories elements travel as an array of T; each side gathers or scatters it if it has to.
template <class T, bool ToDevice, class In, class Out>
void transfer(auto& call, In in, index_t count, Out out) {
  constexpr bool gathers = !is_array_of<In, T>;
  constexpr bool scatters = !takes_bytes_of<Out, T>;
  constexpr bool stages_on_host = ToDevice ? gathers : scatters;
  constexpr bool stages_on_device = ToDevice ? scatters : gathers;
  const auto size = static_cast<std::size_t>(count);
  if (stages_on_host) call.refuse_capture();
  const buffer<T, host_system_tag> host_buffer(stages_on_host ? size : 0);
  T* const on_host = host_buffer.data();
  T* const on_device = stages_on_device ? call.template bulk_array<T>(count) : nullptr;

  const T* from = ToDevice ? on_host : on_device;
  void* to = ToDevice ? on_device : on_host;
  if constexpr (!scatters) to = out;
  if constexpr (!gathers) {
    from = in;
  } else if constexpr (ToDevice) {
    sequential::map(in, as_raw(on_host), count);
  } else {
    kernel::map(call, in, as_raw(on_device), count);
  }
  backend::copy_bytes(to, from, size * sizeof(T), call.stream());
  if constexpr (scatters && ToDevice) kernel::map(call, on_device, out, count);
  if (stages_on_host) backend::wait_for(call.stream(), call.what());
  if constexpr (scatters && !ToDevice) sequential::map(on_host, out, count);
}

// Copies elements of type T between unwrapped sequences, each in host memory or not.
template <class T, bool FromHost, bool ToHost, class In, class Out>
void copy_between(device_policy policy, In in, index_t count, Out out) {
  check_overlap<std::conditional_t<FromHost && ToHost, host_policy, device_policy>>("copy", in, out, count);
  if (count == 0) return;
  if constexpr (SURGE_BACKEND_CPU || (FromHost && ToHost)) {
    sequential::map(in, out, count);
  } else if constexpr (FromHost != ToHost || (is_array_of<In, T> && takes_bytes_of<Out, T>)) {
    if constexpr (std::is_pointer_v<In> && std::is_pointer_v<Out>) {
      if (static_cast<const void*>(in) == out && is_array_of<In, T> && takes_bytes_of<Out, T>) return;
    }
    // Numbers are converted on the host, which needs no kernel.
    using Element = std::remove_pointer_t<Out>;
    using Carried = std::conditional_t<FromHost && number<T> && number<Element>, Element, T>;
    on_device(policy, "copy", [&](auto& call) { transfer<Carried, !ToHost>(call, in, count, out); });
  } else {
    on_device(policy, "copy", [&](auto& call) { kernel::map(call, in, out, count); });
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
