// Counter-based random numbers: a generator, and fills whose results depend on its state and each element's
// row-major position alone.
#pragma once

#include <surge/detail/buffer.h>
#include <surge/detail/random_fill.h>

SURGE_NAMESPACE_BEGIN

// Philox4x32-10. A seed has 2^64 subsequences of 2^64 blocks of four 32-bit words; `offset` counts blocks.
// Making one costs nothing, so each thread of a kernel can have its own: philox rng(seed, place.index()). It
// is a standard uniform random bit generator too.
class philox {
 public:
  using result_type = std::uint32_t;

  SURGE_HOST_DEVICE explicit philox(std::uint64_t seed = 0, std::uint64_t subsequence = 0,
                                    std::uint64_t offset = 0)
      : seed_(seed), subsequence_(subsequence), offset_(offset) {}

  SURGE_HOST_DEVICE std::uint64_t seed() const { return seed_; }
  SURGE_HOST_DEVICE std::uint64_t subsequence() const { return subsequence_; }
  // The first block that has not been begun.
  SURGE_HOST_DEVICE std::uint64_t offset() const { return offset_; }

  // Drops the rest of the current block, and that many more.
  SURGE_HOST_DEVICE void skip(std::uint64_t blocks) {
    offset_ += blocks;
    left_ = 0;
  }

  SURGE_HOST_DEVICE static constexpr result_type min() { return 0; }
  SURGE_HOST_DEVICE static constexpr result_type max() { return 0xffffffff; }

  SURGE_HOST_DEVICE result_type operator()() {
    if (left_ == 0) {
      block_ = detail::philox_key(seed_).block(subsequence_, offset_++);
      left_ = 4;
    }
    --left_;
    const result_type word = block_.words[0];
    block_ = {{block_.words[1], block_.words[2], block_.words[3], 0}};  // an index would cost the registers
    return word;
  }

  // A float in [0, 1), or an integer over its whole range.
  template <detail::number T = float>
  SURGE_HOST_DEVICE T uniform() {
    return next<T>(detail::plain_uniform<T>{});
  }

  // A float with mean 0 and deviation 1.
  template <detail::floating T = float>
  SURGE_HOST_DEVICE T normal() {
    return next<T>(detail::normal_pair<T>{});
  }

 private:
  SURGE_EITHER_SIDE
  template <class T, class Draw>
  SURGE_HOST_DEVICE T next(const Draw& draw) {
    result_type bits[Draw::words];
    for (result_type& word : bits) word = (*this)();
    T numbers[Draw::yields];
    draw(bits, numbers);
    return numbers[0];
  }

  std::uint64_t seed_;
  std::uint64_t subsequence_;
  std::uint64_t offset_;
  detail::random_block block_{};
  int left_ = 0;
};

namespace detail {

struct add_blocks {
  std::uint64_t blocks;
  SURGE_HOST_DEVICE void operator()(std::uint64_t& offset) const { offset += blocks; }
};

}  // namespace detail

// A philox whose offset lives in device memory and advances in stream order, so that every replay of a
// captured fill draws afresh. It gives the same numbers as a philox. Use it on one stream at a time.
class device_philox {
 public:
  explicit device_philox(std::uint64_t seed = 0, std::uint64_t subsequence = 0, std::uint64_t offset = 0)
      : seed_(seed), subsequence_(subsequence), offset_(1) {
    backend::copy_bytes_and_wait(offset_.data(), &offset, sizeof(offset));
  }

  std::uint64_t seed() const { return seed_; }
  std::uint64_t subsequence() const { return subsequence_; }
  device_ptr<const std::uint64_t> offset() const { return device_ptr<const std::uint64_t>(offset_.data()); }

  template <std::same_as<device_policy> Policy>
  void skip(Policy policy, std::uint64_t blocks) {
    detail::visit_n(policy, "device_philox", offset_.data(), 1, detail::add_blocks{blocks});
  }

 private:
  std::uint64_t seed_;
  std::uint64_t subsequence_;
  detail::buffer<std::uint64_t, device_system_tag> offset_;
};

