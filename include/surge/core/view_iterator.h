#pragma once

#include <surge/core/adaptor.h>
#include <surge/core/layout.h>

SURGE_NAMESPACE_BEGIN

// The elements of a view in row-major order. It holds a copy of the view, so it may outlive it.
template <class View>
class view_iterator : public detail::adaptor<view_iterator<View>, index_t, typename View::value_type,
                                             typename View::reference, typename View::system> {
 public:
  view_iterator() = default;
  SURGE_HOST_DEVICE view_iterator(const View& elements, index_t position)
      : view_iterator::adaptor(position), view_(elements) {}

  SURGE_HOST_DEVICE typename View::reference operator*() const { return view_.flat(this->base()); }

  auto unwrapped() const {
    return detail::layout_of(~0U, view_)
               .template sequence<detail::places_of(View::static_rank)>(view_.source()) +
           this->base();
  }

 private:
  View view_;
};

SURGE_NAMESPACE_END
