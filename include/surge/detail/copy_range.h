// Copying between iterators, wherever they point.
#pragma once

#include <surge/detail/transfer.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Under a device policy raw pointers, and iterators made of them, point into device memory. Those of standard
// containers and streams never do.
template <class Policy, class Iterator>
inline constexpr bool points_to_host =
    any_in<host_system_tag, Iterator> &&
    (!std::is_same_v<Policy, device_policy> || !is_at_least<Iterator, std::random_access_iterator_tag> ||
     (std::contiguous_iterator<Iterator> && !std::is_pointer_v<Iterator>));

// Whether a copy finds a sequence in host memory. One that both sides can reach is wherever the other one is.
template <class Policy, class Iterator, class Other>
inline constexpr bool copied_on_host =
    any_in<host_system_tag, Iterator> || any_in<device_system_tag, Iterator>
        ? points_to_host<Policy, Iterator>
        : points_to_host<Policy, Other> ||
              (std::is_same_v<Policy, host_policy> && !any_in<device_system_tag, Other>);

template <bool Constructs>
struct copy_n_overloads : anywhere<> {
  static constexpr bool crosses_memory = true;

  SURGE_EITHER_SIDE
  template <class Policy, iterator In, class Size, iterator Out>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, Size size, Out out) {
    const auto to = target(unwrap(out));
    constexpr bool from_host = copied_on_host<Policy, In, Out>;
    constexpr bool to_host = copied_on_host<Policy, Out, In>;
    if constexpr (std::is_same_v<Policy, seq_policy>) {
      map_n(policy, "copy", unwrap(first), count_of(size), to);
    } else {
      static_assert(
          std::is_same_v<Policy, device_policy> ||
              !(std::is_same_v<iterator_system_t<In>, mixed_system_tag> ||
                std::is_same_v<iterator_system_t<Out>, mixed_system_tag>),
          "surge: one iterator mixes host and device memory. Copy each of its sequences on its own.");
      // A kernel starts sooner than the runtime's copy. Like Thrust's, `copy` keeps to the runtime, which
      // forgives a host pointer under a device policy.
      if constexpr (Constructs && SURGE_COMPILES_KERNELS && !from_host && !to_host) {
        map_n(on_stream_of(policy), "uninitialized_copy", unwrap(first), count_of(size), to);
      } else {
        copy_between<iterator_value_t<In>, from_host, to_host>(on_stream_of(policy), unwrap(first),
                                                               count_of(size), to);
      }
    }
    return advanced(out, count_of(size));
  }

 private:
  SURGE_EITHER_SIDE
  template <class Out>
  SURGE_HOST_DEVICE static auto target(const Out& out) {
    if constexpr (Constructs) {
      return for_construction(out);
    } else {
      return out;
    }
  }
};

template <bool Constructs>
struct copy_range_overloads : anywhere<> {
  static constexpr bool crosses_memory = true;

  SURGE_EITHER_SIDE
  template <class Policy, iterator In, iterator Out>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out) {
    return copy_n_overloads<Constructs>::run(policy, first, length("copy", first, last), out);
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
