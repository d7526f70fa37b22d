// Complex numbers that work in kernels, where nvcc miscompiles std::complex.
#pragma once

#include <cmath>
#include <iosfwd>

#include <surge/norm.h>

SURGE_NAMESPACE_BEGIN
namespace complex_numbers {

template <class T>
concept real_number = std::is_arithmetic_v<T>;

template <class T>
class complex;

template <class T>
struct part_of : std::type_identity<T> {};
template <class T>
struct part_of<complex<T>> : std::type_identity<T> {};

template <class T>
concept is_complex = !std::is_same_v<typename part_of<T>::type, T>;

// It converts to and from std::complex, and has the same layout.
template <class T>
class alignas(2 * sizeof(T)) complex {
 public:
  using value_type = T;
  using adds_in_any_order = void;

  complex() = default;
  SURGE_HOST_DEVICE constexpr complex(const T& re, const T& im = T()) : re_(re), im_(im) {}
  template <class U>
  SURGE_HOST_DEVICE constexpr complex(const complex<U>& z)
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}
  template <detail::complex_like Other>
  SURGE_HOST_DEVICE complex(const Other& z)
      : re_(static_cast<T>(number_traits<Other>::components(z)[0])),
        im_(static_cast<T>(number_traits<Other>::components(z)[1])) {}

  template <detail::complex_like Other>
    requires(!is_complex<Other>)
  operator Other() const {
    return Other(re_, im_);
  }

  SURGE_HOST_DEVICE constexpr T real() const { return re_; }
  SURGE_HOST_DEVICE constexpr T imag() const { return im_; }
  SURGE_HOST_DEVICE constexpr void real(T re) { re_ = re; }
  SURGE_HOST_DEVICE constexpr void imag(T im) { im_ = im; }

  template <class U>
  SURGE_HOST_DEVICE constexpr complex& operator+=(const U& other) {
    return *this = *this + other;
  }
  template <class U>
  SURGE_HOST_DEVICE constexpr complex& operator-=(const U& other) {
    return *this = *this - other;
  }
  template <class U>
  SURGE_HOST_DEVICE constexpr complex& operator*=(const U& other) {
    return *this = *this * other;
  }
  template <class U>
  SURGE_HOST_DEVICE constexpr complex& operator/=(const U& other) {
    return *this = *this / other;
  }

 private:
  T re_;
  T im_;
};

// Two complex numbers, or one and a real number.
template <class A, class B>
concept operands = (is_complex<A> && (is_complex<B> || real_number<B>)) || (real_number<A> && is_complex<B>);

template <class A, class B>
using joint = std::common_type_t<typename part_of<A>::type, typename part_of<B>::type>;

// An operand with parts of type T. A real one stays real, so that it leaves infinities and signed zeros
// alone.
template <class T, class A>
SURGE_HOST_DEVICE constexpr auto in(const A& a) {
  return static_cast<std::conditional_t<is_complex<A>, complex<T>, T>>(a);
}

template <class T>
SURGE_HOST_DEVICE constexpr complex<T> operator+(const complex<T>& z) {
  return z;
}
template <class T>
SURGE_HOST_DEVICE constexpr complex<T> operator-(const complex<T>& z) {
  return {-z.real(), -z.imag()};
}

template <class A, class B, class T = joint<A, B>>
  requires operands<A, B>
SURGE_HOST_DEVICE constexpr complex<T> operator+(const A& a, const B& b) {
  const complex<T> x = in<T>(a);
  const complex<T> y = in<T>(b);
  return {x.real() + y.real(), !is_complex<A> ? y.imag() : !is_complex<B> ? x.imag() : x.imag() + y.imag()};
}

template <class A, class B, class T = joint<A, B>>
  requires operands<A, B>
SURGE_HOST_DEVICE constexpr complex<T> operator-(const A& a, const B& b) {
  return in<T>(a) + -in<T>(b);
}

template <class A, class B, class T = joint<A, B>>
  requires operands<A, B>
SURGE_HOST_DEVICE constexpr complex<T> operator*(const A& a, const B& b) {
  const complex<T> x = in<T>(a);
  const complex<T> y = in<T>(b);
  if (!is_complex<A>) return {x.real() * y.real(), x.real() * y.imag()};
  if (!is_complex<B>) return {x.real() * y.real(), x.imag() * y.real()};
  return {x.real() * y.real() - x.imag() * y.imag(), x.real() * y.imag() + x.imag() * y.real()};
}

