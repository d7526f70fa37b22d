// tuple and pair. The standard library's will not do: they are never trivially copyable, and nvcc silently
// drops a kernel that builds one from an element whose constructor is not constexpr.
#pragma once

#include <type_traits>
#include <utility>

#include <surge/backend/constant.h>

SURGE_NAMESPACE_BEGIN

template <class... Ts>
class tuple;
template <class A, class B>
struct pair;

using std::get, std::tuple_element, std::tuple_element_t, std::tuple_size, std::tuple_size_v;

namespace detail {

// An assignment that converts between numbers without a warning.
SURGE_EITHER_SIDE
template <class To, class From>
SURGE_HOST_DEVICE constexpr void assign_part(To&& to, From&& from) {
  if constexpr (std::is_arithmetic_v<std::remove_reference_t<To>>) {
    to = static_cast<std::remove_reference_t<To>>(from);
  } else {
    static_cast<To&&>(to) = static_cast<From&&>(from);
  }
}

// Proxies and containers have a swap of their own. std::swap would not do in a kernel under nvcc.
SURGE_EITHER_SIDE
template <class T>
SURGE_HOST_DEVICE void swap_values(T& a, T& b) {
  if constexpr (requires { swap(static_cast<T&&>(a), static_cast<T&&>(b)); }) {
    swap(static_cast<T&&>(a), static_cast<T&&>(b));
  } else if constexpr (requires { a.get_allocator(), a.swap(b); }) {
    a.swap(b);
  } else if constexpr (std::is_array_v<T>) {
    for (std::size_t i = 0; i < std::extent_v<T>; ++i) detail::swap_values(a[i], b[i]);
  } else {
    T held = static_cast<T&&>(a);
    a = static_cast<T&&>(b);
    b = static_cast<T&&>(held);
  }
}

template <std::size_t I, class T>
struct slot {
  T value;
};

template <std::size_t I, class T>
struct slot<I, T&> {
  T& value;

  SURGE_HOST_DEVICE constexpr slot(T& target) : value(target) {}
  slot(const slot&) = default;
  SURGE_HOST_DEVICE constexpr slot& operator=(const slot& other) {
    detail::assign_part(value, other.value);
    return *this;
  }
};

template <class Indices, class... Ts>
struct slots;
template <std::size_t... I, class... Ts>
struct slots<std::index_sequence<I...>, Ts...> : slot<I, Ts>... {};

template <class T>
inline constexpr bool is_tuple = false;
template <class... Ts>
inline constexpr bool is_tuple<tuple<Ts...>> = true;
template <class A, class B>
inline constexpr bool is_tuple<pair<A, B>> = true;

// Tuples, pairs and arrays of any library.
template <class T, std::size_t Size>
concept tuple_of_size = std::tuple_size<std::remove_cvref_t<T>>::value == Size;

}  // namespace detail

// Part I of a tuple or a pair.
template <std::size_t I, class T>
SURGE_HOST_DEVICE constexpr T& get(detail::slot<I, T>& parts) {
  return parts.value;
}
template <std::size_t I, class T>
SURGE_HOST_DEVICE constexpr const T& get(const detail::slot<I, T>& parts) {
  return parts.value;
}
template <std::size_t I, class T>
SURGE_HOST_DEVICE constexpr T&& get(detail::slot<I, T>&& parts) {
  return static_cast<T&&>(parts.value);
}
template <std::size_t I, class Pair>
  requires(detail::is_tuple<std::remove_cvref_t<Pair>> && I < 2 && requires(Pair parts) { parts.first; })
SURGE_HOST_DEVICE constexpr auto&& get(Pair&& parts) {
  if constexpr (I == 0) {
    return static_cast<Pair&&>(parts).first;
  } else {
    return static_cast<Pair&&>(parts).second;
  }
}

