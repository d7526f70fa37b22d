#pragma once

#include <surge/core/adaptor.h>
#include <surge/core/assign.h>
#include <surge/core/mapped.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct unreadable {};

// Makes proxies for elements of type T, which pass values through `write` on their way in and through `read`,
// to a `Value`, on their way out.
template <class T, class Value, class Read, class Write>
struct through {
  using gives_places = void;
  using splits_values = void;

  mutable Read read;
  mutable Write write;

  template <class Reference>
  struct place {
    through functions;
    Reference element;

    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE operator Value() const
      requires(!std::is_same_v<Read, unreadable>)
    {
      T held = element;
      return functions.read(held);
    }

    SURGE_EITHER_SIDE
    template <class From>
    SURGE_HOST_DEVICE const place& operator=(const From& value) const {
      assign(const_cast<place*>(this)->element, functions.write(value));
      return *this;
    }
    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE const place& operator=(const place& other) const {
      const Value value = other;
      return *this = value;
    }
  };

  SURGE_EITHER_SIDE
  template <class Reference>
  SURGE_HOST_DEVICE place<Reference> operator()(Reference&& element) const {
    return {*this, static_cast<Reference&&>(element)};
  }

  SURGE_EITHER_SIDE
  template <std::size_t Base, class From>
  SURGE_HOST_DEVICE auto part(const From& value) const {
    return write(value);
  }
};

template <class Derived, class Iterator, class Value, class Read, class Write,
          class Through = through<iterator_value_t<Iterator>, Value, Read, Write>,
          class Reference = typename Through::template place<decltype(*std::declval<Iterator&>())>>
class through_iterator : public adaptor<Derived, Iterator, Value, Reference, iterator_system_t<Iterator>> {
 public:
  through_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE through_iterator(const Iterator& base, const Read& read, const Write& write)
      : through_iterator::adaptor(base), functions_(Through{read, write}) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE Reference operator*() const { return functions_.f(*this->base()); }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto unwrapped() const {
    return detail::make_mapped<Value>(functions_.f, detail::unwrap(this->base()));
  }

 private:
  functor_box<Through> functions_;
};

}  // namespace detail

// An output for which `it[i] = value` writes f(value) to base[i].
template <class F, class Iterator>
class transform_output_iterator
    : public detail::through_iterator<transform_output_iterator<F, Iterator>, Iterator, detail::anything,
                                      detail::unreadable, typename detail::adopted<F>::type> {
 public:
  transform_output_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE transform_output_iterator(Iterator base, F f)
      : transform_output_iterator::through_iterator(base, {}, detail::adopt(f)) {}
};

SURGE_EITHER_SIDE
template <class Iterator, class F>
SURGE_HOST_DEVICE transform_output_iterator<F, Iterator> make_transform_output_iterator(Iterator base, F f) {
  return {base, f};
}

SURGE_NAMESPACE_END
