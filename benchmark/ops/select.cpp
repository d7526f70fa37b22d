// Selection and search: findall and compress, findfirst, and findnone, which has to read everything.

#include <surge/compress.h>
#include <surge/copy.h>
#include <surge/find.h>

#include <numeric>

#include "ops/marks.h"

namespace bench {
namespace {

// Expects element(i) for each i that keeps(i).
template <class T, class Keeps, class Element>
void expect_kept(const case_spec& spec, expectation& expected, Keeps keeps, Element element) {
  constexpr std::size_t part = 1 << 16;
  std::vector<std::size_t> ends((spec.size + part - 1) / part);
  const auto each_part = [&](auto visit) {
    in_parallel(ends.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t p = begin; p < end; ++p) visit(p, p * part, std::min(spec.size, (p + 1) * part));
    });
  };
  each_part([&](std::size_t p, std::size_t i, std::size_t end) {
    std::size_t count = 0;
    for (; i < end; ++i) count += keeps(i);
    ends[p] = count;
  });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  T* const output = expected.resize<T>(ends.back());
  expected.room = spec.size * sizeof(T);
  each_part([&](std::size_t p, std::size_t i, std::size_t /*end*/) {
    for (std::size_t at = p == 0 ? 0 : ends[p - 1]; at < ends[p]; at += keeps(i++)) output[at] = element(i);
  });
}

const define findall("findall", searchable, arg_kind::integers, data_flow::input_to_output,
                     []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                       expect_kept<std::int64_t>(
                           spec, expected,
                           [=, share = kept_per_mille(spec)](std::size_t i) {
                             return std::is_same_v<T, bool> ? is_marked(i, share) : is_odd()(input[i]);
                           },
                           [](std::size_t i) { return static_cast<std::int64_t>(i); });
                     });

const define compress("compress", f32, arg_kind::integers, data_flow::input_to_output,
                      []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                        const unsigned share = kept_per_mille(spec);
                        expect_kept<T>(
                            spec, expected, [=](std::size_t i) { return is_marked(i, share); },
                            [=](std::size_t i) { return input[i]; });
                        // The mask, and the 32-byte sectors that hold an element to keep.
                        const double touched = 1 - std::pow(1 - share / 1000.0, 32 / sizeof(T));
                        expected.bytes_read =
                            spec.size +
                            static_cast<std::size_t>(touched * static_cast<double>(spec.size * sizeof(T)));
                      });

const define findfirst("findfirst", searchable, arg_kind::none, data_flow::input_to_output,
                       []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
                         std::size_t i = 0;
                         while (i < spec.size && !is_odd()(input[i])) ++i;
                         *expected.resize<std::size_t>(1) = i;
                         expected.bytes_read = (i + 1) * sizeof(T);
                       });

const define findnone("findnone", f32, arg_kind::none, data_flow::input_to_output,
                      []<class T>(const case_spec& spec, generated<T>, expectation& expected) {
                        *expected.resize<std::size_t>(1) = spec.size;
                      });

template <class T>
surge::view<T, 1> line(T* first, std::size_t size) {
  return {first, size};
}

template <class Test, class T>
trial first_match(const operands<T>& x) {
  return returning([=] { return surge::find_if(surge::device, x.input, x.input_end, Test()) - x.input; });
}

template <class Vector, class T>
void deliver_vector(const Vector& result, T* output) {
  device::copy(output, result.data().get(), result.size() * sizeof(T));
  device::wait();
}

const enter contenders[] = {
    {surge_waiting, "findall", searchable, ranks::one,
     []<class T>(operands<T> given) {
       return waiting([x = findall_operands<T>(given)] {
         const surge::counting_iterator<std::int64_t> places(0);
         surge::copy_if(surge::device, places, places + static_cast<std::ptrdiff_t>(x.size), x.input.get(),
                        x.output, is_odd());
       });
     }},
    {surge_nosync, "findall", searchable, ranks::one,
     []<class T>(operands<T> given) {
       return enqueued([x = findall_operands<T>(given), count = make_count()] {
         surge::find_all_into(surge::hip::par_nosync, line(x.input.get(), x.size), line(x.output, x.size),
                              count.get(), is_odd());
       });
     }},
    {surge_alloc, "findall", flags, ranks::one,
     []<class T>(operands<T> given) {
       const findall_operands<T> x(given);
       return allocating([=] { return surge::find_all(line(x.input.get(), x.size), is_odd()); },
                         [=](const auto& found) { deliver_vector(found, x.output); });
     }},
    {surge_waiting, "compress", f32, ranks::one,
     [](auto x) {
       return waiting([=, mask = make_mask(x.spec)] {
         surge::copy_if(surge::device, x.input, x.input_end, mask.get(), x.output, is_odd());
       });
     }},
    {surge_nosync, "compress", f32, ranks::one,
     [](auto x) {
       return enqueued([=, mask = make_mask(x.spec), count = make_count()] {
         surge::compress_into(surge::hip::par_nosync, line(x.input, x.size), line(mask.get(), x.size),
                              line(x.output, x.size), count.get());
       });
     }},
    {surge_waiting, "findfirst", searchable, ranks::one, [](auto x) { return first_match<is_odd>(x); }},
    {surge_waiting, "findnone", f32, ranks::one, [](auto x) { return first_match<is_negative>(x); }},
};

}  // namespace
}  // namespace bench