namespace detail {

template <class From, class... Ts, std::size_t... I>
constexpr bool parts_convert(std::index_sequence<I...> /*parts*/) {
  return (std::is_convertible_v<decltype(get<I>(std::declval<From>())), Ts> && ...);
}

template <class From, class... Ts>
concept parts_for = tuple_of_size<From, sizeof...(Ts)> &&
                    detail::parts_convert<From, Ts...>(std::index_sequence_for<Ts...>{});

SURGE_EITHER_SIDE
template <class To, class From, std::size_t... I>
SURGE_HOST_DEVICE constexpr void assign_parts(To& to, const From& from, std::index_sequence<I...> /*parts*/) {
  (detail::assign_part(get<I>(to), get<I>(from)), ...);
}

SURGE_EITHER_SIDE
template <class A, class B, std::size_t... I>
SURGE_HOST_DEVICE constexpr bool parts_equal(const A& a, const B& b, std::index_sequence<I...> /*parts*/) {
  return (static_cast<bool>(get<I>(a) == get<I>(b)) && ...);
}

SURGE_EITHER_SIDE
template <std::size_t I, class A, class B>
SURGE_HOST_DEVICE constexpr bool parts_less(const A& a, const B& b) {
  if constexpr (I == std::tuple_size_v<A>) {
    return false;
  } else {
    return get<I>(a) < get<I>(b) || (!(get<I>(b) < get<I>(a)) && detail::parts_less<I + 1>(a, b));
  }
}

template <class A, class B>
concept tuples_alike = (is_tuple<A> || is_tuple<B>) && tuple_of_size<A, std::tuple_size<B>::value>;

}  // namespace detail

// Assigning to a tuple of references assigns to what they refer to.
template <class... Ts>
class tuple : public detail::slots<std::index_sequence_for<Ts...>, Ts...> {
  using each = std::index_sequence_for<Ts...>;
  using base = detail::slots<each, Ts...>;

 public:
  SURGE_EITHER_SIDE
  template <bool Possible = (std::is_default_constructible_v<Ts> && ...)>
    requires Possible
  SURGE_HOST_DEVICE constexpr tuple() : base{{Ts()}...} {}

  SURGE_EITHER_SIDE
  template <class... Us>
    requires(sizeof...(Us) == sizeof...(Ts) && sizeof...(Us) > 0 &&
             !(sizeof...(Us) == 1 && (std::is_same_v<std::remove_cvref_t<Us>, tuple> && ...)) &&
             (std::is_convertible_v<Us, Ts> && ...))
  SURGE_HOST_DEVICE constexpr tuple(Us&&... parts) : base{{static_cast<Ts>(static_cast<Us&&>(parts))}...} {}

  template <class Other>
    requires(!std::is_same_v<std::remove_cvref_t<Other>, tuple> && detail::parts_for<Other&, Ts...>)
  SURGE_HOST_DEVICE constexpr tuple(Other&& other) : tuple(each{}, other, from_parts{}) {}

  template <detail::tuple_of_size<sizeof...(Ts)> Other>
  SURGE_HOST_DEVICE constexpr tuple& operator=(const Other& other) {
    detail::assign_parts(*this, other, each{});
    return *this;
  }
  template <detail::tuple_of_size<sizeof...(Ts)> Other>
    requires(std::is_assignable_v<const Ts&, const Ts&> && ...)
  SURGE_HOST_DEVICE constexpr const tuple& operator=(const Other& other) const {
    detail::assign_parts(*this, other, each{});
    return *this;
  }

  template <std::size_t I>
  SURGE_HOST_DEVICE constexpr auto& get() {
    return surge::get<I>(*this);
  }
  template <std::size_t I>
  SURGE_HOST_DEVICE constexpr auto& get() const {
    return surge::get<I>(*this);
  }

  // Swaps what two tuples of references refer to, as the standard algorithms do through a zip_iterator.
  SURGE_HOST_DEVICE friend void swap(tuple&& a, tuple&& b) { a.swap_parts(b, each{}); }

 private:
  SURGE_EITHER_SIDE
  template <std::size_t... I>
  SURGE_HOST_DEVICE void swap_parts(tuple& other, std::index_sequence<I...> /*parts*/) {
    (detail::swap_values(surge::get<I>(*this), surge::get<I>(other)), ...);
  }

  struct from_parts {};

  SURGE_EITHER_SIDE
  template <class Other, std::size_t... I>
  SURGE_HOST_DEVICE constexpr tuple(std::index_sequence<I...> /*parts*/, Other& other, from_parts /*tag*/)
      : base{{static_cast<Ts>(part<I>(other))}...} {}

  SURGE_EITHER_SIDE
  template <std::size_t I, class Other>
  SURGE_HOST_DEVICE static constexpr auto& part(Other& other) {
    using surge::get;
    return get<I>(other);
  }
};

