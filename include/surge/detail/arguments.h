// Checking a call's arguments, and reading lengths and values from them.
#pragma once

#include <surge/core/execution_policy.h>
#include <surge/core/view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Of an unwrapped sequence.
template <class Out>
concept writable = !std::is_const_v<std::remove_pointer_t<Out>>;

template <class Out>
SURGE_HOST_DEVICE constexpr void check_output() {
  static_assert(writable<Out>,
                "surge: an output must be writable, and this iterator points to const elements");
}

template <class F, class... Elements>
concept accepts = requires(F& f, Elements&... elements) { f(elements...); } ||
                  requires(F& f, Elements&... elements) { f(static_cast<Elements&&>(elements)...); };

template <class F, class... Elements>
SURGE_HOST_DEVICE constexpr void check_functor() {
  static_assert(sizeof...(Elements) != 1 || accepts<F, Elements...>,
                "surge: this functor must take one argument, of the sequence's element type");
  static_assert(sizeof...(Elements) != 2 || accepts<F, Elements...>,
                "surge: this functor must take two arguments, of the sequences' element types");
}

template <class View>
constexpr void check_writable() {
  using Source = typename View::source_type;
  static_assert(std::is_pointer_v<Source> && !std::is_const_v<std::remove_pointer_t<Source>>,
                "surge: an output must be memory that can be written, not a const view or a lazy map");
}

template <class A, class B>
void check_same_shape(const char* what, const A& in, const B& out) {
  check_shapes(what, "the input has", in.shape(), "the output", out.shape());
}

[[noreturn, gnu::cold]] inline void reject_length(const char* what, index_t count) {
  reject(what, "the range ends ", -count, " elements before it begins");
}

SURGE_EITHER_SIDE
template <class Iterator>
SURGE_HOST_DEVICE index_t length([[maybe_unused]] const char* what, Iterator first, Iterator last) {
  static_assert(!single_pass<Iterator>,
                "surge: only a call's first range may be a stream. Read this one into a vector first.");
  const index_t count = distance_between(first, last);
  if (count < 0) {
    SURGE_BY_SIDE(backend::stop_kernel("surge: a range ends %lld elements before it begins", -count, 0, 0),
                  reject_length(what, count));
  }
  return count;
}

// The value of an argument that may be an element of a device container.
SURGE_EITHER_SIDE
template <class T>
SURGE_HOST_DEVICE auto value_of(const T& value) {
  if constexpr (requires {
                  typename T::pointer::system;
                  value.get();
                }) {
    return value.get();
  } else {
    return value;
  }
}

// The iterator, or unwrapped sequence, `count` places on. Pure output iterators have no places.
SURGE_EITHER_SIDE
template <class Iterator>
SURGE_HOST_DEVICE Iterator advanced(Iterator it, [[maybe_unused]] index_t count) {
  if constexpr (!iterator<Iterator>) {
    it += count;
  } else if constexpr (is_at_least<Iterator, std::forward_iterator_tag>) {
    advance_by(it, count);
  }
  return it;
}

// Element types on which a kernel may run the user's operators.
template <class Policy, class... Elements>
SURGE_HOST_DEVICE constexpr void check_elements() {
  static_assert(!uses_kernels<Policy> || (!backend::is_miscompiled<Elements> && ...),
                "surge: nvcc miscompiles std::complex arithmetic in kernels. Use a complex type made for "
                "device code; copy, fill, reverse and norm accept std::complex.");
}

}  // namespace detail
SURGE_NAMESPACE_END
