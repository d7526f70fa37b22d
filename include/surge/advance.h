#pragma once

#include <surge/iterator/iterator_traits.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct advance_function {
  template <class Iterator, class Distance>
  SURGE_HOST_DEVICE void operator()(Iterator& it, Distance count) const {
    advance_by(it, static_cast<index_t>(count));
  }
};

template <int Direction>
struct step_function {
  SURGE_EITHER_SIDE
  template <class Iterator, class Distance = int>
  SURGE_HOST_DEVICE Iterator operator()(Iterator it, Distance count = 1) const {
    advance_by(it, Direction * static_cast<index_t>(count));
    return it;
  }
};

struct distance_function {
  SURGE_EITHER_SIDE
  template <class Iterator>
  SURGE_HOST_DEVICE iterator_difference_t<Iterator> operator()(Iterator first, Iterator last) const {
    return static_cast<iterator_difference_t<Iterator>>(distance_between(first, last));
  }
};

}  // namespace detail

// As in the standard library, and usable in kernels with any iterator.
SURGE_CONSTANT detail::advance_function advance{};
SURGE_CONSTANT detail::step_function<1> next{};
SURGE_CONSTANT detail::step_function<-1> prev{};
SURGE_CONSTANT detail::distance_function distance{};

SURGE_NAMESPACE_END
