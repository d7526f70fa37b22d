#pragma once

#include <surge/core/adaptor.h>

SURGE_NAMESPACE_BEGIN

// One value at every position. Positions are 64-bit whatever `Index` is.
template <class T, class Index = use_default, class System = use_default>
class constant_iterator : public detail::adaptor<constant_iterator<T, Index, System>, index_t, T, T,
                                                 detail::given_or<System, any_system_tag>> {
 public:
  constant_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr explicit constant_iterator(const T& value, index_t position = 0)
      : constant_iterator::adaptor(position), value_(value) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr T operator*() const { return value_; }
  SURGE_HOST_DEVICE constexpr const T& value() const { return value_; }

 private:
  T value_;
};

template <class T>
SURGE_HOST_DEVICE constexpr constant_iterator<T> make_constant_iterator(T value, index_t position = 0) {
  return constant_iterator<T>(value, position);
}

SURGE_NAMESPACE_END
