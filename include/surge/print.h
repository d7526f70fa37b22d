// Views and arrays print like NumPy's arrays.
#pragma once

#include <sstream>
#include <vector>

#include <surge/detail/array.h>
#include <surge/detail/format.h>
#include <surge/iterator/counting_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// The i-th of the elements that are shown.
template <class View>
struct shown_element {
  View x;
  dims<View::static_rank> shown;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE typename View::value_type operator()(index_t i) const {
    index_t offsets[View::leaves] = {};
    for (int d = x.rank() - 1; d >= 0; i /= shown[d], --d) {
      const index_t place = i % shown[d] + (i % shown[d] < edge_items ? 0 : x.shape()[d] - shown[d]);
      for (int leaf = 0; leaf < View::leaves; ++leaf) offsets[leaf] += place * x.leaf_strides(leaf)[d];
    }
    return *shifted(x.source(), offsets);
  }
};

template <class View>
std::string printed(const View& x) {
  using T = typename View::value_type;
  auto shown = x.shape();
  for (int d = 0; d < x.rank(); ++d) {
    if (x.size() > summary_threshold) shown[d] = backend::least<index_t>(shown[d], 2 * edge_items);
  }
  const index_t count = checked_size(shown);
  host_array<T, 1> values(count, for_overwrite{});
  copy_between<T, std::is_same_v<typename View::system, host_system_tag>, true>(
      device, detail::make_mapped(shown_element<View>{x, shown}, counting_iterator<index_t>(0)), count,
      values.raw_view().data());
  return bracketed(formatted(values.begin(), values.end(), x.rank() == 0), x.shape(), shown);
}

template <class T, int Rank, class System>
std::ostream& operator<<(std::ostream& out, const basic_array<T, Rank, System>& x) {
  return out << detail::printed(at_rest(x).view());
}

}  // namespace detail

// Over 1000 elements, only three at each end of each axis are read and shown.
template <class Source, int Rank, class System>
std::ostream& operator<<(std::ostream& out, const basic_view<Source, Rank, System>& x) {
  return out << detail::printed(x);
}

template <int Rank>
std::ostream& operator<<(std::ostream& out, const dims<Rank>& list) {
  return out << to_string(list);
}

SURGE_NAMESPACE_END
