#pragma once

#include <surge/functional.h>
#include <surge/tuple.h>

SURGE_NAMESPACE_BEGIN

// Lets a function of several arguments take the tuples of a zip_iterator.
template <class F>
class zip_function {
 public:
  zip_function() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE zip_function(F f) : f_(detail::adopt(f)) {}

  SURGE_EITHER_SIDE
  template <class Tuple>
  SURGE_HOST_DEVICE auto operator()(Tuple&& arguments) const {
    return call(arguments, std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<Tuple>>>{});
  }

  SURGE_HOST_DEVICE auto& underlying_function() const { return f_; }

 private:
  SURGE_EITHER_SIDE
  template <class Tuple, std::size_t... I>
  SURGE_HOST_DEVICE auto call(Tuple& arguments, std::index_sequence<I...> /*parts*/) const {
    return f_(get<I>(arguments)...);
  }

  mutable typename detail::adopted<F>::type f_;
};

SURGE_EITHER_SIDE
template <class F>
SURGE_HOST_DEVICE zip_function<F> make_zip_function(F f) {
  return {f};
}

SURGE_NAMESPACE_END
