// The movement of all iterators that follow one position.
#pragma once

#include <surge/core/iterator_facade.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// An adaptor is not contiguous, and names its memory itself.
template <class Base>
struct category_of {
  using type = std::random_access_iterator_tag;
};
template <iterator Base>
  requires(!is_at_least<Base, std::random_access_iterator_tag>)
struct category_of<Base> {
  using type = iterator_traversal_t<Base>;
};

// `Base` is an iterator or a number, and moves against the iterator if `Backward`. `Derived` supplies
// operator*.
template <class Derived, class Base, class Value, class Reference, class System, bool Backward = false,
          class Category = typename category_of<Base>::type>
class adaptor : public iterator_facade<Derived, Value, System, Category, Reference> {
 public:
  adaptor() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr explicit adaptor(const Base& base) : base_(base) {}

  SURGE_HOST_DEVICE constexpr const Base& base() const { return base_; }

 protected:
  SURGE_HOST_DEVICE constexpr Base& base_reference() { return base_; }
  SURGE_HOST_DEVICE constexpr const Base& base_reference() const { return base_; }

 private:
  friend iterator_core_access;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr Reference dereference() const { return *base_; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr void advance(std::ptrdiff_t n) {
    if constexpr (std::is_arithmetic_v<Base>) {
      using sum_type = std::common_type_t<Base, std::ptrdiff_t>;
      base_ = static_cast<Base>(static_cast<sum_type>(base_) + static_cast<sum_type>(n));
    } else {
      base_ += Backward ? -n : n;
    }
  }
  SURGE_HOST_DEVICE constexpr void increment() { step<!Backward>(); }
  SURGE_HOST_DEVICE constexpr void decrement() { step<Backward>(); }

  SURGE_EITHER_SIDE
  template <bool Up>
  SURGE_HOST_DEVICE constexpr void step() {
    if constexpr (Up) {
      ++base_;
    } else {
      --base_;
    }
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr bool equal(const adaptor& other) const { return base_ == other.base_; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE constexpr std::ptrdiff_t distance_to(const adaptor& other) const {
    const Base& from = Backward ? other.base_ : base_;
    const Base& to = Backward ? base_ : other.base_;
    if constexpr (std::is_integral_v<Base>) {
      return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(to) - static_cast<std::size_t>(from));
    } else {
      return static_cast<std::ptrdiff_t>(to - from);
    }
  }

  Base base_{};
};

}  // namespace detail
SURGE_NAMESPACE_END
