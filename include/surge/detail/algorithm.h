// What every public algorithm shares: the optional policy, argument checks and the frame of a device call.
#pragma once

#include <stdexcept>
#include <string>

#include <surge/backend/call.h>
#include <surge/detail/cell.h>
#include <surge/execution_policy.h>
#include <surge/view.h>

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
template <class T>
  requires(viewable<T> && !iterator<T>)
struct system_of<T> {
  using type = typename view_t<T>::system;
};

// How many leading arguments of a call are sequences, in its iterator form and its view form. Later ones are
// values, even if they are pointers or containers.
template <int Iterators, int Views = 0>
struct takes {
  static constexpr int iterators = Iterators;
  static constexpr int views = Views;
};

template <class Overloads, class System, class First, class... Args>
constexpr bool has_sequence_in() {
  int left = std::numeric_limits<int>::max();
  if constexpr (requires { Overloads::views; })
    left = iterator<First> ? Overloads::iterators : Overloads::views;
  return std::is_same_v<typename system_of<First>::type, System> ||
         ((--left > 0 && std::is_same_v<typename system_of<Args>::type, System>) || ...);
}

// The policy of a call that was given none and has arguments in both memories.
struct mixed_policy {};

// A function object that calls Overloads::run(policy, args...), taking the policy from the arguments' memory
// unless the first argument is one. Only overloads that have `crosses_memory` accept mixed_policy.
template <class Overloads>
struct algorithm {
  template <class First, class... Args>
  auto operator()(First&& first, Args&&... args) const {
    constexpr bool crosses = requires { Overloads::crosses_memory; };
    if constexpr (policy<std::remove_cvref_t<First>>) {
      constexpr bool in_host = has_sequence_in<Overloads, host_system_tag, std::decay_t<Args>...>();
      constexpr bool in_device = has_sequence_in<Overloads, device_system_tag, std::decay_t<Args>...>();
      constexpr bool by_iterators =
          (iterator<std::decay_t<Args>> || ...);  // raw pointers may be on either side
      static_assert(
          crosses || !(std::is_same_v<std::remove_cvref_t<First>, host_policy> ? in_device
                                                                               : in_host && !by_iterators),
          "surge: the policy cannot reach this call's memory. Copy the data to the policy's side first.");
      return Overloads::run(first, static_cast<Args&&>(args)...);
    } else {
      constexpr bool in_host =
          has_sequence_in<Overloads, host_system_tag, std::decay_t<First>, std::decay_t<Args>...>();
      constexpr bool in_device =
          has_sequence_in<Overloads, device_system_tag, std::decay_t<First>, std::decay_t<Args>...>();
      static_assert(crosses || !(in_host && in_device),
                    "surge: this call mixes host and device memory. Copy the data to one side first; "
                    "if a raw pointer is a device pointer, wrap it in device_pointer_cast or pass a policy.");
      using chosen = std::conditional_t<!in_host, device_policy,
                                        std::conditional_t<in_device, mixed_policy, host_policy>>;
      return Overloads::run(chosen{}, static_cast<First&&>(first), static_cast<Args&&>(args)...);
    }
  }
};

template <class View>
constexpr void check_writable() {
  using Source = typename View::source_type;
  static_assert(std::is_pointer_v<Source> && !std::is_const_v<std::remove_pointer_t<Source>>,
                "surge: an output must be memory that can be written, not a const view or a lazy map");
}

template <class A, class B>
void check_same_shape(const char* what, const A& in, const B& out) {
  if (in.shape() != out.shape()) {
    reject(what,
           "the input has shape " + to_string(in.shape()) + " and the output " + to_string(out.shape()));
  }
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
