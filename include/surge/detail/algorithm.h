// What every public algorithm shares: the optional policy and the frame of a device call.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <surge/backend/call.h>
#include <surge/core/cell.h>
#include <surge/core/execution_policy.h>
#include <surge/core/functional.h>
#include <surge/detail/arguments.h>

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

// The same, for overloads whose iterator forms are host-device functions that accept seq_policy.
template <int Iterators = std::numeric_limits<int>::max(), int Views = 0>
struct anywhere : takes<Iterators, Views> {
  using runs_in_kernels = void;
};

// Calls with at least `Arguments` arguments have more sequences.
template <int Arguments, int Iterators>
struct with_long_form {
  static constexpr std::size_t long_form = Arguments;
  static constexpr int long_form_iterators = Iterators;
};

// The overloads that serve seq_policy.
template <class Overloads>
struct in_thread : Overloads {};

template <class T, class System>
inline constexpr bool lies_in = std::is_same_v<typename system_of<T>::type, System> ||
                                std::is_same_v<typename system_of<T>::type, mixed_system_tag>;

template <class Overloads, class System, class First, class... Args>
constexpr bool has_sequence_in() {
  [[maybe_unused]] int left = std::numeric_limits<int>::max();
  if constexpr (requires { Overloads::views; })
    left = iterator<First> ? Overloads::iterators : Overloads::views;
  if constexpr (requires { Overloads::long_form; }) {
    if (1 + sizeof...(Args) >= Overloads::long_form) left = Overloads::long_form_iterators;
  }
  return lies_in<First, System> || ((--left > 0 && lies_in<Args, System>) || ...);
}

// The policy of a call that was given none and has arguments in both memories.
struct mixed_policy {};

template <class Overloads, class Policy, class... Args>
concept callable_in_kernels = (std::is_same_v<Policy, seq_policy> || std::is_same_v<Policy, device_policy>) &&
                              requires { typename in_thread<Overloads>::runs_in_kernels; } &&
                              iterator<std::tuple_element_t<0, tuple<Args..., void>>> &&
                              !single_pass<std::tuple_element_t<0, tuple<Args..., void>>>;

template <class Overloads>
concept changes_arguments = requires { typename Overloads::advances_engine; };

[[noreturn, gnu::cold]] inline void reject_seq_on_device_memory() {
  reject("seq", "the host cannot read device memory; use the device policy, or copy the data first");
}

// For work that runs wherever its operands are, and takes only a stream from its policy.
template <class Policy>
device_policy on_stream_of(Policy policy) {
  if constexpr (std::is_same_v<Policy, device_policy>) {
    return policy;
  } else {
    return {};
  }
}

template <class X>
concept has_stream = requires(const X& x) { x.wait_for_stream(); };

// The argument, once it has no work left on a stream of its own.
template <class X>
const X& at_rest(const X& x) {
  if constexpr (has_stream<X>) x.wait_for_stream();
  return x;
}

// What a call may return: a container, or a struct of two.
template <class Result>
inline constexpr bool is_new_container = requires { &Result::mark_written; };
template <class Result>
inline constexpr bool is_new_pair = false;
template <template <class, class> class Pair, class A, class B>
inline constexpr bool is_new_pair<Pair<A, B>> = is_new_container<A> && is_new_container<B>;

// Lets the host's reads of a result wait for the call, if that did not. They are on the null stream.
template <class Result>
Result ordered_after(device_policy policy, Result result) {
  if (policy.waits || policy.stream == nullptr) return result;
  if constexpr (is_new_container<Result>) {
    result.mark_written(policy.stream);
  } else {
    auto& [first, second] = result;
    first.mark_written(policy.stream);
    second.mark_written(policy.stream);
  }
  return result;
}

// A function object that calls Overloads::run(policy, args...), taking the policy from the arguments' memory
// unless the first argument is one. Only overloads that have `crosses_memory` accept mixed_policy.
template <class Overloads>
struct algorithm {
  template <class First, class... Args>
    requires(!callable_in_kernels<Overloads, std::decay_t<First>, std::decay_t<Args>...>)
  auto operator()(First&& first, Args&&... args) const {
    using Policy = std::remove_cvref_t<First>;
    if constexpr (policy<Policy>) {
      return under(std::conditional_t<std::is_same_v<Policy, seq_policy>, to_host, identity<>>{}(first),
                   static_cast<Args&&>(args)...);
    } else if constexpr (keeps_allocator<Policy>) {
      return under(static_cast<device_policy>(first), static_cast<Args&&>(args)...);
    } else {
      constexpr bool in_host = reaches<host_system_tag, First, Args...>;
      constexpr bool in_device = reaches<device_system_tag, First, Args...>;
      static_assert(crosses || !(in_host && in_device),
                    "surge: this call mixes host and device memory. Copy the data to one side first; "
                    "if a raw pointer is a device pointer, wrap it in device_pointer_cast or pass a policy.");
      using from_host = std::conditional_t<(in_device && crosses), mixed_policy, host_policy>;
      using chosen = std::conditional_t<in_host, from_host, device_policy>;
      return start(chosen{}, static_cast<First&&>(first), detail::adopt(static_cast<Args&&>(args))...);
    }
  }

