// The reduce primitive under any policy. A reduction names the type in which it accumulates, the term that
// each element contributes, an operator, and a finisher that makes the result: finish(op, total), or finish()
// when there are no elements.
#pragma once

#include <surge/detail/algorithm.h>
#include <surge/host/in_thread.h>
#include <surge/host/reduce.h>
#include <surge/iterator/counting_iterator.h>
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

template <class Base, int Rank>
inline constexpr bool only_reads<cursor<Base, Rank>> = only_reads<Base>;

// The term of a reduction that takes its elements as they are. One that `takes_position` gets each element's
// place too; along an axis it must also be able to move_on(total, places), since parts count from their
// start.
struct as_is {};

template <class T, class Term, class Op, class Finish>
struct reduction {
  using accumulator = T;
  using result = typename Finish::result;
  static constexpr bool positional = requires { typename Term::takes_position; };

  Term term;
  Op op;
  Finish finish;

  SURGE_EITHER_SIDE
  template <class Element>
  SURGE_HOST_DEVICE T term_of(const Element& element, index_t position) const {
    if constexpr (std::is_same_v<Term, as_is>) {
      return convert<T>(element);
    } else if constexpr (positional) {
      return term(element, position);
    } else {
      return term(element);
    }
  }

  // The terms of an unwrapped sequence.
  SURGE_EITHER_SIDE
  template <class Position = index_t, class In>
  SURGE_HOST_DEVICE auto terms(const In& in) const {
    if constexpr (std::is_same_v<Term, as_is>) {
      return in;
    } else if constexpr (positional) {
      return detail::make_mapped<T>(term, in, counting_iterator<Position>(0));
    } else {
      return detail::make_mapped<T>(term, in);
    }
  }

  SURGE_EITHER_SIDE
  template <class Policy, class In>
  SURGE_HOST_DEVICE result of([[maybe_unused]] Policy policy, [[maybe_unused]] const char* what, In in,
                              index_t count) const {
    if constexpr (uses_kernels<Policy>) {
      return of_on_device(policy, what, in, count);
    } else if constexpr (std::is_same_v<Policy, seq_policy>) {
      auto next = terms(in);
      Op own = op;
      return count == 0 ? finish() : finish(own, sequential::reduce_in_thread<T>(next, count, own));
    } else {
      return sequential::reduce<T>(terms(in), count, op, finish);
    }
  }

  SURGE_EITHER_SIDE
  template <class Policy, class In, class Out>
  SURGE_HOST_DEVICE void into(Policy policy, const char* what, In in, index_t count, Out out) const {
    check_output<Out>();
    if constexpr (uses_kernels<Policy>) {
      into_on_device(policy, what, in, count, out);
    } else {
      assign(*out, of(policy, what, in, count));
    }
  }

  template <class In>
  result of_on_device(device_policy policy, const char* what, In in, index_t count) const {
    cell<result> value;
    on_device(policy, what, [&](auto& call) {
      const backend::board slot = call.template result_board<result>();
      start(call, in, count, kernel::host_result<result>{slot});
      call.receive(slot, value, only_reads<In> && writes_nothing<Op>);
    });
    return value.value;
  }

  template <class In, class Out>
  void into_on_device(device_policy policy, const char* what, In in, index_t count, Out out) const {
    on_device(policy, what, [&](auto& call) { start(call, in, count, out); });
  }

  template <class In>
  void start(auto& call, const In& in, [[maybe_unused]] index_t count, auto out) const {
    if constexpr (requires { typename In::reduces_itself; }) {
      in.reduce(call, *this, out);
    } else {
      kernel::reduce<T>(call, terms(in), count, out, op, finish);
    }
  }

  template <class Other>
  reduction<T, Term, Op, Other> finished_by(Other other) const {
    return {term, op, other};
  }
};

SURGE_EITHER_SIDE
template <class T, class Term, class Op, class Finish>
SURGE_HOST_DEVICE reduction<T, Term, Op, Finish> make_reduction(Term term, Op op, Finish finish) {
  return {term, op, finish};
}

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
SURGE_EITHER_SIDE
template <class Policy, class Element, class Output = void, class Init, class Op>
SURGE_HOST_DEVICE auto reduction_from(const Init& init, Op op) {
  check_init<Element, Init, Op>();
  check_elements<Policy, Element, Init>();
  using T = accumulator_t<Element, Init, Output>;
  check_functor<Op, T, T>();
  using Result = std::conditional_t<std::is_void_v<Output>, common_t<Element, Init>, T>;
  return make_reduction<T>(as_is{}, operator_for<T>(op), with_init<T, Result>{convert<T>(init)});
}

}  // namespace detail
SURGE_NAMESPACE_END
