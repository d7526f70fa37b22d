#pragma once

#include <surge/detail/reduce_by_key.h>
#include <surge/detail/reduce_view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct reduce_family {
  using takes_segments = void;
  static constexpr const char* names[] = {"reduce", "reduce_into"};

  template <class Policy, class Element, class Output, class Init = Element, class Op = plus<>>
  static auto with(const char* /*what*/, index_t /*length*/, auto run, const Init& init = Init{},
                   Op op = {}) {
    return run(reduction_from<Policy, Element, Output>(value_of(init), op));
  }
};

struct reduce_overloads : view_reduction<reduce_family> {
  using runs_in_kernels = void;
  using view_reduction::run;

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, class Init = iterator_value_t<In>, class Op = plus<>>
  SURGE_HOST_DEVICE static auto run(Policy policy, In first, In last, const Init& init = Init{}, Op op = {}) {
    return reduction_from<Policy, iterator_value_t<In>>(value_of(init), op)
        .of(policy, "reduce", unwrap(first), length("reduce", first, last));
  }
};

struct reduce_into_overloads : view_reduction_into<reduce_family> {
  using runs_in_kernels = void;
  using view_reduction_into::run;

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Init = iterator_value_t<In>, class Op = plus<>>
  SURGE_HOST_DEVICE static void run(Policy policy, In first, In last, Out out, const Init& init = Init{},
                                    Op op = {}) {
    reduction_from<Policy, iterator_value_t<In>, iterator_value_t<Out>>(value_of(init), op)
        .into(policy, "reduce_into", unwrap(first), length("reduce_into", first, last), unwrap(out));
  }
};

}  // namespace detail

// reduce([policy,] first, last [, init [, op]]) combines init and the elements, in order, with an associative
// op; by default it sums. For numbers the result has the common type of element and init.
//
// reduce([policy,] x [, axis(k...)] [, init [, op]]) reduces a view to a value, or to an array without those
// axes. With segments(offsets) it gives an element for each segment, which is init for an empty one.
SURGE_CONSTANT detail::algorithm<detail::reduce_overloads> reduce{};

// reduce_into([policy,] first, last, out [, init [, op]]) writes that result to *out, and needs no wait.
// reduce_into([policy,] x, out [, axis(k...)] [, init [, op]]) writes to a view, which must not overlap x.
SURGE_CONSTANT detail::algorithm<detail::reduce_into_overloads> reduce_into{};

SURGE_NAMESPACE_END
