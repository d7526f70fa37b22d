#pragma once

#include <surge/detail/map_if.h>
#include <surge/detail/predicates.h>
#include <surge/iterator/constant_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct replace_if_overloads : anywhere<2>, with_long_form<5, 3> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class Predicate, class T>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, Predicate predicate, const T& value) {
    run(policy, first, last, first, predicate, value);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, iterator Stencil, class Predicate, class T>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, Stencil stencil, Predicate predicate,
                                    const T& value) {
    map_if_n(policy, "replace", make_constant_iterator(value_of(value)), length("replace", first, last),
             stencil, first, predicate);
  }
};

struct replace_overloads : anywhere<2> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Out, class Old, class New>
  SURGE_HOST_DEVICE static void run(Policy policy, Out first, Out last, const Old& old_value,
                                    const New& new_value) {
    replace_if_overloads::run(policy, first, last, equal_to_value(old_value), new_value);
  }
};

template <class T, class Predicate>
struct replacing {
  Predicate predicate;
  T value;

  SURGE_EITHER_SIDE
  template <class Element, class Flag>
  SURGE_HOST_DEVICE T operator()(const Element& element, Flag&& flag) {
    return predicate(flag) ? value : convert<T>(element);
  }
  SURGE_EITHER_SIDE
  template <class Element>
  SURGE_HOST_DEVICE T operator()(Element&& element) {
    return (*this)(element, element);
  }
};

struct replace_copy_if_overloads : anywhere<3>, with_long_form<6, 4> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Predicate, class T>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, Predicate predicate,
                                   const T& value) {
    check_functor<Predicate, iterator_value_t<In>>();
    return apply(policy, first, last, out, predicate, value_of(value));
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Stencil, iterator Out, class Predicate, class T>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Stencil stencil, Out out,
                                   Predicate predicate, const T& value) {
    check_functor<Predicate, iterator_value_t<Stencil>>();
    return apply(policy, first, last, out, predicate, value_of(value), unwrap(stencil));
  }

 private:
  // Either the element or the new value is converted to the output's type, if that is a number.
  SURGE_EITHER_SIDE
  template <class Policy, class In, class Out, class Predicate, class New, class... Stencil>
  SURGE_HOST_DEVICE static Out apply(Policy policy, In first, In last, Out out, Predicate predicate,
                                     const New& value, Stencil... stencil) {
    check_elements<Policy, iterator_value_t<In>>();
    using T = std::conditional_t<number<iterator_value_t<Out>> && number<iterator_value_t<In>>,
                                 iterator_value_t<Out>, common_t<New, iterator_value_t<In>>>;
    return map_n(
        policy, "replace_copy",
        make_mapped<T>(replacing<T, Predicate>{predicate, convert<T>(value)}, unwrap(first), stencil...),
        length("replace_copy", first, last), out);
  }
};

struct replace_copy_overloads : anywhere<3> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator In, iterator Out, class Old, class New>
  SURGE_HOST_DEVICE static Out run(Policy policy, In first, In last, Out out, const Old& old_value,
                                   const New& new_value) {
    return replace_copy_if_overloads::run(policy, first, last, out, equal_to_value(old_value), new_value);
  }
};

}  // namespace detail

// replace([policy,] first, last, old_value, new_value) and replace_if([policy,] first, last, [stencil,] pred,
// new_value) assign the new value to the elements that match.
SURGE_CONSTANT detail::algorithm<detail::replace_overloads> replace{};
SURGE_CONSTANT detail::algorithm<detail::replace_if_overloads> replace_if{};

// replace_copy([policy,] first, last, out, old_value, new_value) and replace_copy_if([policy,] first, last,
// [stencil,] out, pred, new_value) write the result elsewhere, and give the end of the output.
SURGE_CONSTANT detail::algorithm<detail::replace_copy_overloads> replace_copy{};
SURGE_CONSTANT detail::algorithm<detail::replace_copy_if_overloads> replace_copy_if{};

SURGE_NAMESPACE_END
