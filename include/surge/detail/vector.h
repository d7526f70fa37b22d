// The one vector behind host_vector, device_vector and universal_vector.
#pragma once

#include <initializer_list>
#include <vector>

#include <surge/core/require.h>
#include <surge/detail/storage.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// A call that has to grow beyond the capacity and fails leaves the vector as it was.
template <class T, class System, class Allocator = default_allocator<T, System>>
class vector {
  using elements = storage<T, System, Allocator>;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename elements::template pointer_to<T>;
  using const_pointer = typename elements::template pointer_to<const T>;
  using reference = typename iterator_traits<pointer>::reference;
  using const_reference = typename iterator_traits<const_pointer>::reference;
  using iterator = pointer;
  using const_iterator = const_pointer;
  using reverse_iterator = surge::reverse_iterator<iterator>;
  using const_reverse_iterator = surge::reverse_iterator<const_iterator>;

  vector() = default;
  explicit vector(const Allocator& allocator) : elements_(0, allocator) {}
  explicit vector(size_type count, const Allocator& allocator = Allocator()) : elements_(count, allocator) {
    elements_.append_defaults(count);
  }
  vector(size_type count, no_init_t /*tag*/) { resize(count, no_init); }
  vector(size_type count, default_init_t /*tag*/) { resize(count, default_init); }
  vector(size_type count, const T& value, const Allocator& allocator = Allocator())
      : elements_(count, allocator) {
    elements_.append_copies(count, value);
  }
  template <detail::iterator Iterator>
  vector(Iterator first, Iterator last, const Allocator& allocator = Allocator()) : vector(allocator) {
    assign(first, last);
  }
  vector(std::initializer_list<T> list, const Allocator& allocator = Allocator())
      : vector(list.begin(), list.end(), allocator) {}
  vector(const vector& other) : vector(other, other.get_allocator()) {}
  vector(const vector& other, const Allocator& allocator) : vector(allocator) { assign_all(other); }
  vector(vector&&) noexcept = default;
  template <class... Other>
  vector(const vector<Other...>& other) : vector(at_rest(other).begin(), other.end()) {}
  template <class... Other>
  vector(const std::vector<Other...>& other) : vector(other.begin(), other.end()) {}
  explicit vector(for_overwrite tag) : elements_(0, Allocator(), tag.usage) {}
  ~vector() = default;

  // Ordered on the policy's stream, which must outlive the vector. Moves and swaps take the stream along, and
  // copies do not.
  template <stream_for<System> Policy>
  explicit vector(Policy policy, const Allocator& allocator = Allocator())
      : elements_(0, allocator, {policy.stream, policy.waits}) {}
  template <stream_for<System> Policy>
  vector(Policy policy, size_type count) : vector(policy) {
    resize(count);
  }
  template <stream_for<System> Policy>
  vector(Policy policy, size_type count, no_init_t /*tag*/) : vector(policy) {
    resize(count, no_init);
  }
  template <stream_for<System> Policy>
  vector(Policy policy, size_type count, const T& value) : vector(policy) {
    resize(count, value);
  }
  template <stream_for<System> Policy, detail::iterator Iterator>
  vector(Policy policy, Iterator first, Iterator last) : vector(policy) {
    assign(first, last);
  }

  stream_t stream() const { return elements_.stream(); }
  void wait_for_stream() const { elements_.wait_for_stream(); }
  // For algorithms: the stream's work so far writes the elements.
  void mark_written(stream_t stream) { elements_.mark_written(stream); }

  vector& operator=(vector&&) noexcept = default;
  vector& operator=(const vector& other) { return this == &other ? *this : assign_all(other); }
  vector& operator=(std::initializer_list<T> list) { return assign_all(list); }
  template <class... Other>
  vector& operator=(const vector<Other...>& other) {
    return assign_all(other);
  }
  template <class... Other>
  vector& operator=(const std::vector<Other...>& other) {
    return assign_all(other);
  }

  Allocator get_allocator() const { return elements_.allocator(); }

