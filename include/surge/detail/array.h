// The one owning array behind device_array and host_array.
#pragma once

#include <surge/core/view.h>
#include <surge/detail/copy_view.h>
#include <surge/detail/storage.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Row-major elements with a shape.
template <class T, int Rank, class System>
class basic_array {
  using elements = storage<T, System>;

 public:
  using value_type = T;
  using iterator = typename elements::template pointer_to<T>;
  using const_iterator = typename elements::template pointer_to<const T>;
  using view_type = basic_view<T*, Rank, System>;
  using const_view_type = basic_view<const T*, Rank, System>;

  // No elements, or the one element of rank 0.
  basic_array() : basic_array(empty_shape()) {}
  explicit basic_array(const dims<Rank>& shape) : basic_array(reserved{}, shape) {
    elements_.append_defaults(elements_.capacity());
  }
  explicit basic_array(std::initializer_list<checked_index> shape) : basic_array(dims<Rank>(shape)) {}
  basic_array(const dims<Rank>& shape, const T& value) : basic_array(reserved{}, shape) {
    elements_.append_copies(elements_.capacity(), value);
  }
  basic_array(const dims<Rank>& shape, no_init_t /*tag*/) : basic_array(shape, for_overwrite{}) {
    elements::check_no_init();
  }
  basic_array(const dims<Rank>& shape, for_overwrite tag) : basic_array(reserved{}, shape, tag.usage) {
    elements_.append_unwritten(elements_.capacity());
  }

  // Ordered on the policy's stream, which must outlive the array. Moves and assignments take the stream
  // along, and copies have none.
  template <stream_for<System> Policy>
  basic_array(Policy policy, const dims<Rank>& shape)
      : basic_array(reserved{}, shape, {policy.stream, policy.waits}) {
    elements_.append_defaults(elements_.capacity());
  }
  template <stream_for<System> Policy>
  basic_array(Policy policy, const dims<Rank>& shape, const T& value)
      : basic_array(reserved{}, shape, {policy.stream, policy.waits}) {
    elements_.append_copies(elements_.capacity(), value);
  }
  template <stream_for<System> Policy>
  basic_array(Policy policy, const dims<Rank>& shape, no_init_t /*tag*/)
      : basic_array(shape, for_overwrite({policy.stream, policy.waits})) {
    elements::check_no_init();
  }

  basic_array(const basic_array& other) : basic_array(reserved{}, other.shape_) {
    elements_.append(at_rest(other).begin(), other.elements_.size());
  }
  basic_array(basic_array&& other) noexcept
      : shape_(std::exchange(other.shape_, empty_shape())), elements_(std::move(other.elements_)) {}
  ~basic_array() = default;

  // A copy of any view or array of this rank, from either memory.
  template <viewable X>
    requires(!integer_list<X> || requires(X& x) { x.shape(); })
  explicit basic_array(const X& x) : basic_array(dims<Rank>(as_view(x).shape()), for_overwrite{}) {
    copy_view(device, "array", as_view(at_rest(x)), raw_view());
  }

  basic_array& operator=(basic_array other) noexcept {
    std::swap(shape_, other.shape_);
    std::swap(elements_, other.elements_);
    return *this;
  }

  view_type view() { return {raw_pointer_cast(data()), shape_}; }
  const_view_type view() const { return {raw_pointer_cast(data()), shape_}; }
  operator view_type() { return view(); }
  operator const_view_type() const { return view(); }

  // For algorithms: the elements as memory in which to construct them.
  basic_view<raw<T>*, Rank, System> raw_view() { return {as_raw(raw_pointer_cast(data())), shape_}; }

  stream_t stream() const { return elements_.stream(); }
  void wait_for_stream() const { elements_.wait_for_stream(); }
  // For algorithms: the stream's work so far writes the elements.
  void mark_written(stream_t stream) { elements_.mark_written(stream); }

  int rank() const { return shape_.size(); }
  const dims<Rank>& shape() const { return shape_; }
  index_t extent(int axis_number) const { return view().extent(axis_number); }
  index_t size() const { return static_cast<index_t>(elements_.size()); }
  bool empty() const { return size() == 0; }

  iterator data() { return elements_.begin(); }
  const_iterator data() const { return elements_.begin(); }
  iterator begin() { return data(); }
  iterator end() { return data() + size(); }
  const_iterator begin() const { return data(); }
  const_iterator end() const { return data() + size(); }

  // One element, with its indices checked.
  template <std::integral... I>
  decltype(auto) operator()(I... indices) {
    wait_for_stream();
    return view().at(indices...);
  }
  template <std::integral... I>
  decltype(auto) operator()(I... indices) const {
    wait_for_stream();
    return view().at(indices...);
  }

 private:
  struct reserved {
    explicit reserved() = default;
  };
  basic_array(reserved /*tag*/, const dims<Rank>& shape, backend::usage use = {})
      : shape_(shape), elements_(static_cast<std::size_t>(checked_size(shape)), {}, use) {}

  static dims<Rank> empty_shape() {
    dims<Rank> shape;
    if constexpr (Rank == dynamic_rank) shape.count = 1;
    return shape;
  }

  dims<Rank> shape_;
  elements elements_;
};

}  // namespace detail

// An N-dimensional row-major array that owns its memory: zeroed unless it is given a value or no_init.
template <class T, int Rank = dynamic_rank>
using device_array = detail::basic_array<T, Rank, device_system_tag>;
template <class T, int Rank = dynamic_rank>
using host_array = detail::basic_array<T, Rank, host_system_tag>;

SURGE_NAMESPACE_END
