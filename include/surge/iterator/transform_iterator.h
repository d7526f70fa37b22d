#pragma once

#include <surge/core/adaptor.h>
#include <surge/core/mapped.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// A reference that F returns is kept only if it can point into the underlying sequence.
template <class F, class Iterator, class Reference>
struct transform_reference {
  using type = Reference;
};
template <class F, class Iterator>
struct transform_reference<F, Iterator, use_default> {
  using element = typename iterator_traits<Iterator>::reference;
  using argument =
      std::conditional_t<std::is_lvalue_reference_v<element>, element, iterator_value_t<Iterator>>;
  using result = typename result_of<F, argument>::type;
  using type = std::conditional_t<std::is_lvalue_reference_v<element>, result, std::remove_cvref_t<result>>;
};

template <class F, class Iterator, class Reference>
using transform_reference_t = typename transform_reference<F, Iterator, Reference>::type;

}  // namespace detail

// The elements of another sequence, passed through a function as they are read.
template <class F, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::adaptor<
          transform_iterator<F, Iterator, Reference, Value>, Iterator,
          detail::given_or<Value, std::remove_cvref_t<detail::transform_reference_t<F, Iterator, Reference>>>,
          detail::transform_reference_t<F, Iterator, Reference>, iterator_system_t<Iterator>> {
  using result = detail::transform_reference_t<F, Iterator, Reference>;

 public:
  transform_iterator() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE explicit transform_iterator(Iterator base, F f = {})
      : transform_iterator::adaptor(base), function_(f) {}
  template <class Other, class OtherReference, class OtherValue>
    requires std::is_convertible_v<Other, Iterator>
  SURGE_HOST_DEVICE transform_iterator(const transform_iterator<F, Other, OtherReference, OtherValue>& other)
      : transform_iterator(other.base(), other.functor()) {}

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE result operator*() const {
    if constexpr (std::is_lvalue_reference_v<typename iterator_traits<Iterator>::reference>) {
      return static_cast<result>(detail::adopt(function_.f)(*this->base()));
    } else {
      iterator_value_t<Iterator> element = *this->base();
      return static_cast<result>(detail::adopt(function_.f)(element));
    }
  }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE F functor() const { return function_.f; }

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE auto unwrapped() const {
    using stated = std::conditional_t<std::is_same_v<Reference, use_default> || std::is_reference_v<result>,
                                      void, result>;
    return detail::make_mapped<stated>(function_.f, detail::unwrap(this->base()));
  }

 private:
  detail::functor_box<F> function_;
};

template <class Iterator, class F>
transform_iterator(Iterator, F) -> transform_iterator<F, Iterator>;

SURGE_EITHER_SIDE
template <class Iterator, class F>
SURGE_HOST_DEVICE transform_iterator<F, Iterator> make_transform_iterator(Iterator base, F f) {
  return transform_iterator<F, Iterator>(base, f);
}

SURGE_NAMESPACE_END