// Smith's division, which squares nothing and so does not overflow early.
template <class A, class B, class T = joint<A, B>>
  requires operands<A, B>
SURGE_HOST_DEVICE constexpr complex<T> operator/(const A& a, const B& b) {
  complex<T> x = in<T>(a);
  complex<T> y = in<T>(b);
  if (y.imag() == 0) return {x.real() / y.real(), x.imag() / y.real()};
  if ((y.real() < 0 ? -y.real() : y.real()) < (y.imag() < 0 ? -y.imag() : y.imag())) {
    x = {x.imag(), -x.real()};
    y = {y.imag(), -y.real()};
  }
  const T ratio = y.imag() / y.real();
  const T scale = y.real() + y.imag() * ratio;
  return {(x.real() + x.imag() * ratio) / scale, (x.imag() - x.real() * ratio) / scale};
}

template <class A, class B, class T = joint<A, B>>
  requires operands<A, B>
SURGE_HOST_DEVICE constexpr bool operator==(const A& a, const B& b) {
  const complex<T> x = in<T>(a);
  const complex<T> y = in<T>(b);
  return x.real() == y.real() && x.imag() == y.imag();
}

#define SURGE_COMPLEX_FUNCTION(Result, name) \
  template <class T>                         \
  SURGE_HOST_DEVICE Result name(const complex<T>& z)

// clang-format off
SURGE_COMPLEX_FUNCTION(T, real) { return z.real(); }
SURGE_COMPLEX_FUNCTION(T, imag) { return z.imag(); }
SURGE_COMPLEX_FUNCTION(T, abs) { return std::hypot(z.real(), z.imag()); }
SURGE_COMPLEX_FUNCTION(T, arg) { return std::atan2(z.imag(), z.real()); }
SURGE_COMPLEX_FUNCTION(T, norm) { return surge::norm(z); }
SURGE_COMPLEX_FUNCTION(complex<T>, conj) { return {z.real(), -z.imag()}; }
SURGE_COMPLEX_FUNCTION(complex<T>, times_i) { return {-z.imag(), z.real()}; }
SURGE_COMPLEX_FUNCTION(complex<T>, over_i) { return {z.imag(), -z.real()}; }
SURGE_COMPLEX_FUNCTION(complex<T>, proj) {
  return std::isinf(z.real()) || std::isinf(z.imag()) ? complex<T>(INFINITY, std::copysign(T(0), z.imag())) : z;
}

template <real_number A, real_number B = A, class T = std::common_type_t<A, B>>
SURGE_HOST_DEVICE complex<T> polar(const A& magnitude, const B& angle = 0) {
  if (angle == 0) return {in<T>(magnitude), in<T>(angle)};
  return in<T>(magnitude) * complex<T>(std::cos(in<T>(angle)), std::sin(in<T>(angle)));
}

SURGE_COMPLEX_FUNCTION(complex<T>, exp) { return complex_numbers::polar(std::exp(z.real()), z.imag()); }
SURGE_COMPLEX_FUNCTION(complex<T>, log) {
  const T size = abs(z);
  const T large = std::fmax(std::fabs(z.real()), std::fabs(z.imag()));
  const T small = std::fmin(std::fabs(z.real()), std::fabs(z.imag()));
  const bool near_one = size > T(0.7) && size < T(1.5);
  return {near_one ? std::log1p((large - 1) * (large + 1) + small * small) / 2 : std::log(size), arg(z)};
}
SURGE_COMPLEX_FUNCTION(complex<T>, log10) { return log(z) / std::log(T(10)); }

SURGE_COMPLEX_FUNCTION(complex<T>, sqrt) {
  if (std::isinf(z.imag())) return {INFINITY, z.imag()};
  if (z == 0) return {0, z.imag()};
  const bool huge = std::fabs(z.real()) > 1 || std::fabs(z.imag()) > 1;
  const complex<T> scaled = z * (huge ? T(0.25) : T(4));
  const T larger = std::sqrt((std::fabs(scaled.real()) + abs(scaled)) / 2) * (huge ? T(2) : T(0.5));
  const T smaller = std::fabs(z.imag()) / (2 * larger);
  return {z.real() < 0 ? smaller : larger, std::copysign(z.real() < 0 ? larger : smaller, z.imag())};
}

