// Copying and swapping between views, in any layouts and memories.
#pragma once

#include <surge/detail/transfer.h>
#include <surge/kernel/permute.h>
#include <surge/kernel/transpose.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Two views of one shape, for work that may take their elements in any order: that of the second's memory.
template <class In, class Out>
struct paired {
  layout<In::leaves + Out::leaves> space;
  index_t origins[In::leaves + Out::leaves] = {};
  typename In::source_type in;
  typename Out::source_type out;

  paired(const In& x, const Out& y) : space(detail::layout_of(~0U, x, y)), in(x.source()), out(y.source()) {
    space.follow_memory(In::leaves, In::leaves + Out::leaves, origins);
    in = shifted(in, origins);
    out = shifted(out, origins + In::leaves);
  }

  // Whether the input is the output's line of memory backwards.
  bool is_mirror() const {
    return space.rank == 1 && space.axes[0].strides[0] == -1 && space.is_contiguous(1);
  }
};

// Calls visit(from, to, count) for each innermost line.
template <class In, class Out>
void each_line(const In& x, const Out& y, auto visit) {
  const paired both(x, y);
  auto outer = both.space;
  outer.axes[0].extent = 1;
  outer.each_position([&](const index_t* offsets) {
    const auto from = shifted(both.in, offsets);
    const auto to = shifted(both.out, offsets + In::leaves);
    visit(both.space.template sequence<1>(from), both.space.template sequence<1>(to, In::leaves),
          both.space.axes[0].extent);
  });
}

// Where both sides are made of aligned 16-byte runs, those runs are copied as elements.
template <class T>
bool copy_as_chunks(auto& call, const T* in, T* out, const layout<2>& elements) {
  constexpr index_t per_chunk = 16;
  layout<2> space;  // of bytes
  space.append({backend::size_of<T>, {1, 1}});
  for (int d = 0; d < elements.rank; ++d) {
    const auto& [extent, strides] = elements.axes[d];
    space.append({extent, {strides[0] * backend::size_of<T>, strides[1] * backend::size_of<T>}});
  }
  space.simplify();
  auto& inner = space.axes[0];
  bool aligned = (kernel::address(in) | kernel::address(out)) % 16 == 0 && inner.strides[0] == 1 &&
                 inner.strides[1] == 1 && inner.extent % per_chunk == 0;
  inner.extent /= per_chunk;
  for (int d = 1; d < space.rank; ++d) {
    for (index_t& stride : space.axes[d].strides) {
      aligned &= stride % per_chunk == 0;
      stride /= per_chunk;
    }
  }
  space.simplify();
  if (!aligned || space.rank > max_rank) return false;
  kernel::permute<kernel::sixteen_bytes>(call, reinterpret_cast<const kernel::sixteen_bytes*>(in),
                                         reinterpret_cast<kernel::sixteen_bytes*>(out), space);
  return true;
}

template <class In, class Out>
void copy_on_device(auto& call, const In& x, const Out& y) {
  using T = typename In::value_type;
  const paired both(x, y);
  const index_t count = x.size();
  if (both.space.is_contiguous()) return kernel::map(call, both.in, both.out, count);
  if constexpr (std::is_pointer_v<typename In::source_type>) {
    if (both.is_mirror()) return kernel::map(call, reversed(both.in + 1), both.out, count);
    if constexpr (plain<T> && sizeof(T) != 16 && std::is_same_v<typename Out::source_type, T*>) {
      if (copy_as_chunks<T>(call, both.in, both.out, both.space)) return;
      if constexpr (sizeof(T) >= 4 && sizeof(T) < 16 && alignof(T) == sizeof(T)) {
        if (kernel::copy_by_transposing<T>(call, both.in, both.out, both.space)) return;
      }
    }
  }
  kernel::permute<T>(call, both.in, both.out, both.space);
}

template <class View>
void swap_on_device(auto& call, const View& a, const View& b) {
  using T = typename View::value_type;
  const paired both(a, b);
  if (both.is_mirror()) return kernel::exchange<T>(call, both.out, reversed(both.in + 1), a.size());
  kernel::permute<T, true>(call, both.in, both.out, both.space);
}

template <class In, class Out>
void copy_on_host(const In& x, const Out& y) {
  each_line(x, y, [](auto from, auto to, index_t count) { sequential::map(from, to, count); });
}

// The strides of a gapless array whose axes lie in the order of a view's, but for those that are `innermost`.
template <class View>
auto dense_strides_like(const View& x, axis_set innermost = 0) {
  auto strides = x.shape();
  const auto spacing = [&](int d) {
    return std::pair((innermost >> d & 1) != 0 ? -1 : std::abs(x.leaf_strides(0)[d]), -d);
  };
  for (int d = 0; d < x.rank(); ++d) {
    strides[d] = 1;
    for (int e = 0; e < x.rank(); ++e) strides[d] *= spacing(e) < spacing(d) ? x.shape()[e] : 1;
  }
  return strides;
}

// The elements cross in the device view's order, so a side that is gapless in that order is not staged.
template <bool ToDevice, class Call, class In, class Out>
void transfer_view(Call& call, const In& x, const Out& y) {
  using T = typename In::value_type;
  const dims<In::static_rank> strides =
      ToDevice ? dims<In::static_rank>(dense_strides_like(y)) : dense_strides_like(x);
  const auto staged = [&]<class Element>(Element* array) {
    return host_view<Element, In::static_rank>(array, x.shape(), strides);
  };
  const auto is_dense = [&](const auto& side) {
    bool dense = true;
    for (int d = 0; d < x.rank(); ++d) dense &= x.shape()[d] == 1 || side.strides()[d] == strides[d];
    return dense;
  };
  const auto copy_on = [&]<bool Device>(std::bool_constant<Device>, const auto& from, const auto& to) {
    if constexpr (Device) {
      copy_on_device(call, from, to);
    } else {
      copy_on_host(from, to);
    }
  };
  const T* from = nullptr;
  void* to = nullptr;
  if constexpr (is_array_of<typename In::source_type, T>) from = is_dense(x) ? x.data() : nullptr;
  if constexpr (takes_bytes_of<typename Out::source_type, T>) to = is_dense(y) ? y.data() : nullptr;
  transfer<T, ToDevice>(
      call, x.size(), from, to,
      [&](auto* array) { copy_on(std::bool_constant<!ToDevice>{}, x, staged(array)); },
      [&](auto* array) { copy_on(std::bool_constant<ToDevice>{}, staged(array), y); });
}

template <class In, class Out>
void copy_view(device_policy policy, const char* what, const In& x, const Out& y) {
  constexpr bool from_device = std::is_same_v<typename In::system, device_system_tag>;
  constexpr bool to_device = std::is_same_v<typename Out::system, device_system_tag>;
  check_writable<Out>();
  check_same_shape(what, x, y);
  check_views_overlap(what, x, y);
  if (x.empty()) return;
  if constexpr (SURGE_BACKEND_CPU || (!from_device && !to_device)) {
    copy_on_host(x, y);
  } else if constexpr (from_device && to_device) {
    on_device(policy, what, [&](auto& call) { copy_on_device(call, x, y); });
  } else {
    on_device(policy, what, [&](auto& call) { transfer_view<to_device>(call, x, y); });
  }
}

}  // namespace detail
SURGE_NAMESPACE_END
