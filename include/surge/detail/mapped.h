// A function applied to the elements of one or more sequences: the form in which transforms reach the
// primitives.
#pragma once

#include <tuple>
#include <utility>

#include <surge/detail/number.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Holds a functor and can be assigned although lambdas cannot.
template <class F>
struct functor_box {
  mutable F f;

  functor_box() = default;
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE explicit functor_box(const F& function) : f(function) {}
  functor_box(const functor_box&) = default;
  ~functor_box() = default;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE functor_box& operator=(const functor_box& other) {
    if (this != &other) {
      f.~F();
      ::new (static_cast<void*>(&f)) F(other.f);
    }
    return *this;
  }
};

// It has only the operators that the primitives use, and no member types: under nvcc the host may not know
// what F returns. Results are converted to `Result` unless that is void.
template <class Result, class F, class... Bases>
struct mapped {
  functor_box<F> function;
  std::tuple<Bases...> bases;

  SURGE_HOST_DEVICE mapped(const F& f, const Bases&... sequences) : function(f), bases(sequences...) {}

  SURGE_HOST_DEVICE decltype(auto) operator*() const { return read(each_base{}); }
  SURGE_HOST_DEVICE decltype(auto) operator[](index_t i) const { return *(*this + i); }
  SURGE_HOST_DEVICE mapped operator+(index_t n) const { return advanced(n, each_base{}); }
  mapped& operator++() {
    std::apply([](auto&... base) { (static_cast<void>(++base), ...); }, bases);
    return *this;
  }

  template <class Change>
  auto with_each_base(Change change) const {
    using changed = mapped<Result, F, std::invoke_result_t<Change, const Bases&>...>;
    return std::apply([&](const Bases&... base) { return changed(function.f, change(base)...); }, bases);
  }

 private:
  using each_base = std::index_sequence_for<Bases...>;

  // A functor that returns its argument must not leave a reference to a computed one.
  SURGE_EITHER_SIDE
  template <std::size_t... B>
  SURGE_HOST_DEVICE decltype(auto) read(std::index_sequence<B...> /*bases*/) const {
    if constexpr (!std::is_void_v<Result>) {
      return convert<Result>(function.f(*std::get<B>(bases)...));
    } else if constexpr ((std::is_lvalue_reference_v<decltype(*std::get<B>(bases))> && ...)) {
      return function.f(*std::get<B>(bases)...);
    } else {
      auto result = function.f(*std::get<B>(bases)...);
      return result;
    }
  }

  SURGE_EITHER_SIDE
  template <std::size_t... B>
  SURGE_HOST_DEVICE mapped advanced(index_t n, std::index_sequence<B...> /*bases*/) const {
    return mapped(function.f, (std::get<B>(bases) + n)...);
  }
};

template <class Result = void, class F, class... Bases>
SURGE_HOST_DEVICE mapped<Result, F, Bases...> make_mapped(F f, Bases... bases) {
  return {f, bases...};
}

// What F gives for elements of the given types, where the host has to know it.
template <class F, class... Elements>
struct result_of {
  static_assert(!backend::hides_result_type<F>,
                "surge: nvcc hides the result type of a [] __device__ lambda from the host. "
                "Give the lambda a trailing return type, or make it __host__ __device__.");
  using type = std::invoke_result_t<F&, Elements&...>;
};

template <class F, class... Elements>
using result_t = std::remove_cvref_t<typename result_of<F, Elements...>::type>;

}  // namespace detail
SURGE_NAMESPACE_END
