// Strided N-dimensional views. They own nothing, and are passed to kernels by value.
#pragma once

#include <surge/core/device_ptr.h>
#include <surge/core/view_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <class M>
concept mdspan_like = requires(const M& span) {
  span.data_handle();
  span.extent(0);
  span.stride(0);
  M::rank();
};

template <class Source, class System>
struct view_reference {
  using type = source_value_t<Source>;
};
template <class T, class System>
struct view_reference<T*, System> {
  using type = std::conditional_t<std::is_same_v<System, device_system_tag>, device_reference<T>, T&>;
};

}  // namespace detail

// `Source` is a pointer, or what map() makes. Use it through the names `view` and `host_view`. Functions that
// are given a bad axis, index or shape throw on the host and stop a kernel.
template <class Source, int Rank, class System>
class basic_view {
  static constexpr bool in_memory = std::is_pointer_v<Source>;
  static constexpr bool on_device = std::is_same_v<System, device_system_tag>;
  using index = detail::checked_index;
  template <int NewRank>
  using with_rank = basic_view<Source, NewRank, System>;

 public:
  using source_type = Source;
  using value_type = detail::source_value_t<Source>;
  using reference = typename detail::view_reference<Source, System>::type;
  using iterator = view_iterator<basic_view>;
  using system = System;
  static constexpr int static_rank = Rank;
  static constexpr int leaves = detail::leaves_of<Source>;

  basic_view() = default;

  // Row-major elements, or any strides, counted in elements.
  SURGE_HOST_DEVICE basic_view(Source first, const dims<Rank>& shape)
      : basic_view(first, shape, detail::row_major_strides(shape)) {}
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE basic_view(Source first, const dims<Rank>& shape, const dims<Rank>& strides)
      : source_(first), shape_(shape) {
    detail::checked_size(shape);
    detail::require(strides.size() == shape.size(), "surge::view: %lld strides were given for %lld extents",
                    strides.size(), shape.size());
    for (dims<Rank>& list : strides_) list = strides;
  }

  template <class T>
    requires(on_device && std::is_convertible_v<T*, Source>)
  SURGE_HOST_DEVICE basic_view(device_ptr<T> first, const dims<Rank>& shape)
      : basic_view(first.get(), shape) {}
  template <class T>
    requires(on_device && std::is_convertible_v<T*, Source>)
  SURGE_HOST_DEVICE basic_view(device_ptr<T> first, const dims<Rank>& shape, const dims<Rank>& strides)
      : basic_view(first.get(), shape, strides) {}

  // To const elements, and to or from a dynamic rank.
  template <class T, int OtherRank>
    requires(in_memory && std::is_same_v<const T, const std::remove_pointer_t<Source>> &&
             std::is_convertible_v<T*, Source> &&
             (OtherRank == Rank || OtherRank == dynamic_rank || Rank == dynamic_rank))
  SURGE_HOST_DEVICE basic_view(const basic_view<T*, OtherRank, System>& other)
      : basic_view(other.data(), other.shape(), other.strides()) {}

  // From std::mdspan or its like, whose memory the caller knows to be on this side.
  SURGE_EITHER_SIDE
  template <detail::mdspan_like M>
  SURGE_HOST_DEVICE basic_view(const M& span) : source_(span.data_handle()) {
    static_assert(Rank == dynamic_rank || static_cast<int>(M::rank()) == Rank,
                  "surge: the mdspan has another rank");
    shape_.resize(M::rank());
    strides_[0] = shape_;
    if constexpr (M::rank() > 0) {
      for (int d = 0; d < rank(); ++d) {
        shape_[d] = index(span.extent(static_cast<decltype(M::rank())>(d))).value;
        strides_[0][d] = index(span.stride(static_cast<decltype(M::rank())>(d))).value;
      }
    }
  }

  SURGE_HOST_DEVICE int rank() const { return shape_.size(); }
  SURGE_HOST_DEVICE const dims<Rank>& shape() const { return shape_; }
  SURGE_HOST_DEVICE index_t extent(int axis_number) const { return shape_[checked_axis(axis_number)]; }
  SURGE_HOST_DEVICE index_t size() const {
    index_t product = 1;
    for (const index_t length : shape_) product *= length;
    return product;
  }
  SURGE_HOST_DEVICE bool empty() const { return size() == 0; }

