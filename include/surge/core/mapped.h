// A function applied to the elements of one or more sequences: the form in which transforms reach the
// primitives.
#pragma once

#include <new>
#include <utility>

#include <surge/core/functional.h>
#include <surge/core/tuple.h>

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
//
// If F has a member type `gives_places`, it returns a proxy that can be assigned to, and `Result` is the
// proxy's value. If it also has `splits_values`, f.part<B>(value) is what that assignment gives to base B.
template <class Result, class F, class... Bases>
struct mapped {
  functor_box<F> function;
  tuple<Bases...> bases;

  SURGE_HOST_DEVICE mapped(const F& f, const Bases&... sequences) : function(f), bases(sequences...) {}

  SURGE_HOST_DEVICE decltype(auto) operator*() const { return read(each_base{}); }
  SURGE_HOST_DEVICE decltype(auto) operator[](index_t i) const { return *(*this + i); }
  SURGE_HOST_DEVICE mapped operator+(index_t n) const { return advanced(n, each_base{}); }
  SURGE_HOST_DEVICE mapped& operator+=(index_t n) { return *this = *this + n; }
  SURGE_HOST_DEVICE mapped& operator++() { return step<true>(each_base{}); }
  SURGE_HOST_DEVICE mapped& operator--() { return step<false>(each_base{}); }

  template <class Change>
  SURGE_HOST_DEVICE auto with_each_base(Change change) const {
    return changed(change, each_base{});
  }

 private:
  using each_base = std::index_sequence_for<Bases...>;

  SURGE_EITHER_SIDE
  template <class Change, std::size_t... B>
  SURGE_HOST_DEVICE auto changed(Change change, std::index_sequence<B...> /*bases*/) const {
    return mapped<Result, F, decltype(change(get<B>(bases)))...>(function.f, change(get<B>(bases))...);
  }

  SURGE_EITHER_SIDE
  template <bool Up, std::size_t... B>
  SURGE_HOST_DEVICE mapped& step(std::index_sequence<B...> /*bases*/) {
    if constexpr (Up) {
      (static_cast<void>(++get<B>(bases)), ...);
    } else {
      (static_cast<void>(--get<B>(bases)), ...);
    }
    return *this;
  }

  // A functor that returns its argument must not leave a reference to a computed one.
  SURGE_EITHER_SIDE
  template <std::size_t... B>
  SURGE_HOST_DEVICE decltype(auto) read(std::index_sequence<B...> /*bases*/) const {
    if constexpr (requires { typename F::gives_places; }) {
      return function.f(*get<B>(bases)...);
    } else if constexpr (!std::is_void_v<Result>) {
      return convert<Result>(function.f(*get<B>(bases)...));
    } else if constexpr ((std::is_lvalue_reference_v<decltype(*get<B>(bases))> && ...)) {
      return function.f(*get<B>(bases)...);
    } else {
      auto result = function.f(*get<B>(bases)...);
      return result;
    }
  }

  SURGE_EITHER_SIDE
  template <std::size_t... B>
  SURGE_HOST_DEVICE mapped advanced(index_t n, std::index_sequence<B...> /*bases*/) const {
    return mapped(function.f, (get<B>(bases) + n)...);
  }
};

SURGE_EITHER_SIDE
template <class Result = void, class F, class... Bases>
SURGE_HOST_DEVICE mapped<Result, typename adopted<F>::type, Bases...> make_mapped(F f, Bases... bases) {
  return {detail::adopt(f), bases...};
}

// Clang finds a functor's __device__ operator only from a function that may run on the device.
SURGE_EITHER_SIDE
template <class F, class... Elements>
SURGE_HOST_DEVICE auto type_of_call([[maybe_unused]] F& f, [[maybe_unused]] Elements&... elements) {
  return std::type_identity<decltype(f(elements...))>{};
}

// What F gives for elements of the given types, where the host has to know it.
template <class F, class... Elements>
struct result_of {
  static_assert(!backend::hides_result_type<F>,
                "surge: nvcc hides the result type of a [] __device__ lambda from the host. "
                "Give the lambda a trailing return type, or make it __host__ __device__.");
  using type =
      typename decltype(detail::type_of_call(std::declval<F&>(), std::declval<Elements&>()...))::type;
};

template <class F, class... Elements>
using result_t = std::remove_cvref_t<typename result_of<F, Elements...>::type>;

}  // namespace detail
SURGE_NAMESPACE_END
