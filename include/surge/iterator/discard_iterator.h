#pragma once

#include <surge/core/adaptor.h>

SURGE_NAMESPACE_BEGIN

// An output that keeps nothing but its position.
template <class System = use_default>
class discard_iterator : public detail::adaptor<discard_iterator<System>, index_t, detail::anything,
                                                detail::anything, detail::given_or<System, any_system_tag>> {
 public:
  SURGE_HOST_DEVICE constexpr explicit discard_iterator(index_t position)
      : discard_iterator::adaptor(position) {}
  discard_iterator() = default;

  SURGE_HOST_DEVICE constexpr detail::anything operator*() const { return {}; }
};

SURGE_HOST_DEVICE constexpr discard_iterator<> make_discard_iterator(index_t position = 0) {
  return discard_iterator<>(position);
}

SURGE_NAMESPACE_END