namespace detail {

template <class Policy, class View, class Generator, class Draw>
void fill_random(Policy policy, const char* what, const View& x, Generator& rng, const Draw& draw) {
  using T = typename View::value_type;
  static_assert(number<T> && sizeof(T) <= 8,
                "surge: random fills need integers or floats of at most 64 bits");
  check_changeable(what, x);
  if (x.empty()) return;
  const auto blocks =
      static_cast<std::uint64_t>(backend::divide_up<index_t>(x.size(), drawn_run<T, Draw>::size));
  if constexpr (std::is_same_v<Generator, device_philox>) {
    static_assert(std::is_same_v<Policy, device_policy>, "surge: a device_philox fills device memory only");
    detail::fill_from(Policy{policy.stream, false}, what, x,
                      {philox_key(rng.seed()), rng.subsequence(), 0, rng.offset().get()}, draw);
    rng.skip(policy, blocks);
  } else {
    static_assert(
        std::is_same_v<Generator, philox>,
        "surge: a random fill advances its generator, which is a philox or a device_philox and not const");
    detail::fill_from(policy, what, x, {philox_key(rng.seed()), rng.subsequence(), rng.offset(), nullptr},
                      draw);
    rng.skip(blocks);
  }
}

// An argument of a fill as a value of T, in the type in which the fill computes.
template <class T, class Given>
widened<T> fill_parameter(const char* what, const char* name, Given given) {
  const auto number = convert<widened<Given>>(given);
  bool fits = false;
  if constexpr (floating<T>) {
    const auto rounded = convert<widened<T>>(convert<T>(number));
    fits = rounded - rounded == 0;  // NOLINT(misc-redundant-expression): it is finite
  } else {
    static_assert(std::is_integral_v<Given>, "surge: the bounds of random integers must be integers");
    fits = std::cmp_less_equal(+std::numeric_limits<T>::min(), +number) &&
           std::cmp_less_equal(+number, +std::numeric_limits<T>::max());
  }
  if (!fits) reject(what, "the ", name, " ", number, " does not fit the element type");
  return convert<widened<T>>(convert<T>(number));
}

struct fill_uniform_overloads : takes<0, 1> {
  static constexpr const char* what = "fill_uniform";

  template <policy Policy, viewable X, class Generator>
  static void run(Policy policy, X&& x, Generator&& rng) {
    detail::fill_random(policy, what, as_view(x), rng, plain_uniform<view_value_t<X>>{});
  }

  template <policy Policy, viewable X, class Generator, number Low, number High>
  static void run(Policy policy, X&& x, Generator&& rng, Low low, High high) {
    using T = view_value_t<X>;
    const std::conditional_t<floating<T>, real_between<T>, integer_between<T>> draw{
        fill_parameter<T>(what, "bound", low), fill_parameter<T>(what, "bound", high)};
    if (draw.high < draw.low) reject(what, "the lower bound ", draw.low, " is above the upper ", draw.high);
    detail::fill_random(policy, what, as_view(x), rng, draw);
  }
};

struct fill_normal_overloads : takes<0, 1> {
  template <policy Policy, viewable X, class Generator, number Mean = int, number Deviation = int>
  static void run(Policy policy, X&& x, Generator&& rng, Mean mean = 0, Deviation deviation = 1) {
    constexpr const char* what = "fill_normal";
    using T = view_value_t<X>;
    static_assert(floating<T>, "surge: fill_normal needs floating-point elements");
    const normal_pair<T> draw{fill_parameter<widened<T>>(what, "mean", mean),
                              fill_parameter<widened<T>>(what, "deviation", deviation)};
    if (draw.deviation < 0) reject(what, "the deviation ", draw.deviation, " is negative");
    detail::fill_random(policy, what, as_view(x), rng, draw);
  }
};

}  // namespace detail

// fill_uniform([policy,] x, rng [, low, high]) fills a view with floats in [low, high), by default [0, 1), or
// with integers in [low, high], by default their whole range. fill_normal([policy,] x, rng [, mean [,
// deviation]]) fills one with normal floats. Both advance rng, and throw std::invalid_argument for impossible
// parameters.
inline constexpr detail::algorithm<detail::fill_uniform_overloads> fill_uniform{};
inline constexpr detail::algorithm<detail::fill_normal_overloads> fill_normal{};

SURGE_NAMESPACE_END
