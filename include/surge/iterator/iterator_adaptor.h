#pragma once

#include <surge/core/adaptor.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The base is asked only for what is not given, since it may be a number.
template <class Given, template <class> class Trait, class Base>
struct given_or_asked : std::type_identity<Given> {};
template <template <class> class Trait, class Base>
struct given_or_asked<use_default, Trait, Base> : Trait<Base> {};

template <class Derived, class Base, class Value, class System, class Traversal, class Reference>
using adaptor_with_defaults =
    adaptor<Derived, Base, typename given_or_asked<Value, iterator_value, Base>::type,
            typename given_or_asked<Reference, iterator_reference, Base>::type,
            typename given_or_asked<System, iterator_system, Base>::type, false,
            typename given_or_asked<Traversal, category_of, Base>::type>;

}  // namespace detail

// An iterator that acts as base() does, except where `Derived` has its own of iterator_facade's functions.
// Differences are 64-bit whatever `Difference` is.
template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor
    : public detail::adaptor_with_defaults<Derived, Base, Value, System, Traversal, Reference> {
 public:
  using base_type = Base;

  iterator_adaptor() = default;
  SURGE_HOST_DEVICE explicit iterator_adaptor(const Base& base) : iterator_adaptor::adaptor(base) {}
};

SURGE_NAMESPACE_END