  // The address of the first element, and the strides in elements. A lazy view has neither.
  SURGE_HOST_DEVICE Source data() const
    requires in_memory
  {
    return source_;
  }
  SURGE_HOST_DEVICE const dims<Rank>& strides() const
    requires in_memory
  {
    return strides_[0];
  }
  SURGE_HOST_DEVICE index_t stride(int axis_number) const
    requires in_memory
  {
    return strides_[0][checked_axis(axis_number)];
  }

  // The element itself, for code that runs where the memory is. Indices are checked under SURGE_BOUNDS_CHECK.
  SURGE_EITHER_SIDE
  template <std::integral... I>
  SURGE_HOST_DEVICE decltype(auto) operator()(I... indices) const {
    if constexpr (on_device && !SURGE_BACKEND_CPU) {
      SURGE_BY_SIDE(
          , detail::require(
                false, "surge::view: x(i, j) on device memory is for kernels; on the host use x.at(i, j)"));
    }
    return read(locate<SURGE_BOUNDS_CHECK>(indices...));
  }
  SURGE_HOST_DEVICE decltype(auto) operator[](index_t i) const
    requires(Rank == 1)
  {
    return (*this)(i);
  }

  // Always checks its indices, and reaches device memory from the host too. Throws std::out_of_range.
  template <std::integral... I>
  SURGE_HOST_DEVICE reference at(I... indices) const {
    return refer(locate<true>(indices...));
  }

  // Element i in row-major order.
  SURGE_HOST_DEVICE reference flat(index_t i) const {
    index_t offsets[leaves] = {};
    for (int d = rank() - 1; d >= 0; --d) {
      const index_t rest = d == 0 ? 0 : i / shape_[d];
      for (int leaf = 0; leaf < leaves; ++leaf) offsets[leaf] += (i - rest * shape_[d]) * strides_[leaf][d];
      i = rest;
    }
    return refer(detail::shifted(source_, offsets));
  }
  // Random-access iterators in row-major order.
  SURGE_HOST_DEVICE iterator begin() const { return {*this, 0}; }
  SURGE_HOST_DEVICE iterator end() const { return {*this, size()}; }

  // Elements first, first + step, ... before `last`. Negative positions count from the end, except that with
  // a negative step a `last` of -1 runs through element 0.
  SURGE_HOST_DEVICE basic_view slice(int axis_number, index first, index last, index step = 1) const {
    const int d = checked_axis(axis_number);
    const index_t n = shape_[d];
    const index_t by = step.value;
    detail::require(by != 0, "surge::view::slice: the step is 0");
    const index_t from = first.value < 0 && !(by < 0 && n == 0) ? first.value + n : first.value;
    const index_t to = last.value < (by < 0 ? -1 : 0) ? last.value + n : last.value;
    detail::require<std::out_of_range>(
        by > 0 ? 0 <= from && from <= to && to <= n : -1 <= to && to <= from && from < n,
        "surge::view::slice: %lld to %lld is not a range of an axis of %lld elements", first.value,
        last.value, n);
    const index_t count = from == to ? 0 : 1 + (to - from + (by < 0 ? 1 : -1)) / by;
    basic_view part = advanced(d, count == 0 ? 0 : from);
    part.shape_[d] = count;
    for (dims<Rank>& list : part.strides_) list[d] *= count > 1 ? by : 1;
    return part;
  }

  // The view with one axis backwards.
  SURGE_HOST_DEVICE basic_view flip(int axis_number) const {
    return slice(axis_number, extent(axis_number) - 1, -1, -1);
  }

  // The view without an axis, at one position of it; a negative one counts from the end.
  SURGE_HOST_DEVICE auto select(int axis_number, index position) const {
    const int d = checked_axis(axis_number);
    const index_t i = position.value < 0 ? position.value + shape_[d] : position.value;
    detail::require<std::out_of_range>(
        0 <= i && i < shape_[d], "surge::view::select: index %lld is outside axis %lld of %lld elements",
        position.value, d, shape_[d]);
    constexpr int lower = detail::rank_without(Rank, 1);
    return advanced(d, i).rearranged(detail::without<lower>(shape_, 1U << d), [&](const dims<Rank>& list) {
      return detail::without<lower>(list, 1U << d);
    });
  }

