#pragma once

#include <surge/detail/copy_view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Whether a copy finds a sequence in host memory. Under a device policy a raw pointer is a device pointer,
// and a computed sequence is wherever the other one is.
template <class Policy, class Iterator, class Other>
inline constexpr bool copied_on_host =
    std::is_same_v<iterator_system_t<Iterator>, any_system_tag>
        ? std::is_same_v<Policy, host_policy> ||
              (std::is_same_v<iterator_system_t<Other>, host_system_tag> && !std::is_pointer_v<Other>)
        : std::is_same_v<iterator_system_t<Iterator>, host_system_tag> &&
              !(std::is_same_v<Policy, device_policy> && std::is_pointer_v<Iterator>);

struct copy_n_overloads {
  static constexpr bool crosses_memory = true;

  template <class Policy, iterator In, class Size, iterator Out>
  static Out run(Policy policy, In first, Size size, Out out) {
    copy_between<iterator_value_t<In>, copied_on_host<Policy, In, Out>, copied_on_host<Policy, Out, In>>(
        on_stream_of(policy), unwrap(first), count_of(size), unwrap(out));
    return advanced(out, count_of(size));
  }
};

struct copy_overloads {
  static constexpr bool crosses_memory = true;

  template <class Policy, iterator In, iterator Out>
  static Out run(Policy policy, In first, In last, Out out) {
    return copy_n_overloads::run(policy, first, length("copy", first, last), out);
  }

  template <class Policy, viewable X, viewable Out>
  static void run(Policy policy, X&& x, Out&& out) {
    copy_view(on_stream_of(policy), "copy", as_view(x), as_view(out));
  }
};

}  // namespace detail

// copy([policy,] first, last, out) and copy_n([policy,] first, count, out) copy within or between host and
// device memory, and give the end of the output. Overlapping device ranges throw std::invalid_argument.
//
// copy([policy,] x, out) copies between views of one shape, whatever their layouts and memories.
inline constexpr detail::algorithm<detail::copy_overloads> copy{};
inline constexpr detail::algorithm<detail::copy_n_overloads> copy_n{};

SURGE_NAMESPACE_END
