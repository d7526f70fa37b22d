// The part of reduce.h that reduces runs of equal keys.
#pragma once

#include <surge/core/operators.h>
#include <surge/detail/index_result.h>
#include <surge/host/in_thread.h>
#include <surge/host/reduce.h>
#include <surge/host/runs.h>
#include <surge/kernel/runs.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

struct reduce_by_key_overloads : anywhere<5> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Keys, iterator Values, iterator KeysOut, iterator ValuesOut,
            class Same = equal_to<>, class Op = plus<>>
  SURGE_HOST_DEVICE static pair<KeysOut, ValuesOut> run(Policy policy, Keys first, Keys last, Values values,
                                                        KeysOut keys_out, ValuesOut values_out,
                                                        Same same = {}, Op op = {}) {
    const index_t runs =
        apply(policy, "reduce_by_key", first, last, values, keys_out, values_out, same, op, {});
    return {advanced(keys_out, runs), advanced(values_out, runs)};
  }

  SURGE_EITHER_SIDE
  template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Same, class Op>
  SURGE_HOST_DEVICE static index_t apply([[maybe_unused]] Policy policy, const char* what, Keys first,
                                         Keys last, Values values, KeysOut keys_out, ValuesOut values_out,
                                         Same same, Op op, index_result result) {
    using Key = iterator_value_t<Keys>;
    using Value = iterator_value_t<Values>;
    using T = accumulator_t<Value, Value, iterator_value_t<ValuesOut>>;
    check_elements<Policy, Key, Value>();
    check_functor<Same, Key, Key>();
    check_functor<Op, T, T>();
    const index_t count = length(what, first, last);
    auto keys = unwrap(first);
    auto from = unwrap(values);
    kernel::run_results<unwrapped_t<KeysOut>, unwrapped_t<ValuesOut>> to{unwrap(keys_out), unwrap(values_out),
                                                                         result};
    check_output_start(what, keys, count, to.keys);
    check_output_start(what, from, count, to.keys);
    check_output_start(what, keys, count, to.values);
    check_output_start(what, from, count, to.values);
    auto wide_op = operator_for<T>(op);
    if constexpr (uses_kernels<Policy>) {
      return on_kernels<Key, T>(policy, what, keys, from, count, to, same, wide_op);
    } else {
      index_t runs = 0;
      for (index_t left = count; left > 0; ++runs, ++to.keys, ++to.values) {
        const Key key = convert<Key>(*keys);
        const index_t size = sequential::next_run<Key>(keys, left, same);
        if constexpr (std::is_same_v<Policy, seq_policy>) {
          assign(*to.values, sequential::reduce_in_thread<T>(from, size, wide_op));
        } else {
          assign(*to.values, sequential::reduce_next<T>(from, size, wide_op));
        }
        assign(*to.keys, key);
        left -= size;
      }
      result.store(runs);
      return runs;
    }
  }

 private:
  template <class Key, class T, class Keys, class Values, class Results, class Same, class Op>
  static index_t on_kernels(device_policy policy, const char* what, Keys keys, Values values, index_t count,
                            Results results, Same same, Op op) {
    if (count == 0 && results.count.place == nullptr) return 0;
    return detail::index_on_device(policy, what, results.count, false, [&](auto& call, index_result to) {
      if (count == 0) return backend::zero_bytes(to.place, static_cast<std::size_t>(to.bytes), call.stream());
      results.count = to;
      kernel::over_runs<kernel::by_key::reduce, Key, T>(call, keys, values, count, results, same, op);
    });
  }
};

struct reduce_by_key_into_overloads : takes<5> {
  template <policy Policy, iterator Keys, iterator Values, iterator KeysOut, iterator ValuesOut, class Count,
            class Same = equal_to<>, class Op = plus<>>
  static void run(Policy policy, Keys first, Keys last, Values values, KeysOut keys_out, ValuesOut values_out,
                  Count&& count, Same same = {}, Op op = {}) {
    constexpr const char* what = "reduce_by_key_into";
    reduce_by_key_overloads::apply(policy, what, first, last, values, keys_out, values_out, same, op,
                                   result_in(what, count, length(what, first, last)));
  }
};

}  // namespace detail

// reduce_by_key([policy,] first, last, values, keys_out, values_out [, same [, op]]) writes the first key and
// the reduced values of each run of neighbouring keys that are the same, and gives the ends of both outputs.
// Keys and values may each be reduced in place.
SURGE_CONSTANT detail::algorithm<detail::reduce_by_key_overloads> reduce_by_key{};

// reduce_by_key_into(..., values_out, count [, same [, op]]) writes the number of runs to `count`, a pointer
// to an integer or a view of one, and needs no wait.
inline constexpr detail::algorithm<detail::reduce_by_key_into_overloads> reduce_by_key_into{};

SURGE_NAMESPACE_END
