// The one vector behind host_vector and device_vector.
#pragma once

#include <initializer_list>
#include <vector>

#include <surge/detail/storage.h>
#include <surge/iterator/reverse_iterator.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// A call that has to find new memory and fails leaves the vector as it was.
template <class T, class System>
class vector {
  using elements = storage<T, System>;

 public:
  using value_type = T;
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
  explicit vector(size_type count) { resize(count); }
  vector(size_type count, no_init_t /*tag*/) { resize(count, no_init); }
  vector(size_type count, const T& value) { resize(count, value); }
  template <detail::iterator Iterator>
  vector(Iterator first, Iterator last) {
    assign(first, last);
  }
  vector(std::initializer_list<T> list) : vector(list.begin(), list.end()) {}
  vector(const vector& other) : vector(other.begin(), other.end()) {}
  vector(vector&&) noexcept = default;
  template <class Other, class OtherSystem>
  vector(const vector<Other, OtherSystem>& other) : vector(other.begin(), other.end()) {}
  template <class Other, class Allocator>
  vector(const std::vector<Other, Allocator>& other) : vector(other.begin(), other.end()) {}
  ~vector() = default;

  vector& operator=(vector&&) noexcept = default;
  vector& operator=(const vector& other) { return this == &other ? *this : assign_all(other); }
  vector& operator=(std::initializer_list<T> list) { return assign_all(list); }
  template <class Other, class OtherSystem>
  vector& operator=(const vector<Other, OtherSystem>& other) {
    return assign_all(other);
  }
  template <class Other, class Allocator>
  vector& operator=(const std::vector<Other, Allocator>& other) {
    return assign_all(other);
  }

  void assign(size_type count, const T& value) {
    const T kept = value;  // it may be an element
    rebuild(count, [&](elements& to) { to.append_copies(count, kept); });
  }
  template <detail::iterator Iterator>
  void assign(Iterator first, Iterator last) {
    const auto count = static_cast<size_type>(length("vector", first, last));
    rebuild(count, [&](elements& to) { to.append(first, count); });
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

  reference operator[](size_type i) { return begin()[static_cast<difference_type>(i)]; }
  const_reference operator[](size_type i) const { return begin()[static_cast<difference_type>(i)]; }
  reference front() { return *begin(); }
  const_reference front() const { return *begin(); }
  reference back() { return end()[-1]; }
  const_reference back() const { return end()[-1]; }

  void reserve(size_type count) {
    if (count > capacity()) move_to(count);
  }
  void shrink_to_fit() {
    if (size() < capacity()) move_to(size());
  }

  void resize(size_type count) { elements_.append_defaults(make_room(count)); }
  void resize(size_type count, no_init_t /*tag*/) {
    elements::check_no_init();
    elements_.append_unwritten(make_room(count));
  }
  void resize(size_type count, const T& value) {
    const T kept = value;
    elements_.append_copies(make_room(count), kept);
  }
  void clear() { elements_.shrink_to(0); }

  void push_back(const T& value) {
    const T kept = value;
    elements_.append(&kept, make_room(size() + 1));
  }
  void pop_back() { elements_.shrink_to(size() - 1); }

  iterator insert(const_iterator place, const T& value) { return insert(place, &value, &value + 1); }
  iterator insert(const_iterator place, size_type count, const T& value) {
    return splice(place, place, count, [&](elements& to) { to.append_copies(count, value); });
  }
  template <detail::iterator Iterator>
  iterator insert(const_iterator place, Iterator first, Iterator last) {
    const auto count = static_cast<size_type>(length("vector", first, last));
    return splice(place, place, count, [&](elements& to) { to.append(first, count); });
  }

  iterator erase(const_iterator place) { return erase(place, place + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    return splice(first, last, 0, [](elements& /*to*/) {});
  }

  void swap(vector& other) noexcept { std::swap(elements_, other.elements_); }
  friend void swap(vector& a, vector& b) noexcept { a.swap(b); }

 private:
  difference_type signed_size() const { return static_cast<difference_type>(size()); }

  template <class Range>
  vector& assign_all(const Range& range) {
    assign(range.begin(), range.end());
    return *this;
  }

  void move_to(size_type new_capacity) {
    elements moved(new_capacity);
    moved.append(cbegin(), size());
    elements_ = std::move(moved);
  }

  void grow_to(size_type count) {
    if (count > capacity()) move_to(backend::most(count, backend::least(2 * capacity(), max_size())));
  }

  // Drops elements or finds memory so that there can be `count`, and gives how many are missing.
  size_type make_room(size_type count) {
    grow_to(count);
    elements_.shrink_to(backend::least(count, size()));
    return count - size();
  }

  template <class Fill>
  void rebuild(size_type count, Fill fill) {
    if (count <= capacity()) {
      clear();
      fill(elements_);
      return;
    }
    elements fresh(count);
    fill(fresh);
    elements_ = std::move(fresh);
  }

  // Replaces [first, last) by the `count` elements that `fill` appends, which may come from this vector.
  template <class Fill>
  iterator splice(const_iterator first, const_iterator last, size_type count, Fill fill) {
    const difference_type place = first - cbegin();
    const auto after = static_cast<size_type>(cend() - last);
    elements tail(count > max_size() ? count : count + after);
    fill(tail);
    tail.append(last, after);
    grow_to(static_cast<size_type>(place) + tail.size());
    elements_.shrink_to(static_cast<size_type>(place));
    elements_.append(tail.begin(), tail.size());
    return begin() + place;
  }

  elements elements_;
};

}  // namespace detail
SURGE_NAMESPACE_END