// It converts to and from std::pair.
template <class A, class B>
struct pair {
  using first_type = A;
  using second_type = B;

  A first;
  B second;

  SURGE_EITHER_SIDE
  template <bool Possible = std::is_default_constructible_v<A> && std::is_default_constructible_v<B>>
    requires Possible
  SURGE_HOST_DEVICE constexpr pair() : first(), second() {}

  SURGE_EITHER_SIDE
  template <class U = A, class V = B>
    requires(std::is_convertible_v<U, A> && std::is_convertible_v<V, B>)
  SURGE_HOST_DEVICE constexpr pair(U&& a, V&& b)
      : first(static_cast<A>(static_cast<U&&>(a))), second(static_cast<B>(static_cast<V&&>(b))) {}

  SURGE_EITHER_SIDE
  template <class Other>
    requires detail::parts_for<const Other&, A, B>
  SURGE_HOST_DEVICE constexpr pair(const Other& other) : pair(get<0>(other), get<1>(other)) {}

  template <class U, class V>
    requires(std::is_convertible_v<A, U> && std::is_convertible_v<B, V>)
  operator std::pair<U, V>() const {
    return {first, second};
  }
};

template <class... Ts>
tuple(Ts...) -> tuple<Ts...>;
template <class A, class B>
pair(A, B) -> pair<A, B>;

// A tuple or a pair of copies of the arguments; tie gives a tuple of references to them.
SURGE_EITHER_SIDE
template <class... Ts>
SURGE_HOST_DEVICE constexpr tuple<Ts...> make_tuple(Ts... parts) {
  return tuple<Ts...>(static_cast<Ts&&>(parts)...);
}

SURGE_EITHER_SIDE
template <class A, class B>
SURGE_HOST_DEVICE constexpr pair<A, B> make_pair(A a, B b) {
  return {static_cast<A&&>(a), static_cast<B&&>(b)};
}

template <class... Ts>
SURGE_HOST_DEVICE constexpr tuple<Ts&...> tie(Ts&... parts) {
  return tuple<Ts&...>(parts...);
}

namespace detail {

struct swap_function {
  template <class T>
  SURGE_HOST_DEVICE void operator()(T& a, T& b) const {
    detail::swap_values(a, b);
  }
  template <class T>
  SURGE_HOST_DEVICE void operator()(T&& a, T&& b) const {
    detail::swap_values(a, b);
  }
};

}  // namespace detail

// Swaps two values, or what two proxies refer to, on either side. The namespace keeps it apart from the
// classes' own swap functions.
inline namespace swapping {
SURGE_CONSTANT detail::swap_function swap{};
}  // namespace swapping

// Lexicographic comparisons, which need only the elements' == and <.
template <class A, detail::tuples_alike<A> B>
SURGE_HOST_DEVICE constexpr bool operator==(const A& a, const B& b) {
  return detail::parts_equal(a, b, std::make_index_sequence<std::tuple_size_v<A>>{});
}
template <class A, detail::tuples_alike<A> B>
SURGE_HOST_DEVICE constexpr bool operator<(const A& a, const B& b) {
  return detail::parts_less<0>(a, b);
}
template <class A, detail::tuples_alike<A> B>
SURGE_HOST_DEVICE constexpr bool operator>(const A& a, const B& b) {
  return b < a;
}
template <class A, detail::tuples_alike<A> B>
SURGE_HOST_DEVICE constexpr bool operator<=(const A& a, const B& b) {
  return !(b < a);
}
template <class A, detail::tuples_alike<A> B>
SURGE_HOST_DEVICE constexpr bool operator>=(const A& a, const B& b) {
  return !(a < b);
}

SURGE_NAMESPACE_END

template <class... Ts>
struct std::tuple_size<surge::tuple<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};
template <class A, class B>
struct std::tuple_size<surge::pair<A, B>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t I, class T, class... Ts>
struct std::tuple_element<I, surge::tuple<T, Ts...>> : std::tuple_element<I - 1, surge::tuple<Ts...>> {};
template <class T, class... Ts>
struct std::tuple_element<0, surge::tuple<T, Ts...>> : std::type_identity<T> {};
template <std::size_t I, class A, class B>
struct std::tuple_element<I, surge::pair<A, B>> : std::tuple_element<I, surge::tuple<A, B>> {};
