// Element-wise writes that may land on elements which are still to be read.
#pragma once

#include <vector>

#include <surge/detail/map.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// out[i] = in[i] for unwrapped sequences, reading all elements, of type T, before it writes any.
template <class T, class Policy, class In, class Out>
void map_through_spare([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what, In in,
                       index_t count, Out out) {
  if (count == 0) return;
  if constexpr (uses_kernels<Policy>) {
    on_device(policy, what, [&](auto& call) {
      T* const spare = call.template bulk_array<T>(count);
      kernel::map(call, in, as_raw(spare), count);
      kernel::map(call, spare, out, count);
    });
  } else {
    std::vector<T> spare;
    spare.reserve(static_cast<std::size_t>(count));
    sequential::map(in, std::back_inserter(spare), count);
    sequential::map(spare.begin(), out, count);
  }
}

// map_n, where one of `in` and `out` goes through indices into `array` and the other is `line`, all
// unwrapped. How far the indices reach is not known, but an array that starts inside the line is being
// permuted in place.
SURGE_EITHER_SIDE
template <class Policy, class In, class Out, class Array, class Line>
SURGE_HOST_DEVICE void map_indexed(Policy policy, const char* what, In in, index_t count, Out out,
                                   [[maybe_unused]] Array array, [[maybe_unused]] Line line) {
  if constexpr (std::is_pointer_v<Array> && std::is_pointer_v<Line> && !std::is_same_v<Policy, seq_policy>) {
    if (detail::ranges_meet(array, 1, line, count))
      return detail::map_through_spare<iterator_value_t<Line>>(policy, what, in, count, out);
  }
  map_n(policy, what, in, count, out);
}

}  // namespace detail
SURGE_NAMESPACE_END