  void assign(std::initializer_list<T> list) { assign_all(list); }
  void assign(size_type count, const T& value) {
    const T kept = value;  // it may be an element
    rebuild(count, [&](elements& to) { to.append_copies(count, kept); });
  }
  template <detail::iterator Iterator>
  void assign(Iterator first, Iterator last) {
    with_count(first, last, [&](auto from, size_type count) {
      rebuild(count, [&](elements& to) { to.append(from, count); });
    });
  }

  size_type size() const { return elements_.size(); }
  size_type capacity() const { return elements_.capacity(); }
  size_type max_size() const { return buffer<T, System>::max_size; }
  bool empty() const { return size() == 0; }

  pointer data() { return elements_.begin(); }
  const_pointer data() const { return elements_.begin(); }
  iterator begin() { return data(); }
  iterator end() { return begin() + signed_size(); }
  const_iterator begin() const { return data(); }
  const_iterator end() const { return begin() + signed_size(); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }

  reference operator[](size_type i) { return wait_for_stream(), begin()[static_cast<difference_type>(i)]; }
  const_reference operator[](size_type i) const {
    return wait_for_stream(), begin()[static_cast<difference_type>(i)];
  }
  reference at(size_type i) { return (*this)[checked(i)]; }
  const_reference at(size_type i) const { return (*this)[checked(i)]; }
  reference front() { return (*this)[0]; }
  const_reference front() const { return (*this)[0]; }
  reference back() { return (*this)[size() - 1]; }
  const_reference back() const { return (*this)[size() - 1]; }

  void reserve(size_type count) {
    if (count > capacity()) move_to(count);
  }
  void shrink_to_fit() {
    if (size() < capacity()) move_to(size());
  }

  void resize(size_type count) {
    resize_by(count, [](elements& to, size_type missing) { to.append_defaults(missing); });
  }
  void resize(size_type count, no_init_t /*tag*/) {
    elements::check_no_init();
    resize_by(count, [](elements& to, size_type missing) { to.append_unwritten(missing); });
  }
  void resize(size_type count, default_init_t /*tag*/) {
    if constexpr (std::is_trivial_v<T>) {
      resize(count, no_init);
    } else {
      resize(count);
    }
  }
  void resize(size_type count, const T& value) {
    const T kept = value;
    resize_by(count, [&](elements& to, size_type missing) { to.append_copies(missing, kept); });
  }
  void clear() { elements_.shrink_to(0); }

  void push_back(const T& value) {
    const T kept = value;
    resize_by(size() + 1, [&](elements& to, size_type /*missing*/) { to.append(&kept, 1); });
  }
  template <class... Args>
  reference emplace_back(Args&&... args) {
    push_back(T(static_cast<Args&&>(args)...));
    return back();
  }
  void pop_back() { elements_.shrink_to(size() - 1); }

  iterator insert(const_iterator place, const T& value) { return insert(place, &value, &value + 1); }
  iterator insert(const_iterator place, size_type count, const T& value) {
    return splice(place, place, count, [&](elements& to) { to.append_copies(count, value); });
  }
  template <detail::iterator Iterator>
  iterator insert(const_iterator place, Iterator first, Iterator last) {
    return with_count(first, last, [&](auto from, size_type count) {
      return splice(place, place, count, [&](elements& to) { to.append(from, count); });
    });
  }
  iterator insert(const_iterator place, std::initializer_list<T> list) {
    return insert(place, list.begin(), list.end());
  }
  template <class... Args>
  iterator emplace(const_iterator place, Args&&... args) {
    return insert(place, T(static_cast<Args&&>(args)...));
  }

