// Philox's random bits, and the numbers made from them. A draw turns `words` 32-bit words into `yields`
// numbers.
//
// Logarithm, sine and cosine are polynomials in correctly rounded operations, where each vendor's own
// functions would round differently. No product feeds a sum except through fused(), so compilers have nothing
// to contract.
#pragma once

#include <cstring>
#include <limits>

#include <surge/backend/exact_math.h>
#include <surge/core/number.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

using backend::fused;

struct random_block {
  std::uint32_t words[4];
};

// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011). A
// fill makes its round keys once, on the host.
class philox_key {
 public:
  SURGE_HOST_DEVICE explicit philox_key(std::uint64_t seed) {
    SURGE_UNROLL
    for (std::uint32_t round = 0; round < rounds; ++round) {
      keys_[round][0] = low(seed) + round * 0x9e3779b9;
      keys_[round][1] = high(seed) + round * 0xbb67ae85;
    }
  }

  SURGE_HOST_DEVICE random_block block(std::uint64_t subsequence, std::uint64_t offset) const {
    random_block x{{low(offset), high(offset), low(subsequence), high(subsequence)}};
    SURGE_UNROLL
    for (const auto& key : keys_) {
      const std::uint64_t a = backend::wide_product(x.words[0], 0xd2511f53);
      const std::uint64_t b = backend::wide_product(x.words[2], 0xcd9e8d57);
      x = {{high(b) ^ x.words[1] ^ key[0], low(b), high(a) ^ x.words[3] ^ key[1], low(a)}};
    }
    return x;
  }

 private:
  static constexpr std::uint32_t rounds = 10;

  SURGE_HOST_DEVICE static std::uint32_t low(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }
  SURGE_HOST_DEVICE static std::uint32_t high(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits >> 32);
  }

  std::uint32_t keys_[rounds][2] = {};
};

// The unsigned integer of `Words` words, the lowest first.
template <int Words>
SURGE_HOST_DEVICE auto joined(const std::uint32_t* bits) {
  if constexpr (Words == 1) {
    return bits[0];
  } else {
    return std::uint64_t{bits[1]} << 32 | bits[0];
  }
}

template <class T>
inline constexpr int words_for = sizeof(T) > 4 ? 2 : 1;

template <class T>
struct any_integer {
  static constexpr int words = words_for<T>;
  static constexpr int yields = 1;

  SURGE_HOST_DEVICE void operator()(const std::uint32_t* bits, T* out) const {
    *out = static_cast<T>(std::is_same_v<T, bool> ? bits[0] & 1 : joined<words>(bits));
  }
};

// From `low` to `high`, both included. The bits are a fraction of at least twice the type's width, which is
// scaled to the range; so nothing is rejected, and no two values' chances differ by more than one part in
// 2^32.
template <class T>
struct integer_between {
  static constexpr int words = 2 * words_for<T>;
  static constexpr int yields = 1;
  T low;
  T high;

  SURGE_HOST_DEVICE void operator()(const std::uint32_t* bits, T* out) const {
    __extension__ using wide = unsigned __int128;
    const std::uint64_t last = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    wide scaled = 0;
    for (int w = 0; w < words; w += 2)
      scaled = (scaled + wide{joined<2>(bits + w)} * last + joined<2>(bits + w)) >> 64;
    *out = static_cast<T>(static_cast<std::uint64_t>(low) + static_cast<std::uint64_t>(scaled));
  }
};

// From 0 up to 1, in steps that T can hold throughout.
template <class T>
struct unit_real {
  static constexpr int words = words_for<T>;
  static constexpr int yields = 1;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE void operator()(const std::uint32_t* bits, T* out) const {
    using real = widened<T>;
    constexpr int digits = backend::is_half<T>       ? 11
                           : backend::is_bfloat16<T> ? 8
                                                     : std::numeric_limits<real>::digits;
    constexpr real step = 1 / static_cast<real>(std::uint64_t{1} << digits);
    *out = convert<T>(static_cast<real>(joined<words>(bits) >> (32 * words - digits)) * step);
  }
};

// From `low` up to `high`, which are values of T. What rounds to `high` becomes `low`.
template <class T>
struct real_between {
  using real = widened<T>;
  static constexpr int words = words_for<T>;
  static constexpr int yields = 1;
  real low;
  real high;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE void operator()(const std::uint32_t* bits, T* out) const {
    real u = 0;
    unit_real<real>{}(bits, &u);
    const auto rounded = convert<real>(convert<T>(fused(u, high, fused(-u, low, low))));
    *out = convert<T>(low <= rounded && rounded < high ? rounded : low);
  }
};

template <class T>
using plain_uniform = std::conditional_t<floating<T>, unit_real<T>, any_integer<T>>;

// c + x * (rest[0] + x * (rest[1] + ...))
template <class Real, class... Rest>
SURGE_HOST_DEVICE Real polynomial([[maybe_unused]] Real x, Real c, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return c;
  } else {
    return fused(detail::polynomial<Real>(x, rest...), x, c);
  }
}

