// The part of copy.h that the containers bring with them.
#pragma once

#include <surge/detail/copy_range.h>
#include <surge/detail/copy_view.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct copy_overloads : copy_range_overloads<false> {
  using copy_range_overloads::run;

  template <class Policy, viewable X, viewable Out>
  static void run(Policy policy, X&& x, Out&& out) {
    copy_view(on_stream_of(policy), "copy", as_view(x), as_view(out));
  }
};

}  // namespace detail

// copy([policy,] first, last, out) and copy_n([policy,] first, count, out) copy within or between host and
// device memory, and give the end of the output. Overlapping device ranges throw std::invalid_argument.
//
// copy([policy,] x, out) copies between views of one shape, whatever their layouts and memories.
SURGE_CONSTANT detail::algorithm<detail::copy_overloads> copy{};
SURGE_CONSTANT detail::algorithm<detail::copy_n_overloads<false>> copy_n{};

SURGE_NAMESPACE_END
