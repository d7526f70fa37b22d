#pragma once

#include <surge/core/adaptor.h>

SURGE_NAMESPACE_BEGIN

// The sequence start, start + 1, start + 2, ...
template <class T, class System = use_default, class Traversal = use_default, class Difference = use_default>
class counting_iterator : public detail::adaptor<counting_iterator<T, System, Traversal, Difference>, T, T, T,
                                                 detail::given_or<System, any_system_tag>> {
 public:
  counting_iterator() = default;
  SURGE_HOST_DEVICE constexpr explicit counting_iterator(T start) : counting_iterator::adaptor(start) {}
  template <class Other>
    requires(!std::is_same_v<Other, System>)
  SURGE_HOST_DEVICE constexpr counting_iterator(
      const counting_iterator<T, Other, Traversal, Difference>& other)
      : counting_iterator(other.base()) {}

  SURGE_HOST_DEVICE constexpr T operator*() const { return this->base(); }
};

template <class T>
SURGE_HOST_DEVICE constexpr counting_iterator<T> make_counting_iterator(T start) {
  return counting_iterator<T>(start);
}

SURGE_NAMESPACE_END
