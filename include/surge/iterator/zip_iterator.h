#pragma once

#include <surge/core/adaptor.h>
#include <surge/core/mapped.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct tie_elements {
  using gives_places = void;
  using splits_values = void;

  SURGE_EITHER_SIDE
  template <class... Elements>
  SURGE_HOST_DEVICE tuple<Elements...> operator()(Elements&&... elements) const {
    return tuple<Elements...>(static_cast<Elements&&>(elements)...);
  }

  SURGE_EITHER_SIDE
  template <std::size_t I, class Tuple>
  SURGE_HOST_DEVICE auto part(const Tuple& value) const {
    return get<I>(value);
  }
};

// Iterators that move together. The first tells where they are.
template <class... Iterators>
struct lockstep : mapped<void, tie_elements, Iterators...> {
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE lockstep() : lockstep(Iterators()...) {}
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE explicit lockstep(const Iterators&... its) : lockstep::mapped({}, its...) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE bool operator==(const lockstep& other) const {
    return get<0>(this->bases) == get<0>(other.bases);
  }
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto operator-(const lockstep& other) const {
    return get<0>(this->bases) - get<0>(other.bases);
  }
};

template <class... Iterators>
using joint_category = std::common_type_t<typename category_of<Iterators>::type...>;

}  // namespace detail

template <class IteratorTuple>
class zip_iterator;

// Tuples of the elements of several sequences. They can be assigned to, and so sorted.
template <class... Iterators>
class zip_iterator<tuple<Iterators...>>
    : public detail::adaptor<zip_iterator<tuple<Iterators...>>, detail::lockstep<Iterators...>,
                             tuple<iterator_value_t<Iterators>...>, tuple<iterator_reference_t<Iterators>...>,
                             detail::joint_system<Iterators...>, false,
                             detail::joint_category<Iterators...>> {
  using each = std::index_sequence_for<Iterators...>;

 public:
  using iterator_tuple = tuple<Iterators...>;

  zip_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE explicit zip_iterator(Iterators... its)
      : zip_iterator::adaptor(detail::lockstep<Iterators...>(its...)) {}
  SURGE_HOST_DEVICE zip_iterator(const iterator_tuple& its) : zip_iterator(its, each{}, nullptr) {}
  template <class Other>
    requires std::is_convertible_v<Other, iterator_tuple>
  SURGE_HOST_DEVICE zip_iterator(const zip_iterator<Other>& other)
      : zip_iterator(other.get_iterator_tuple(), each{}, nullptr) {}

  SURGE_HOST_DEVICE const iterator_tuple& get_iterator_tuple() const { return this->base().bases; }

  SURGE_HOST_DEVICE auto unwrapped() const { return unwrap_each(each{}); }

 private:
  SURGE_EITHER_SIDE
  template <class Tuple, std::size_t... I>
  SURGE_HOST_DEVICE zip_iterator(const Tuple& its, std::index_sequence<I...> /*parts*/,
                                 std::nullptr_t /*tag*/)
      : zip_iterator::adaptor(detail::lockstep<Iterators...>(get<I>(its)...)) {}

  SURGE_EITHER_SIDE
  template <std::size_t... I>
  SURGE_HOST_DEVICE auto unwrap_each(std::index_sequence<I...> /*parts*/) const {
    return detail::make_mapped<tuple<iterator_value_t<Iterators>...>>(
        detail::tie_elements{}, detail::unwrap(get<I>(get_iterator_tuple()))...);
  }
};

template <class... Iterators>
zip_iterator(tuple<Iterators...>) -> zip_iterator<tuple<Iterators...>>;
template <detail::iterator... Iterators>
zip_iterator(Iterators...) -> zip_iterator<tuple<Iterators...>>;

SURGE_EITHER_SIDE
template <class... Iterators>
SURGE_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(const tuple<Iterators...>& its) {
  return zip_iterator<tuple<Iterators...>>(its);
}

SURGE_EITHER_SIDE
template <detail::iterator... Iterators>
SURGE_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(Iterators... its) {
  return zip_iterator<tuple<Iterators...>>(its...);
}

SURGE_NAMESPACE_END
