// The random fill of a view under any policy.
#pragma once

#include <surge/detail/map.h>
#include <surge/iterator/counting_iterator.h>
#include <surge/kernel/random.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Item i of a strided fill is `length` neighbours along the innermost axis, which come from one block of
// bits.
template <class T, class Draw, class Places, class Positions>
struct strided_draws {
  using drawn = drawn_run<T, Draw>;
  random_source source;
  Draw draw;
  Places places;
  Positions positions;
  index_t stride;
  int length;

  SURGE_HOST_DEVICE void operator()(index_t i) const {
    const index_t position = positions[i];
    drawn(source, draw, source.first_block() + position / drawn::size)
        .write(&places[i], stride, static_cast<int>(position % drawn::size), length);
  }
};

template <class Policy, class View, class Draw>
void fill_from(Policy policy, const char* what, const View& x, const random_source& source,
               const Draw& draw) {
  using T = typename View::value_type;
  constexpr int run = drawn_run<T, Draw>::size;
  const counting_iterator<index_t> counted(0);
  auto space = layout_of(
      ~0U, x,
      basic_view<counting_iterator<index_t>, View::static_rank, typename View::system>(counted, x.shape()));
  if (space.is_contiguous()) {
    if constexpr (uses_kernels<Policy>) {
      on_device(policy, what,
                [&](auto& call) { kernel::fill_random(call, source, draw, x.data(), x.size()); });
    } else {
      for (index_t i = 0; i < x.size(); i += run)
        drawn_run<T, Draw>(source, draw, source.first_block() + i / run)
            .write(x.data() + i, 1, 0, backend::count_within(i, x.size(), run));
    }
    return;
  }
  // Positions travel with the elements, so the fill can follow memory.
  auto& inner = space.axes[0];
  const index_t stride = inner.strides[0];
  const int length = inner.extent % run == 0 ? run : 1;
  inner = {inner.extent / length, {stride * length, length}};
  index_t origins[2] = {};
  space.follow_memory(0, 1, origins);
  constexpr int rank = places_of(View::static_rank);
  auto places = space.template sequence<rank>(x.data() + origins[0]);
  auto positions = space.template sequence<rank>(counted + origins[1], 1);
  visit_n(policy, what, counted, space.size(),
          strided_draws<T, Draw, decltype(places), decltype(positions)>{source, draw, places, positions,
                                                                        stride, length});
}

}  // namespace detail
SURGE_NAMESPACE_END
