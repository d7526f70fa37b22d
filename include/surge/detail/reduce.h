// The reduce primitive under any policy. A reduction names the type in which it accumulates, an operator, and
// a finisher that makes the result: finish(op, total), or finish() when there are no elements.
#pragma once

#include <surge/detail/algorithm.h>
#include <surge/host/reduce.h>
#include <surge/kernel/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// A functor without state has nowhere to write.
template <class F>
inline constexpr bool writes_nothing = std::is_empty_v<F> || requires { typename F::writes_nothing; };

// Whether reading an unwrapped sequence is known to write nothing.
template <class In>
inline constexpr bool only_reads =
    std::is_pointer_v<In> || requires { requires std::is_same_v<typename In::system, any_system_tag>; };
template <class Base>
inline constexpr bool only_reads<reverse_iterator<Base>> = only_reads<Base>;
template <class Result, class F, class... Bases>
inline constexpr bool only_reads<mapped<Result, F, Bases...>> =
    writes_nothing<F> && (only_reads<Bases> && ...);

template <class T, class Op, class Finish>
struct reduction {
  using accumulator = T;
  using result = typename Finish::result;

  Op op;
  Finish finish;

  // `in` is unwrapped.
  template <class Policy, class In>
  result of(Policy policy, const char* what, In in, index_t count) const {
    if constexpr (uses_kernels<Policy>) {
      cell<result> value;
      on_device(policy, what, [&](auto& call) {
        const backend::board slot = call.template result_board<result>();
        kernel::reduce<T>(call, in, count, kernel::host_result<result>{slot}, op, finish);
        call.receive(slot, value, only_reads<In> && writes_nothing<Op>);
      });
      return value.value;
    } else {
      return sequential::reduce<T>(in, count, op, finish);
    }
  }

  template <class Policy, class In, class Out>
  void into(Policy policy, const char* what, In in, index_t count, Out out) const {
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, what, [&](auto& call) { kernel::reduce<T>(call, in, count, out, op, finish); });
    } else {
      assign(*out, sequential::reduce<T>(in, count, op, finish));
    }
  }
};

template <class T, class Result>
struct with_init {
  using result = Result;

  T init;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE Result operator()() const { return convert<Result>(init); }

  SURGE_EITHER_SIDE
  template <class Op>
  SURGE_HOST_DEVICE Result operator()(Op& op, const T& total) const {
    return convert<Result>(op(init, total));
  }
};

// The reduction of `Element`s from `init`. Its result has their common type, or `Output` if that is a wider
// one.
template <class Policy, class Element, class Output = void, class Init, class Op>
auto reduction_from(const Init& init, Op op) {
  check_init<Element, Init, Op>();
  check_elements<Policy, Element, Init>();
  using T = accumulator_t<Element, Init, Output>;
  using Result = std::conditional_t<std::is_void_v<Output>, common_t<Element, Init>, T>;
  const auto wide_op = operator_for<T>(op);
  return reduction<T, std::remove_const_t<decltype(wide_op)>, with_init<T, Result>>{wide_op,
                                                                                    {convert<T>(init)}};
}

}  // namespace detail
SURGE_NAMESPACE_END