  // Arguments are taken by value where they can be, since under nvcc a kernel cannot refer to a host
  // constant.
  SURGE_EITHER_SIDE
  template <class Policy, class... Args>
    requires(callable_in_kernels<Overloads, Policy, Args...> && !changes_arguments<Overloads>)
  SURGE_HOST_DEVICE auto operator()(Policy policy, Args... args) const {
    return on_either_side(policy, args...);
  }

  SURGE_EITHER_SIDE
  template <class Policy, class... Args>
    requires(callable_in_kernels<Overloads, Policy, std::decay_t<Args>...> && changes_arguments<Overloads>)
  SURGE_HOST_DEVICE auto operator()(Policy policy, Args&&... args) const {
    return on_either_side(policy, args...);
  }

 private:
  SURGE_EITHER_SIDE
  template <class Policy, class... Args>
  SURGE_HOST_DEVICE static auto on_either_side([[maybe_unused]] Policy policy, Args&... args) {
    if constexpr (std::is_same_v<Policy, seq_policy>) {
      if constexpr (!SURGE_BACKEND_CPU && reaches<device_system_tag, Args...>) {
        SURGE_BY_SIDE(, reject_seq_on_device_memory());
      }
      return in_thread<Overloads>::run(policy, detail::adopt(args)...);
    } else {
      // Naming the host's result makes the device pass instantiate the kernels that the host will start.
      using result [[maybe_unused]] = decltype(under(policy, args...));
      SURGE_BY_SIDE(return in_thread<Overloads>::run(seq_policy{}, detail::adopt(args)...),
                           return under(policy, args...));
    }
  }

  static constexpr bool crosses = requires { Overloads::crosses_memory; };

  template <class System, class... Args>
  static constexpr bool reaches = has_sequence_in<Overloads, System, std::decay_t<Args>...>();

  struct to_host {
    host_policy operator()(seq_policy /*policy*/) const { return {}; }
  };

  template <class Policy, class... Args>
  static auto under(Policy policy, Args&&... args) {
    constexpr bool by_iterators =
        (iterator<std::decay_t<Args>> || ...);  // raw pointers may be on either side
    static_assert(
        crosses ||
            !(std::is_same_v<Policy, host_policy> ? reaches<device_system_tag, Args...>
                                                  : reaches<host_system_tag, Args...> && !by_iterators),
        "surge: the policy cannot reach this call's memory. Copy the data to the policy's side first.");
    return start(policy, detail::adopt(static_cast<Args&&>(args))...);
  }

  template <class Policy, class... Args>
  static auto start(Policy policy, Args&&... args) {
    // A waiting call that names no stream follows the streams of the containers that it is given.
    if constexpr ((has_stream<Args> || ...)) {
      if (const device_policy on = on_stream_of(policy); on.waits && on.stream == nullptr)
        (void(at_rest(args)), ...);
    }
    using Result = decltype(Overloads::run(policy, static_cast<Args&&>(args)...));
    if constexpr (uses_kernels<Policy> && (is_new_container<Result> || is_new_pair<Result>)) {
      return detail::ordered_after(policy, Overloads::run(policy, static_cast<Args&&>(args)...));
    } else {
      return Overloads::run(policy, static_cast<Args&&>(args)...);
    }
  }

  // A range that can be read only once is first read into memory.
  template <class Policy, class First, class Last, class... Args>
    requires(single_pass<std::decay_t<First>> && std::is_same_v<std::decay_t<First>, std::decay_t<Last>>)
  static auto start(Policy policy, First&& first, Last&& last, Args&&... args) {
    const std::vector<iterator_value_t<std::decay_t<First>>> held(first, last);
    const auto run = [&] { return Overloads::run(policy, held.begin(), held.end(), args...); };
    if constexpr (requires { typename Overloads::returns_last; }) {
      run();
      return last;
    } else {
      static_assert(!std::is_same_v<decltype(run()), decltype(held.begin())>,
                    "surge: this call cannot give a place in a stream. Read the stream into a vector first.");
      return run();
    }
  }
};

// Runs work(call) on the policy's stream, and waits if the policy says so.
template <class Work, class Call = backend::call>
void on_device(device_policy policy, const char* what, Work work) {
  Call call(policy.stream, what, policy.allocator);
  work(call);
  call.finish(policy.waits);
}

}  // namespace detail
SURGE_NAMESPACE_END
