#pragma once

#include <surge/core/adaptor.h>

SURGE_NAMESPACE_BEGIN

// The sequence elements[indices[0]], elements[indices[1]], ..., which can be written too.
template <class Elements, class Indices, class Value = iterator_value_t<Elements>>
class permutation_iterator : public detail::adaptor<permutation_iterator<Elements, Indices, Value>, Indices,
                                                    Value, decltype(*std::declval<const Elements&>()),
                                                    detail::joint_system<Elements, Indices>> {
 public:
  permutation_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE permutation_iterator(const Elements& elements, const Indices& indices)
      : permutation_iterator::adaptor(indices), elements_(elements) {}
  template <class OtherElements, class OtherIndices>
    requires(std::is_convertible_v<OtherElements, Elements> && std::is_convertible_v<OtherIndices, Indices>)
  SURGE_HOST_DEVICE permutation_iterator(
      const permutation_iterator<OtherElements, OtherIndices, Value>& other)
      : permutation_iterator(other.elements(), other.base()) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE decltype(*std::declval<const Elements&>()) operator*() const {
    return *(elements_ + static_cast<std::ptrdiff_t>(*this->base()));
  }

  SURGE_HOST_DEVICE const Elements& elements() const { return elements_; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto unwrapped() const {
    return permutation_iterator<detail::unwrapped_t<Elements>, detail::unwrapped_t<Indices>, Value>(
        detail::unwrap(elements_), detail::unwrap(this->base()));
  }

 private:
  Elements elements_{};
};

template <class Elements, class Indices>
permutation_iterator(Elements, Indices) -> permutation_iterator<Elements, Indices>;

SURGE_EITHER_SIDE
template <class Elements, class Indices>
SURGE_HOST_DEVICE permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                                    Indices indices) {
  return {elements, indices};
}

SURGE_NAMESPACE_END
