// The element-wise primitives, sequential.
#pragma once

#include <utility>

#include <surge/detail/assign.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

using detail::assign, detail::convert;

template <class In, class Out>
void map(In in, Out out, index_t count) {
  using T = std::remove_pointer_t<Out>;
  if constexpr (std::is_pointer_v<Out> && std::is_trivially_copyable_v<T> &&
                (std::is_same_v<In, T*> || std::is_same_v<In, const T*>)) {
    std::memmove(out, in, static_cast<std::size_t>(count) * sizeof(T));
  } else {
    for (; count > 0; --count, ++in, ++out) assign(*out, *in);
  }
}

template <class Iterator, class F>
void visit(Iterator it, index_t count, F f) {
  for (; count > 0; --count, ++it) f(*it);
}

template <class T, class A, class B>
void exchange(A a, B b, index_t count) {
  for (; count > 0; --count, ++a, ++b) {
    T held = std::move(*a);
    *a = std::move(*b);
    *b = std::move(held);
  }
}

}  // namespace sequential
SURGE_NAMESPACE_END