SURGE_COMPLEX_FUNCTION(complex<T>, sinh) {
  return {std::sinh(z.real()) * std::cos(z.imag()), z.imag() == 0 ? z.imag() : std::cosh(z.real()) * std::sin(z.imag())};
}
SURGE_COMPLEX_FUNCTION(complex<T>, cosh) {
  return {std::cosh(z.real()) * std::cos(z.imag()), z.imag() == 0 ? z.imag() : std::sinh(z.real()) * std::sin(z.imag())};
}
SURGE_COMPLEX_FUNCTION(complex<T>, tanh) {
  const T sine = std::sin(z.imag());
  const T cosine = std::cos(z.imag());
  if (std::fabs(z.real()) > 22) return {std::copysign(T(1), z.real()), 4 * sine * cosine * std::exp(-2 * std::fabs(z.real()))};
  const T grown = std::sinh(z.real());
  return complex<T>(grown * std::cosh(z.real()), sine * cosine) / (grown * grown + cosine * cosine);
}
SURGE_COMPLEX_FUNCTION(complex<T>, sin) { return over_i(sinh(times_i(z))); }
SURGE_COMPLEX_FUNCTION(complex<T>, cos) { return cosh(times_i(z)); }
SURGE_COMPLEX_FUNCTION(complex<T>, tan) { return over_i(tanh(times_i(z))); }

// The inverses follow Kahan's formulas, which keep their accuracy near the branch points.
SURGE_COMPLEX_FUNCTION(complex<T>, asin) {
  const complex<T> below = sqrt(1 - z);
  const complex<T> above = sqrt(1 + z);
  return {std::atan2(z.real(), (below * above).real()), std::asinh((conj(below) * above).imag())};
}
SURGE_COMPLEX_FUNCTION(complex<T>, acos) {
  const complex<T> below = sqrt(1 - z);
  const complex<T> above = sqrt(1 + z);
  return {2 * std::atan2(below.real(), above.real()), std::asinh((conj(above) * below).imag())};
}
SURGE_COMPLEX_FUNCTION(complex<T>, acosh) {
  const complex<T> angle = acos(z);
  return {std::fabs(angle.imag()), std::copysign(angle.real(), z.imag())};
}
SURGE_COMPLEX_FUNCTION(complex<T>, atanh) {
  const T x = std::fabs(z.real());
  const T distance = std::hypot(1 - x, z.imag());
  return {std::copysign(std::log1p(4 * (x / distance) / distance) / 4, z.real()),
          (arg(complex<T>(1 + x, z.imag())) + arg(complex<T>(1 - x, z.imag()))) / 2};
}
SURGE_COMPLEX_FUNCTION(complex<T>, asinh) { return over_i(asin(times_i(z))); }
SURGE_COMPLEX_FUNCTION(complex<T>, atan) { return over_i(atanh(times_i(z))); }
// clang-format on

#undef SURGE_COMPLEX_FUNCTION

template <class A, class B, class T = joint<A, B>>
  requires operands<A, B>
SURGE_HOST_DEVICE complex<T> pow(const A& base, const B& exponent) {
  const complex<T> z = in<T>(base);
  if (z == 0) return exponent == 0 ? T(1) : T(0);
  return exp(log(z) * in<T>(exponent));
}

// Written as (re,im). Read as that, as (re) or as re.
template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return out << '(' << z.real() << ',' << z.imag() << ')';
}
template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& from, complex<T>& z) {
  const auto takes = [&](char wanted) {
    Char next{};
    return from >> next && (next == from.widen(wanted) || (from.putback(next), false));
  };
  T re{};
  T im{};
  const bool bracketed = takes('(');
  from >> re;
  if (bracketed && takes(',')) from >> im;
  if (bracketed && !takes(')')) from.setstate(from.failbit);
  if (from) z = {re, im};
  return from;
}

}  // namespace complex_numbers

// clang-format off
using complex_numbers::complex, complex_numbers::real, complex_numbers::imag, complex_numbers::abs, complex_numbers::arg,
    complex_numbers::conj, complex_numbers::proj, complex_numbers::polar, complex_numbers::exp, complex_numbers::log,
    complex_numbers::log10, complex_numbers::pow, complex_numbers::sqrt, complex_numbers::sin, complex_numbers::cos,
    complex_numbers::tan, complex_numbers::sinh, complex_numbers::cosh, complex_numbers::tanh, complex_numbers::asin,
    complex_numbers::acos, complex_numbers::atan, complex_numbers::asinh, complex_numbers::acosh, complex_numbers::atanh;
// clang-format on

SURGE_NAMESPACE_END
