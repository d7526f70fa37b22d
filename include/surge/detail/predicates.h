// The predicates from which selections and searches are made.
#pragma once

#include <surge/detail/reduce.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct is_true {
  SURGE_EITHER_SIDE
  template <class T>
  SURGE_HOST_DEVICE bool operator()(const T& element) const {
    return convert<bool>(element);
  }
};

// Whether the predicate gives `Wanted`. It hides the predicate's result type, which nvcc's host pass may not
// know.
template <bool Wanted, class Predicate>
struct gives {
  mutable Predicate predicate;

  SURGE_EITHER_SIDE
  template <class... Elements>
  SURGE_HOST_DEVICE bool operator()(Elements&&... elements) const {
    return static_cast<bool>(predicate(elements...)) == Wanted;
  }
};

template <bool Wanted, class Predicate>
inline constexpr bool writes_nothing<gives<Wanted, Predicate>> = writes_nothing<Predicate>;

// Numbers are compared in their common type, as == does, and without its warning about signs.
struct are_equal {
  SURGE_EITHER_SIDE
  template <class A, class B>
  SURGE_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    if constexpr (number<A> && number<B>) {
      using T = std::common_type_t<widened<A>, widened<B>>;
      return convert<T>(a) == convert<T>(b);
    } else {
      return static_cast<bool>(a == b);
    }
  }
};

template <class T>
struct equals {
  using writes_nothing = void;
  T value;

  template <class Element>
  SURGE_HOST_DEVICE bool operator()(const Element& element) const {
    return are_equal{}(element, value);
  }
};

SURGE_EITHER_SIDE
template <class T>
SURGE_HOST_DEVICE auto equal_to_value(const T& value) {
  return equals<decltype(value_of(value))>{value_of(value)};
}

// The sequence of flags that tell where a predicate of unwrapped sequences' elements gives `Wanted`.
SURGE_EITHER_SIDE
template <bool Wanted = true, class Predicate, class... In>
SURGE_HOST_DEVICE auto tested(Predicate predicate, const In&... in) {
  return detail::make_mapped<bool>(gives<Wanted, Predicate>{predicate}, in...);
}

// The same for iterators.
SURGE_EITHER_SIDE
template <class Policy, bool Wanted = true, class Predicate, class... Iterators>
SURGE_HOST_DEVICE auto flags_of(Predicate predicate, const Iterators&... its) {
  check_elements<Policy, iterator_value_t<Iterators>...>();
  check_functor<Predicate, iterator_value_t<Iterators>...>();
  return detail::tested<Wanted>(predicate, unwrap(its)...);
}

// Gives use(flags), which tell in row-major order where a view's elements pass a test.
template <class Policy, class View, class Predicate>
auto with_flags(const View& x, Predicate predicate, auto use) {
  check_elements<Policy, typename View::value_type>();
  return detail::in_row_major_order([&](const auto& in) { return use(detail::tested(predicate, in)); }, x);
}

// The number of true flags in an unwrapped sequence.
SURGE_EITHER_SIDE
template <class Policy, class Flags>
SURGE_HOST_DEVICE index_t count_flags(Policy policy, const char* what, const Flags& flags, index_t count) {
  return reduction_from<Policy, index_t>(index_t{0}, plus<>{}).of(policy, what, flags, count);
}

}  // namespace detail
SURGE_NAMESPACE_END
