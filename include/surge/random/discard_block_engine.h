#pragma once

#include <surge/random/engine.h>

SURGE_NAMESPACE_BEGIN
namespace random {

// The first `Used` of every `Block` results of another engine.
template <class Engine, std::size_t Block, std::size_t Used>
class discard_block_engine : public detail::engine_base<discard_block_engine<Engine, Block, Used>> {
 public:
  using base_type = Engine;
  using result_type = typename Engine::result_type;
  static constexpr std::size_t block_size = Block;
  static constexpr std::size_t used_block = Used;
  static constexpr result_type min = Engine::min;
  static constexpr result_type max = Engine::max;

  discard_block_engine() = default;
  SURGE_HOST_DEVICE explicit discard_block_engine(const Engine& engine) : base_(engine) {}
  SURGE_HOST_DEVICE explicit discard_block_engine(result_type value) : base_(value) {}

  SURGE_HOST_DEVICE void seed() { *this = discard_block_engine(); }
  SURGE_HOST_DEVICE void seed(result_type value) { *this = discard_block_engine(value); }

  SURGE_HOST_DEVICE result_type operator()() {
    if (used_ >= Used) {
      base_.discard(Block - Used);
      used_ = 0;
    }
    ++used_;
    return base_();
  }

  SURGE_HOST_DEVICE const Engine& base() const { return base_; }

  SURGE_EITHER_SIDE
  template <class Visit, class... Engines>
  SURGE_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    Engine::each_word(visit, engines.base_...);
    visit(engines.used_...);
  }

 private:
  Engine base_;
  unsigned used_ = 0;
};

}  // namespace random
SURGE_NAMESPACE_END
