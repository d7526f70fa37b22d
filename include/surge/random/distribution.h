// What all distributions share: two parameters and no other state.
#pragma once

#include <surge/random/engine.h>
#include <surge/tuple.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Distribution::draw(engine, first, second) makes one number.
template <class Distribution, class T>
class distribution_base {
 public:
  using result_type = T;
  using param_type = pair<T, T>;

  SURGE_HOST_DEVICE explicit distribution_base(const param_type& parameters) : parameters_(parameters) {}

  template <class Engine>
  SURGE_HOST_DEVICE T operator()(Engine& engine) const {
    return (*this)(engine, parameters_);
  }
  template <class Engine>
  SURGE_HOST_DEVICE T operator()(Engine& engine, const param_type& parameters) const {
    return Distribution::draw(engine, parameters.first, parameters.second);
  }

  SURGE_HOST_DEVICE void reset() {}
  SURGE_HOST_DEVICE param_type param() const { return parameters_; }
  SURGE_HOST_DEVICE void param(const param_type& parameters) { parameters_ = parameters; }

  SURGE_HOST_DEVICE friend bool operator==(const Distribution& a, const Distribution& b) {
    return a.param() == b.param();
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const Distribution& distribution) {
    const auto precision = out.precision(std::numeric_limits<T>::max_digits10);
    out << distribution.param().first << ' ' << distribution.param().second;
    out.precision(precision);
    return out;
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      Distribution& distribution) {
    if (param_type read; in >> read.first >> read.second) distribution.param(read);
    return in;
  }

 private:
  param_type parameters_;
};

// The bounds of a uniform distribution.
template <class Distribution, class T>
struct uniform_base : distribution_base<Distribution, T> {
  using uniform_base::distribution_base::distribution_base;

  SURGE_HOST_DEVICE T a() const { return this->param().first; }
  SURGE_HOST_DEVICE T b() const { return this->param().second; }
  SURGE_HOST_DEVICE T min() const { return a(); }
  SURGE_HOST_DEVICE T max() const { return b(); }
};

}  // namespace detail
SURGE_NAMESPACE_END
