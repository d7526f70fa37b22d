// Thrust's engines and distributions. philox.h has the generator that fills arrays.
#pragma once

#include <surge/random/discard_block_engine.h>
#include <surge/random/linear_congruential_engine.h>
#include <surge/random/linear_feedback_shift_engine.h>
#include <surge/random/normal_distribution.h>
#include <surge/random/subtract_with_carry_engine.h>
#include <surge/random/uniform_int_distribution.h>
#include <surge/random/uniform_real_distribution.h>
#include <surge/random/xor_combine_engine.h>

SURGE_NAMESPACE_BEGIN
namespace random {

using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using taus88 =
    xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>, 0,
                       xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>, 0,
                                          linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17>>>;
using default_random_engine = minstd_rand;

}  // namespace random
SURGE_NAMESPACE_END
