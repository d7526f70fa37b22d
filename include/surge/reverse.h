#pragma once

#include <surge/detail/map.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct reverse_overloads {
  template <policy Policy, iterator Iterator>
  static void run(Policy policy, Iterator first, Iterator last) {
    using T = iterator_value_t<Iterator>;
    const index_t half = length("reverse", first, last) / 2;
    if (half == 0) return;
    const auto back = reversed(unwrap(last));
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, "reverse", [&](auto& call) { kernel::exchange<T>(call, unwrap(first), back, half); });
    } else {
      sequential::exchange<T>(unwrap(first), back, half);
    }
  }
};

struct reverse_copy_overloads {
  template <policy Policy, iterator In, iterator Out>
  static Out run(Policy policy, In first, In last, Out out) {
    const index_t count = length("reverse_copy", first, last);
    if constexpr (std::equality_comparable_with<decltype(unwrap(first)), decltype(unwrap(out))> &&
                  std::is_pointer_v<decltype(unwrap(out))>) {
      if (unwrap(first) == unwrap(out)) {
        reverse_overloads::run(policy, out, out + count);
        return out + count;
      }
    }
    return map_n(policy, "reverse_copy", reversed(unwrap(last)), count, out);
  }
};

}  // namespace detail

// reverse([policy,] first, last) reverses a range in place.
inline constexpr detail::algorithm<detail::reverse_overloads> reverse{};

// reverse_copy([policy,] first, last, out) gives the end of the output, which may be exactly the input; any
// other overlap throws std::invalid_argument.
inline constexpr detail::algorithm<detail::reverse_copy_overloads> reverse_copy{};

SURGE_NAMESPACE_END
