// What all engines share.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

// Engine::each_word(visit, engines...) calls visit(word of each engine...) for each word of the state.
template <class Engine>
struct engine_base {
  SURGE_HOST_DEVICE void discard(unsigned long long count) {
    for (; count > 0; --count) static_cast<Engine&>(*this)();
  }

  SURGE_HOST_DEVICE friend bool operator==(const Engine& a, const Engine& b) {
    bool same = true;
    Engine::each_word([&](auto x, auto y) { same &= x == y; }, a, b);
    return same;
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const Engine& engine) {
    const auto flags = out.flags(out.dec);
    bool first = true;
    Engine::each_word([&](auto word) { out << (first ? "" : " ") << word, first = false; }, engine);
    out.flags(flags);
    return out;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Engine& engine) {
    const auto flags = in.flags(in.dec | in.skipws);
    Engine read = engine;
    Engine::each_word([&](auto& word) { in >> word; }, read);
    if (in) engine = read;
    in.flags(flags);
    return in;
  }
};

template <class T>
SURGE_HOST_DEVICE constexpr T low_bits(std::size_t count) {
  return count >= 8 * sizeof(T) ? static_cast<T>(~T{0}) : static_cast<T>((T{1} << count) - 1);
}

// The least and the greatest result. Thrust's engines have constants where the standard library's have
// functions.
template <class Engine>
struct engine_range {
  static constexpr auto least = Engine::min;
  static constexpr auto span = Engine::max - Engine::min;
};
template <class Engine>
  requires requires { Engine::min(); }
struct engine_range<Engine> {
  static constexpr auto least = Engine::min();
  static constexpr auto span = Engine::max() - Engine::min();
};

}  // namespace detail

namespace random {}
using namespace random;  // NOLINT(google-build-using-namespace): Thrust has these names in both

SURGE_NAMESPACE_END