// -2 ln u for 0 < u < 1, from u = 2^e m with m between the roots of 1/2 and 2. The float form interpolates at
// Chebyshev nodes and is within 3e-7; the double form is the series of atanh.
SURGE_HOST_DEVICE inline float minus_two_logs(float u) {
  const std::int32_t e = (same_bits_as<std::int32_t>(u) - 0x3f3504f3) & -0x800000;
  const float f = same_bits_as<float>(same_bits_as<std::int32_t>(u) - e) - 1;
  const float series = polynomial(f, -2.0F, 1.0000075F, -0.66669212F, 0.499378139F, -0.398266958F,
                                  0.345564121F, -0.322524958F, 0.197907015F);
  return fused(static_cast<float>(e), -1.38629436F * 0x1p-23F, f * series);
}
SURGE_HOST_DEVICE inline double minus_two_logs(double u) {
  const std::int64_t e = (same_bits_as<std::int64_t>(u) - 0x3fe6a09e667f3bcd) & -0x10000000000000;
  const auto m = same_bits_as<double>(same_bits_as<std::int64_t>(u) - e);
  const double s = (m - 1) / (m + 1);
  const double series = polynomial(s * s, -4.0, -4.0 / 3, -4.0 / 5, -4.0 / 7, -4.0 / 9, -4.0 / 11, -4.0 / 13,
                                   -4.0 / 15, -4.0 / 17, -4.0 / 19);
  return fused(static_cast<double>(e), -1.3862943611198906 * 0x1p-52, s * series);
}

template <class Real>
struct direction {
  Real cosine;
  Real sine;
};

// Of x right angles, for x from -1 to 1. The float form interpolates and is within 2e-7; the double form is
// Taylor's.
SURGE_HOST_DEVICE inline direction<float> turned_by(float x) {
  const float z = x * x;
  return {polynomial(z, 0.999999953F, -1.2336982F, 0.253650674F, -0.0208105152F, 0.000858134467F),
          x * polynomial(z, 1.57079632F, -0.64596376F, 0.0796899183F, -0.00467414384F, 0.000151671704F)};
}
SURGE_HOST_DEVICE inline direction<double> turned_by(double x) {
  const double angle = x * 1.5707963267948966;
  double cosine = 1;
  double sine = 1;
  SURGE_UNROLL
  for (int n = 20; n > 0; n -= 2) {
    cosine = fused(angle * angle * (-1.0 / (n * (n - 1))), cosine, 1.0);
    sine = fused(angle * angle * (-1.0 / (n * (n + 1))), sine, 1.0);
  }
  return {cosine, angle * sine};
}

// Box and Muller's pair. The angle covers half a turn, and its lowest bit gives the radius a sign.
template <class T>
struct normal_pair {
  using real = widened<T>;
  static constexpr int words = 2 * words_for<T>;
  static constexpr int yields = 2;
  real mean = 0;
  real deviation = 1;

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE void operator()(const std::uint32_t* bits, T* out) const {
    const auto length = joined<words / 2>(bits);
    const auto angle = joined<words / 2>(bits + words / 2);
    using word = std::remove_const_t<decltype(angle)>;
    constexpr real step = static_cast<real>(words == 2 ? 0x1p-32 : 0x1p-64);
    constexpr real short_step = step * (1 - std::numeric_limits<real>::epsilon() / 2);  // keeps u below 1
    const real radius = backend::root(minus_two_logs(fused(static_cast<real>(length), short_step, step / 2)));
    const auto scale = same_bits_as<real>(same_bits_as<word>(radius * deviation) ^ angle << (16 * words - 1));
    const auto towards =
        turned_by(static_cast<real>(static_cast<std::make_signed_t<word>>(angle)) * (2 * step));
    out[0] = convert<T>(fused(scale, towards.cosine, mean));
    out[1] = convert<T>(fused(scale, towards.sine, mean));
  }
};

// Where a fill starts in Philox's sequence. `stored_offset`, if there is one, lies where the fill runs.
struct random_source {
  philox_key key;
  std::uint64_t subsequence;
  std::uint64_t offset;
  const std::uint64_t* stored_offset;

  SURGE_HOST_DEVICE std::uint64_t first_block() const {
    return stored_offset == nullptr ? offset : *stored_offset;
  }
};

// The neighbouring elements of a fill that one block of bits makes.
template <class T, class Draw>
struct drawn_run {
  static constexpr int size = 4 / Draw::words * Draw::yields;
  T items[size];

  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE drawn_run(const random_source& from, const Draw& draw, std::uint64_t block) {
    const random_block bits = from.key.block(from.subsequence, block);
    SURGE_UNROLL
    for (int d = 0; d < 4 / Draw::words; ++d) draw(bits.words + d * Draw::words, items + d * Draw::yields);
  }

  // Writes items [first, first + count), `stride` apart.
  SURGE_EITHER_SIDE
  SURGE_HOST_DEVICE void write(T* out, index_t stride, int first, int count) const {
    SURGE_UNROLL
    for (int k = 0; k < size; ++k) {
      if (first <= k && k < first + count) out[(k - first) * stride] = items[k];
    }
  }
};

}  // namespace detail
SURGE_NAMESPACE_END
