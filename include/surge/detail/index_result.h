// Calls whose result is one count or index, which they return or, in their _into forms, leave in given
// memory.
#pragma once

#include <utility>

#include <surge/detail/overlap.h>
#include <surge/kernel/index_result.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using kernel::index_result;

// `out` is a pointer to an integer that can hold `largest`, or a view of one. It lies outside the views
// `others`.
template <class Out, class... Views>
index_result result_in(const char* what, Out&& out, index_t largest, const Views&... others) {
  const auto in_place = [&]<class Integer>(Integer* place) {
    check_fits<Integer>(what, largest);
    if (place == nullptr) reject(what, "the place for the result is a null pointer");
    (check_views_overlap(what, others, view<Integer, 0>(place, {}), false, "the result and another argument"),
     ...);
    return index_result{place, sizeof(Integer), {}};
  };
  if constexpr (viewable<Out>) {
    const auto place = as_view(out);
    if (place.size() != 1)
      reject(what, "the result needs one element, and its output has shape ", to_string(place.shape()));
    return in_place(place.data());
  } else {
    return in_place(unwrap(std::decay_t<Out>(out)));
  }
}

// Runs work(call, result) on the device. If the result has no place, waits for it and gives it.
template <class Work>
index_t index_on_device(device_policy policy, const char* what, index_result result, bool may_watch,
                        Work work) {
  index_t value = 0;
  on_device(policy, what, [&](auto& call) {
    if (result.place == nullptr) result.for_host = call.template result_board<index_t>();
    work(call, result);
    if (result.place == nullptr) call.receive(result.for_host, value, may_watch);
  });
  return value;
}

}  // namespace detail
SURGE_NAMESPACE_END