  // Axis d of the result is axis order[d] of this view.
  SURGE_HOST_DEVICE basic_view permute(const dims<Rank>& order) const {
    detail::require(order.size() == rank(), "surge::view::permute: %lld axes were given for rank %lld",
                    order.size(), rank());
    detail::axis_set seen = 0;
    for (const index_t number : order) {
      const detail::axis_set bit = 1U << checked_axis(number);
      detail::require((seen & bit) == 0, "surge::view::permute: axis %lld is given twice", number);
      seen |= bit;
    }
    const auto reorder = [&](const dims<Rank>& list) {
      dims<Rank> result = list;
      for (int d = 0; d < rank(); ++d) result[d] = list[checked_axis(order[d])];
      return result;
    };
    return rearranged(reorder(shape_), reorder);
  }

  // The same elements in row-major order under another shape, in which one extent may be -1. It throws if the
  // strides cannot express that: copy such a view to an array first.
  template <int NewRank>
  SURGE_HOST_DEVICE with_rank<NewRank> reshape(dims<NewRank> shape) const {
    int inferred = -1;
    for (int d = 0; d < shape.size(); ++d) {
      if (shape[d] == -1 && inferred < 0) shape[inferred = d] = 1;
    }
    const index_t given = detail::checked_size(shape);
    if (inferred >= 0 && given > 0) shape[inferred] = size() / given;
    detail::require(detail::checked_size(shape) == size(),
                    "surge::view::reshape: %lld elements do not fill a shape of %lld", size(), given);
    return rearranged(shape, [&](const dims<Rank>& list) { return reshaped_strides(list, shape); });
  }
  template <std::size_t Count>
  SURGE_HOST_DEVICE with_rank<Count> reshape(const index (&shape)[Count]) const {
    return reshape(dims<Count>(shape));
  }
  template <detail::integer_list List>
  with_rank<dynamic_rank> reshape(const List& shape) const {
    return reshape(dims<dynamic_rank>(shape));
  }

  // Repeats the view along new leading axes and along axes of extent 1, as NumPy does.
  template <int NewRank>
  SURGE_HOST_DEVICE with_rank<NewRank> broadcast_to(const dims<NewRank>& shape) const {
    detail::checked_size(shape);
    const int added = shape.size() - rank();
    detail::require(added >= 0, "surge::view::broadcast_to: rank %lld is below the view's %lld", shape.size(),
                    rank());
    for (int d = 0; d < rank(); ++d) {
      detail::require(shape_[d] == 1 || shape_[d] == shape[d + added],
                      "surge::view::broadcast_to: axis %lld of %lld elements cannot become %lld", d,
                      shape_[d], shape[d + added]);
    }
    return rearranged(shape, [&](const dims<Rank>& list) {
      dims<NewRank> result = shape;
      for (int d = 0; d < shape.size(); ++d)
        result[d] = d >= added && shape_[d - added] == shape[d] ? list[d - added] : 0;
      return result;
    });
  }
  template <std::size_t Count>
  SURGE_HOST_DEVICE with_rank<Count> broadcast_to(const index (&shape)[Count]) const {
    return broadcast_to(dims<Count>(shape));
  }
  template <detail::integer_list List>
  with_rank<dynamic_rank> broadcast_to(const List& shape) const {
    return broadcast_to(dims<dynamic_rank>(shape));
  }

  // For the algorithms: what the view reads, and each leaf's strides.
  SURGE_HOST_DEVICE const Source& source() const { return source_; }
  SURGE_HOST_DEVICE const dims<Rank>& leaf_strides(int leaf) const { return strides_[leaf]; }
  SURGE_HOST_DEVICE dims<Rank>& leaf_strides(int leaf) { return strides_[leaf]; }

 private:
  template <class, int, class>
  friend class basic_view;

  struct unchecked {};
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE basic_view(unchecked /*tag*/, const Source& first, const dims<Rank>& shape)
      : source_(first), shape_(shape) {}

  SURGE_HOST_DEVICE int checked_axis(index_t number) const {
    detail::require(-rank() <= number && number < rank(),
                    "surge::view: axis %lld is out of range for rank %lld", number, rank());
    return static_cast<int>(number < 0 ? number + rank() : number);
  }

