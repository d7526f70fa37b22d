// Ascending sort in place: of one line, with keys of any distribution, and of records under a comparator.

#include <surge/sort.h>

#include <numbers>
#include <stdexcept>

#include "harness/sort_keys.h"
#include "ops/both_policies.h"
#include "ops/sort_reference.h"

namespace bench {
namespace {

// `kind` is a place in `distributions`.
template <class T>
T distributed(std::size_t kind, std::size_t i) {
  const auto bits = random_value<std::uint64_t>(i);
  const auto even = random_value<double>(i);
  const double range = std::is_integral_v<T> ? std::ldexp(1, 8 * sizeof(T)) : 1;
  const auto normal = [&] {
    return std::sqrt(-2 * std::log(1 - even)) * std::cos(2 * std::numbers::pi * random_value<double>(bits));
  };
  switch (kind) {
    case 0:
      return static_cast<T>(i);
    case 1:
      return static_cast<T>(0xffffffffU - i);
    case 2:
      return 5;
    case 3:
      return random_value<T>(bits % 16);
    case 4:
      return static_cast<T>(std::is_integral_v<T> ? range * (0.5 + normal() / 20) : normal());
    case 5:
      return static_cast<T>(std::floor(std::exp2(27 * even)));
    case 6:
      return static_cast<T>(bits % 1000);
    case 7:
      return static_cast<T>(1000000 + bits % 16);
    default:
      return static_cast<T>(range * static_cast<double>(bits % 16) / 16);
  }
}

template <class... T>
bool define_distributions(types<T...>) {
  const auto define_one = []<class Key>(std::size_t kind, Key) {
    const auto generate = [=](void* input, std::size_t size) {
      std::vector<Key> keys(size);
      in_parallel(size, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) keys[i] = distributed<Key>(kind, i);
      });
      device::copy(input, keys.data(), size * sizeof(Key));
      device::wait();
    };
    const auto reference = [](const case_spec& spec, const void* input, expectation& expected) {
      expect_sorted(spec, static_cast<const Key*>(input), expected);
    };
    add(operation{"sort", std::string(dtype_name<Key>) + "-" + distributions[kind], arg_kind::axis,
                  data_flow::in_place_restored, sizeof(Key), true, generate, reference});
  };
  for (std::size_t kind = 0; kind < std::size(distributions); ++kind) (define_one(kind, T{}), ...);
  return true;
}

const define sort("sort", sortable, arg_kind::axis, data_flow::in_place_restored,
                  []<class T>(const case_spec& spec, const T* input, expectation& expected) {
                    expect_sorted(spec, input, expected);
                  });
[[maybe_unused]] const bool skewed = define_distributions(sortable);

const enter_sort flat[] = {
    {surge_waiting, sortable,
     [](auto x) { return waiting([=] { surge::sort(surge::device, x.output, x.output + x.size); }); }},
    {surge_nosync, sortable,
     [](auto x) {
       return enqueued([=] { surge::sort(surge::hip::par_nosync, x.output, x.output + x.size); });
     }},
};

const define sort_records("sort_records", types<double>(), arg_kind::none, data_flow::in_place_restored,
                          [](const case_spec& spec, const double* input, expectation& expected) {
                            if (spec.shape.back() != 2)
                              throw std::invalid_argument("a shape of records ends in x2");
                            double* const output = expected.resize<double>(spec.size);
                            sort_in_parallel(
                                spec.size / 2, [&](std::size_t i) { return std::pair(input[2 * i], i); },
                                [&](std::size_t at, std::pair<double, std::size_t> item) {
                                  std::copy_n(input + 2 * item.second, 2, output + 2 * at);
                                });
                          });

const enter_both_policies records("sort_records", types<double>(), ranks::several, [](auto policy, auto x) {
  auto* const first = reinterpret_cast<record*>(x.output);
  surge::sort(policy, first, first + x.size / 2, by_key{});
});

}  // namespace
}  // namespace bench
