#pragma once

#include <surge/core/cursor.h>
#include <surge/iterator/counting_iterator.h>

SURGE_NAMESPACE_BEGIN

// A stride that is known at run time, or at compile time.
template <class T>
struct runtime_value {
  T value;
};
template <auto Value>
struct compile_time_value {
  static constexpr decltype(Value) value = Value;
};

// The sequence base[0], base[stride], base[2 * stride], ...
template <class Iterator, class Stride = runtime_value<std::ptrdiff_t>>
class strided_iterator
    : public detail::adaptor<strided_iterator<Iterator, Stride>, Iterator, iterator_value_t<Iterator>,
                             iterator_reference_t<Iterator>, iterator_system_t<Iterator>> {
 public:
  strided_iterator() = default;
  SURGE_HOST_DEVICE explicit strided_iterator(const Iterator& base, Stride stride = {})
      : strided_iterator::adaptor(base), stride_(stride) {}

  SURGE_HOST_DEVICE std::ptrdiff_t stride() const { return static_cast<std::ptrdiff_t>(stride_.value); }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto unwrapped() const {
    if constexpr (std::is_pointer_v<detail::unwrapped_t<Iterator>>) {
      return detail::cursor<detail::unwrapped_t<Iterator>, 1>(detail::unwrap(this->base()), stride());
    } else {
      return detail::make_mapped<iterator_value_t<Iterator>>(
          element_at<detail::unwrapped_t<Iterator>>{detail::unwrap(this->base()), stride()},
          counting_iterator<index_t>(0));
    }
  }

 private:
  friend iterator_core_access;

  template <class Elements>
  struct element_at {
    using gives_places = void;
    Elements elements;
    std::ptrdiff_t stride;

    SURGE_EITHER_SIDE
    SURGE_HOST_DEVICE decltype(auto) operator()(index_t i) const { return *(elements + i * stride); }
  };

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE void advance(std::ptrdiff_t n) { this->base_reference() += n * stride(); }
  SURGE_HOST_DEVICE void increment() { advance(1); }
  SURGE_HOST_DEVICE void decrement() { advance(-1); }

  // An end that is not a whole number of strides away still ends the range after its last element.
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE std::ptrdiff_t distance_to(const strided_iterator& other) const {
    const auto gap = static_cast<std::ptrdiff_t>(other.base() - this->base());
    return gap / stride() + (gap % stride() == 0 ? 0 : (gap > 0) == (stride() > 0) ? 1 : -1);
  }

  Stride stride_{};
};

SURGE_EITHER_SIDE
template <class Iterator, class Step>
SURGE_HOST_DEVICE auto make_strided_iterator(Iterator base, Step stride) {
  return strided_iterator<Iterator, runtime_value<Step>>(base, {stride});
}

SURGE_EITHER_SIDE
template <auto Step, class Iterator>
SURGE_HOST_DEVICE auto make_strided_iterator(Iterator base) {
  return strided_iterator<Iterator, compile_time_value<Step>>(base);
}

SURGE_NAMESPACE_END
