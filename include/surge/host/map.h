// The element-wise primitives, sequential.
#pragma once

#include <utility>

#include <surge/core/assign.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

using detail::assign, detail::convert;

SURGE_EITHER_SIDE
template <class In, class Out>
SURGE_HOST_DEVICE void map(In in, Out out, index_t count) {
  using T = std::remove_pointer_t<Out>;
  if constexpr (std::is_pointer_v<Out> && std::is_trivially_copyable_v<T> &&
                (std::is_same_v<In, T*> || std::is_same_v<In, const T*>)) {
    SURGE_BY_SIDE(for (index_t i = 0; i < count; ++i) assign(out[i], in[i]),
                  std::memmove(static_cast<void*>(out), in, static_cast<std::size_t>(count) * sizeof(T)));
  } else {
    // A stream is not read past its last element.
    for (; count > 1; --count, ++in, ++out) assign(*out, *in);
    if (count == 1) assign(*out, *in);
  }
}

SURGE_EITHER_SIDE
template <class Iterator, class F>
SURGE_HOST_DEVICE void visit(Iterator it, index_t count, F f) {
  for (; count > 0; --count, ++it) f(*it);
}

SURGE_EITHER_SIDE
template <class T, class A, class B>
SURGE_HOST_DEVICE void exchange(A a, B b, index_t count) {
  for (; count > 0; --count, ++a, ++b) {
    T held = std::move(*a);
    *a = std::move(*b);
    *b = std::move(held);
  }
}

}  // namespace sequential
SURGE_NAMESPACE_END
