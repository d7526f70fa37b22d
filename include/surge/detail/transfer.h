// Copying between any two sequences, in host or device memory.
#pragma once

#include <surge/detail/buffer.h>
#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Whether the bytes of an array of T may be written over Out.
template <class Out, class T>
inline constexpr bool takes_bytes_of =
    std::is_trivially_copyable_v<T> && (std::is_same_v<Out, T*> || std::is_same_v<Out, cell<T>*>);

// Between the two memories elements travel as an array of T. A side that is not such an array passes null,
// and gather(array) or scatter(array) then does its part.
template <class T, bool ToDevice>
void transfer(auto& call, index_t count, const T* from, void* to, auto gather, auto scatter) {
  const bool gathers = from == nullptr;
  const bool scatters = to == nullptr;
  const bool stages_on_host = ToDevice ? gathers : scatters;
  const auto size = static_cast<std::size_t>(count);
  if (stages_on_host) call.refuse_capture();
  const buffer<T, host_system_tag> on_host(stages_on_host ? size : 0);
  T* const on_device = (ToDevice ? scatters : gathers) ? call.template bulk_array<T>(count) : nullptr;
  T* const sent = ToDevice ? on_host.data() : on_device;
  T* const received = ToDevice ? on_device : on_host.data();

  if (gathers) gather(as_raw(sent));
  backend::copy_bytes(scatters ? received : to, gathers ? sent : from, size * sizeof(T), call.stream());
  if (stages_on_host) backend::wait_for(call.stream(), call.what());
  if (scatters) scatter(received);
}

template <class T, bool ToDevice, class Call, class In, class Out>
void transfer_sequence(Call& call, In in, index_t count, Out out) {
  const auto map_on = [&]<bool Device>(std::bool_constant<Device>, auto from, auto to) {
    if constexpr (Device) {
      kernel::map(call, from, to, count);
    } else {
      sequential::map(from, to, count);
    }
  };
  const T* from = nullptr;
  void* to = nullptr;
  if constexpr (is_array_of<In, T>) from = in;
  if constexpr (takes_bytes_of<Out, T>) to = out;
  transfer<T, ToDevice>(
      call, count, from, to,
      [&]([[maybe_unused]] auto* array) {
        if constexpr (!is_array_of<In, T>) map_on(std::bool_constant<!ToDevice>{}, in, array);
      },
      [&]([[maybe_unused]] auto* array) {
        if constexpr (!takes_bytes_of<Out, T>) map_on(std::bool_constant<ToDevice>{}, array, out);
      });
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
    on_device(policy, "copy", [&](auto& call) { transfer_sequence<Carried, !ToHost>(call, in, count, out); });
  } else {
    on_device(policy, "copy", [&](auto& call) { kernel::map(call, in, out, count); });
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