  template <bool Checked, class... I>
  SURGE_HOST_DEVICE Source locate(I... indices) const {
    static_assert(Rank == dynamic_rank || sizeof...(I) == Rank, "surge: give one index for each axis");
    constexpr int count = sizeof...(I);
    if (Checked)
      detail::require(count == rank(), "surge::view: %lld indices were given for rank %lld", count, rank());
    const index_t position[] = {static_cast<index_t>(indices)..., 0};
    index_t offsets[leaves] = {};
    SURGE_UNROLL
    for (int d = 0; d < count; ++d) {
      if (Checked) {
        detail::require<std::out_of_range>(0 <= position[d] && position[d] < shape_[d],
                                           "surge::view: index %lld is outside axis %lld of %lld elements",
                                           position[d], d, shape_[d]);
      }
      for (int leaf = 0; leaf < leaves; ++leaf) offsets[leaf] += position[d] * strides_[leaf][d];
    }
    return detail::shifted(source_, offsets);
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE static decltype(auto) read(const Source& at) { return *at; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE static reference refer(const Source& at) {
    if constexpr (in_memory && on_device) {
      return *device_pointer_cast(at);
    } else {
      if constexpr (on_device && !SURGE_BACKEND_CPU) {
        SURGE_BY_SIDE(
            , detail::require(
                  false, "surge::view: the host cannot read a lazy view of device memory; copy it first"));
      }
      return *at;
    }
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE basic_view advanced(int d, index_t count) const {
    index_t offsets[leaves];
    for (int leaf = 0; leaf < leaves; ++leaf) offsets[leaf] = count * strides_[leaf][d];
    basic_view later = *this;
    later.source_ = detail::shifted(source_, offsets);
    return later;
  }

  // The same source under `shape`, with change(strides) for each leaf.
  SURGE_EITHER_SIDE
  template <int NewRank, class Change>
  SURGE_HOST_DEVICE with_rank<NewRank> rearranged(const dims<NewRank>& shape, Change change) const {
    with_rank<NewRank> result({}, source_, shape);
    for (int leaf = 0; leaf < leaves; ++leaf) result.strides_[leaf] = change(strides_[leaf]);
    return result;
  }

  // From the innermost axis out, each new axis is cut from a run of old axes whose strides line up.
  template <int NewRank>
  SURGE_HOST_DEVICE dims<NewRank> reshaped_strides(const dims<Rank>& old_strides,
                                                   const dims<NewRank>& shape) const {
    dims<NewRank> result = detail::row_major_strides(shape);
    if (empty()) return result;
    index_t run = 1;
    index_t step = 1;
    for (int d = shape.size() - 1, old = rank() - 1; d >= 0; --d) {
      for (; run % shape[d] != 0; --old) {
        if (run == 1) step = old_strides[old];
        detail::require(
            shape_[old] == 1 || old_strides[old] == step * run,
            "surge::view::reshape: axis %lld does not line up with the next in memory; copy the view first",
            old);
        run *= shape_[old];
      }
      result[d] = step;
      step *= shape[d];
      run /= shape[d];
    }
    return result;
  }

  Source source_{};
  dims<Rank> shape_;
  dims<Rank> strides_[leaves];
};

// A view of device memory, and one of host memory.
template <class T, int Rank = dynamic_rank>
using view = basic_view<T*, Rank, device_system_tag>;
template <class T, int Rank = dynamic_rank>
using host_view = basic_view<T*, Rank, host_system_tag>;

namespace detail {

// The view of anything that algorithms take as one: a view, an array, a vector or a standard contiguous
// container.
template <class Source, int Rank, class System>
basic_view<Source, Rank, System> as_view(const basic_view<Source, Rank, System>& x) {
  return x;
}
template <class Array>
auto as_view(Array& x) -> decltype(x.view()) {
  return x.view();
}
template <class Vector>
  requires requires(Vector& x) {
    raw_pointer_cast(x.data());
    x.size();
    requires !requires { x.shape(); };
  }
auto as_view(Vector& x) {
  using System =
      std::conditional_t<any_in<host_system_tag, decltype(x.data())>, host_system_tag, device_system_tag>;
  return basic_view<decltype(raw_pointer_cast(x.data())), 1, System>(raw_pointer_cast(x.data()), x.size());
}

template <class X>
using view_t = decltype(detail::as_view(std::declval<std::remove_reference_t<X>&>()));

template <class X>
concept viewable = requires { typename view_t<X>; };

template <class X>
using view_value_t = typename view_t<X>::value_type;

// Gives use(sequences...), which are the elements of views in row-major order.
template <class... Views>
auto in_row_major_order(auto use, const Views&... views) {
  if ((layout_of(~0U, views).is_contiguous() && ...)) return use(views.source()...);
  return use(unwrap(views.begin())...);
}

}  // namespace detail
SURGE_NAMESPACE_END