  iterator erase(const_iterator place) { return erase(place, place + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    return splice(first, last, 0, [](elements& /*to*/) {});
  }

  void swap(vector& other) noexcept { std::swap(elements_, other.elements_); }
  friend void swap(vector& a, vector& b) noexcept { a.swap(b); }

 private:
  difference_type signed_size() const { return static_cast<difference_type>(size()); }

  size_type checked(size_type i) const {
    require<std::out_of_range>(i < size(), "surge::vector::at: index %lld is out of range for %lld elements",
                               static_cast<long long>(i), static_cast<long long>(size()));
    return i;
  }

  // Gives use(first, count), after reading a stream into memory.
  template <class Iterator>
  static auto with_count(Iterator first, Iterator last, auto use) {
    if constexpr (single_pass<Iterator>) {
      const std::vector<T> held(first, last);
      return use(held.begin(), held.size());
    } else {
      return use(first, static_cast<size_type>(length("vector", first, last)));
    }
  }

  template <class Range>
  vector& assign_all(const Range& range) {
    assign(at_rest(range).begin(), range.end());
    return *this;
  }

  void move_to(size_type new_capacity) {
    elements moved = elements_.alike(new_capacity);
    moved.append(cbegin(), size());
    elements_ = std::move(moved);
  }

  // Keeps the first `kept` elements, and lets `fill` append the rest of `count`.
  template <class Fill>
  void refill(size_type kept, size_type count, Fill fill) {
    const bool grows = count > capacity();
    elements larger =
        elements_.alike(grows ? backend::most(count, backend::least(2 * capacity(), max_size())) : 0);
    if (!grows) {
      elements_.shrink_to(kept);
    } else if (kept > 0) {
      larger.append(cbegin(), kept);
    }
    fill(grows ? larger : elements_, count - kept);
    if (grows) elements_ = std::move(larger);
  }

  template <class Fill>
  void resize_by(size_type count, Fill fill) {
    refill(backend::least(count, size()), count, fill);
  }

  template <class Fill>
  void rebuild(size_type count, Fill fill) {
    if (count <= capacity()) {
      clear();
      fill(elements_);
      return;
    }
    elements fresh = elements_.alike(count);
    fill(fresh);
    elements_ = std::move(fresh);
  }

  // Replaces [first, last) by the `count` elements that `fill` appends, which may come from this vector.
  template <class Fill>
  iterator splice(const_iterator first, const_iterator last, size_type count, Fill fill) {
    const difference_type place = first - cbegin();
    const auto after = static_cast<size_type>(cend() - last);
    elements tail = elements_.alike(count > max_size() ? count : count + after);
    fill(tail);
    tail.append(last, after);
    const auto kept = static_cast<size_type>(place);
    refill(kept, kept + tail.size(),
           [&](elements& to, size_type missing) { to.append(tail.begin(), missing); });
    return begin() + place;
  }

  elements elements_;
};

// Thrust's name for a vector's iterator, which programs often spell out.
template <class Pointer>
using normal_iterator = Pointer;

struct note_difference {
  bool* differs;

  SURGE_EITHER_SIDE
  template <class A, class B>
  SURGE_HOST_DEVICE int operator()(const A& a, const B& b) const {
    if (!(operand<B>(a) == operand<A>(b))) *differs = true;
    return 0;
  }
};

// Vectors compare by their elements, in any two memories.
template <class A, class SystemA, class AllocatorA, class B, class SystemB, class AllocatorB>
bool operator==(const vector<A, SystemA, AllocatorA>& a, const vector<B, SystemB, AllocatorB>& b) {
  if (at_rest(a).size() != at_rest(b).size()) return false;
  constexpr bool a_on_host = std::is_same_v<SystemA, host_system_tag>;
  if constexpr (a_on_host != std::is_same_v<SystemB, host_system_tag>) {
    return vector<A, host_system_tag>(a) == vector<B, host_system_tag>(b);
  } else {
    vector<bool, std::conditional_t<a_on_host, host_system_tag, device_system_tag>> differs(1);
    visit_n(std::conditional_t<a_on_host, host_policy, device_policy>{}, "vector",
            make_mapped(note_difference{unwrap(differs.data())}, unwrap(a.data()), unwrap(b.data())),
            static_cast<index_t>(a.size()), identity<>{});
    return !differs[0];
  }
}
template <class... A, class B, class AllocatorB>
bool operator==(const vector<A...>& a, const std::vector<B, AllocatorB>& b) {
  return a == vector<B, host_system_tag>(b);
}

template <class A, class... MoreA, class B, class... MoreB>
auto operator<=>(const vector<A, MoreA...>& a, const vector<B, MoreB...>& b) {
  const vector<A, host_system_tag> left(a);
  const vector<A, host_system_tag> right(b);
  return std::vector<A>(left.begin(), left.end()) <=> std::vector<A>(right.begin(), right.end());
}

}  // namespace detail
SURGE_NAMESPACE_END
