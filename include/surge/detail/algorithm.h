// What every public algorithm shares: the optional policy, argument checks and the frame of a device call.
#pragma once

#include <stdexcept>
#include <string>

#include <surge/backend/call.h>
#include <surge/detail/cell.h>
#include <surge/execution_policy.h>
#include <surge/iterator/iterator_traits.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The memory that an argument points into, or void.
template <class T>
struct system_of {
  using type = void;
};
template <class T>
  requires(iterator<T> && !std::is_function_v<std::remove_pointer_t<T>>)
struct system_of<T> : iterator_system<T> {};

template <class System, class... Args>
inline constexpr bool any_in = (std::is_same_v<typename system_of<Args>::type, System> || ...);

// The policy of a call that was given none and has arguments in both memories.
struct mixed_policy {};

// A function object that calls Overloads::run(policy, args...), taking the policy from the arguments' memory
// unless the first argument is one. Only overloads that have `crosses_memory` accept mixed_policy.
template <class Overloads>
struct algorithm {
  template <class First, class... Args>
  auto operator()(First&& first, Args&&... args) const {
    if constexpr (policy<std::remove_cvref_t<First>>) {
      return Overloads::run(first, static_cast<Args&&>(args)...);
    } else {
      constexpr bool in_host = any_in<host_system_tag, std::decay_t<First>, std::decay_t<Args>...>;
      constexpr bool in_device = any_in<device_system_tag, std::decay_t<First>, std::decay_t<Args>...>;
      static_assert(
          !(in_host && in_device) || requires { Overloads::crosses_memory; },
          "surge: this call mixes host and device memory. Copy the data to one side first; "
          "if a raw pointer is a device pointer, wrap it in device_pointer_cast or pass a policy.");
      using chosen = std::conditional_t<!in_host, device_policy,
                                        std::conditional_t<in_device, mixed_policy, host_policy>>;
      return Overloads::run(chosen{}, static_cast<First&&>(first), static_cast<Args&&>(args)...);
    }
  }
};

[[noreturn]] inline void reject(const char* what, const std::string& reason) {
  throw std::invalid_argument(std::string("surge::") + what + ": " + reason);
}

template <class Iterator>
index_t length(const char* what, Iterator first, Iterator last) {
  const index_t count = std::distance(first, last);
  if (count < 0) reject(what, "the range ends " + std::to_string(-count) + " elements before it begins");
  return count;
}

// The value of an argument that may be an element of a device container.
template <class T>
auto value_of(const T& value) {
  if constexpr (requires {
                  typename T::pointer::system;
                  value.get();
                }) {
    return value.get();
  } else {
    return value;
  }
}

// The iterator `count` places on. Pure output iterators have no places.
template <class Iterator>
Iterator advanced(Iterator it, index_t count) {
  if constexpr (std::is_base_of_v<std::forward_iterator_tag,
                                  typename iterator_traits<Iterator>::iterator_category>) {
    std::advance(it, count);
  }
  return it;
}

// Element types on which a kernel may run the user's operators.
template <class Policy, class... Elements>
constexpr void check_elements() {
  static_assert(!uses_kernels<Policy> || (!backend::is_miscompiled<Elements> && ...),
                "surge: nvcc miscompiles std::complex arithmetic in kernels. Use a complex type made for "
                "device code; copy, fill, reverse and norm accept std::complex.");
}

// Runs work(call) on the policy's stream, and waits if the policy says so.
template <class Work, class Call = backend::call>
void on_device(device_policy policy, const char* what, Work work) {
  Call call(policy.stream, what);
  work(call);
  call.finish(policy.waits);
}

}  // namespace detail
SURGE_NAMESPACE_END
