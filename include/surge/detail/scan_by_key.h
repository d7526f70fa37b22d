// The part of scan.h that scans runs of equal keys.
#pragma once

#include <surge/detail/scanning.h>
#include <surge/host/runs.h>
#include <surge/kernel/runs.h>

SURGE_NAMESPACE_BEGIN
namespace detail {

template <bool Exclusive>
struct scan_by_key_overloads : anywhere<4> {
  SURGE_EITHER_SIDE
  template <policy Policy, iterator Keys, iterator Values, iterator Out, class Same = equal_to<>,
            class Op = plus<>>
  SURGE_HOST_DEVICE static Out run(Policy policy, Keys first, Keys last, Values values, Out out,
                                   Same same = {}, Op op = {})
    requires(!Exclusive)
  {
    return apply(policy, first, last, values, out, without_init{}, same, op);
  }

  SURGE_EITHER_SIDE
  template <policy Policy, iterator Keys, iterator Values, iterator Out,
            class Init = iterator_value_t<Values>, class Same = equal_to<>, class Op = plus<>>
  SURGE_HOST_DEVICE static Out run(Policy policy, Keys first, Keys last, Values values, Out out,
                                   const Init& init = Init{}, Same same = {}, Op op = {})
    requires Exclusive
  {
    return apply(policy, first, last, values, out, value_of(init), same, op);
  }

 private:
  static constexpr const char* what = Exclusive ? "exclusive_scan_by_key" : "inclusive_scan_by_key";

  SURGE_EITHER_SIDE
  template <class Policy, class Keys, class Values, class Out, class Init, class Same, class Op>
  SURGE_HOST_DEVICE static Out apply(Policy policy, Keys first, Keys last, Values values, Out out,
                                     const Init& init, Same same, Op op) {
    using Key = iterator_value_t<Keys>;
    check_elements<Policy, Key>();
    check_functor<Same, Key, Key>();
    const auto scan =
        scanning_from<Policy, iterator_value_t<Values>, iterator_value_t<Out>>(what, Exclusive, init, op);
    const index_t count = length(what, first, last);
    auto keys = unwrap(first);
    auto from = unwrap(values);
    auto to = unwrap(out);
    check_overlap<Policy>(what, keys, to, count);
    check_overlap<Policy>(what, from, to, count);
    if constexpr (uses_kernels<Policy>) {
      if (count > 0) on_kernels<Key>(policy, keys, from, to, count, same, scan);
    } else {
      for (index_t left = count; left > 0;) {
        const index_t run = sequential::next_run<Key>(keys, left, same);
        scan.next(policy, from, to, run);
        left -= run;
      }
    }
    return advanced(out, count);
  }

  template <class Key, class Keys, class Values, class Out, class Same, class T, class Op, class Init>
  static void on_kernels(device_policy policy, Keys keys, Values values, Out out, index_t count, Same same,
                         const scanning<T, Op, Init>& scan) {
    constexpr auto kind = Exclusive ? kernel::by_key::exclusive : kernel::by_key::inclusive;
    on_device(policy, what, [&](auto& call) {
      kernel::over_runs<kind, Key, T>(call, keys, values, count,
                                      kernel::scan_results<Out, Init>{out, scan.init}, same, scan.op,
                                      may_alias(keys, out, count));
    });
  }
};

}  // namespace detail

// inclusive_scan_by_key([policy,] first, last, values, out [, same [, op]]) and exclusive_scan_by_key(...,
// out [, init [, same [, op]]]) scan the values of each run of neighbouring keys that are the same, and give
// the end of the output. The output may be exactly the keys or the values.
SURGE_CONSTANT detail::algorithm<detail::scan_by_key_overloads<false>> inclusive_scan_by_key{};
SURGE_CONSTANT detail::algorithm<detail::scan_by_key_overloads<true>> exclusive_scan_by_key{};

SURGE_NAMESPACE_END
