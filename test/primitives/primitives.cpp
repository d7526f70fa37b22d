// PRIMITIVES_ONLY, a list of names, keeps the other kernels from being compiled.
#include "primitives.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <surge/surge.h>

namespace primitives {
namespace {

using surge::axis;

index_t size_of(const line& x) { return static_cast<index_t>(x.size()); }
line::iterator middle_of(line& x) { return x.begin() + size_of(x) / 2; }

struct twice {
  SURGE_HOST_DEVICE element operator()(element x) const { return x + x; }
};

struct is_chosen {
  SURGE_HOST_DEVICE bool operator()(element x) const { return static_cast<index_t>(x) % 3 == 0; }
};

struct is_rare {
  SURGE_HOST_DEVICE bool operator()(element x) const { return x < 3; }
};

struct alike {
  SURGE_HOST_DEVICE bool operator()(element a, element b) const { return is_chosen{}(a) == is_chosen{}(b); }
};

// It has state, which AMD's sorts must read without a copy in scratch memory.
struct descending {
  element offset = 0;

  SURGE_HOST_DEVICE bool operator()(element a, element b) const { return b + offset < a; }
};

// The first `count` of a stable sort, and where they come from.
outcome ranked(const line& x, auto compare, index_t count) {
  outcome result{{}, std::vector<index_t>(x.size())};
  std::iota(result.places.begin(), result.places.end(), 0);
  std::stable_sort(result.places.begin(), result.places.end(),
                   [&](index_t a, index_t b) { return compare(x[a], x[b]); });
  result.places.resize(count);
  for (const index_t place : result.places) result.values.push_back(x[place]);
  return result;
}

struct flat {
  static constexpr traits is{};
};
struct returning {
  static constexpr traits is{.returns = true};
};
struct on_halves {
  static constexpr traits is{.on_halves = true};
};
struct along_axis {
  static constexpr traits is{.along_axis = true};
};

struct transform : flat {
  static void run(const auto& x) { surge::transform(x.policy, x.begin(), x.end(), x.values, twice{}); }
  static outcome expect(line x) {
    for (element& each : x) each *= 2;
    return {x};
  }
};

struct reverse : flat {
  static void run(const auto& x) {
    surge::reverse(x.policy, x.values, surge::copy(x.policy, x.begin(), x.end(), x.values));
  }
  static outcome expect(line x) { return {{x.rbegin(), x.rend()}}; }
};

struct reduce : flat {
  static void run(const auto& x) { surge::reduce_into(x.policy, x.begin(), x.end(), x.values); }
  static outcome expect(line x) { return {{std::accumulate(x.begin(), x.end(), element{})}}; }
};

struct reduce_to_host : reduce {
  static constexpr traits is = returning::is;
  static void run(const auto& x) {
    surge::fill_n(x.policy, x.values, 1, surge::reduce(x.policy, x.begin(), x.end()));
  }
};

struct scan : flat {
  static void run(const auto& x) { surge::inclusive_scan(x.policy, x.begin(), x.end(), x.values); }
  static outcome expect(line x) {
    std::partial_sum(x.begin(), x.end(), x.begin());
    return {x};
  }
};

struct adjacent_difference : flat {
  static void run(const auto& x) {
    surge::adjacent_difference(x.policy, x.values, surge::copy(x.policy, x.begin(), x.end(), x.values),
                               x.values);
  }
  static outcome expect(line x) {
    std::adjacent_difference(x.begin(), x.end(), x.begin());
    return {x};
  }
};

struct select : flat {
  static void run(const auto& x) {
    surge::copy_if_into(x.policy, x.begin(), x.end(), x.values, x.places, is_chosen{});
  }
  static outcome expect(line x) {
    std::erase_if(x, std::not_fn(is_chosen{}));
    return {x, {size_of(x)}};
  }
};

struct compress : flat {
  static void run(const auto& x) {
    const auto in = x.flat(x.begin());
    surge::compress_into(x.policy, in, surge::map(is_chosen{}, in), x.flat(x.values), x.places);
  }
  static constexpr auto expect = select::expect;
};

struct partition : returning {
  static void run(const auto& x) {
    surge::partition(x.policy, x.values, surge::copy(x.policy, x.begin(), x.end(), x.values), is_chosen{});
  }
  static outcome expect(line x) {
    std::stable_partition(x.begin(), x.end(), is_chosen{});
    return {x};
  }
};

struct find : flat {
  static void run(const auto& x) { surge::find_first_into(x.policy, x.flat(x.begin()), x.places, is_rare{}); }
  static outcome expect(line x) { return {{}, {std::find_if(x.begin(), x.end(), is_rare{}) - x.begin()}}; }
};

struct scan_by_key : flat {
  static void run(const auto& x) {
    surge::inclusive_scan_by_key(x.policy, x.begin(), x.end(), x.begin(), x.values, alike{});
  }
  static outcome expect(line x) {
    line sums = x;
    for (index_t i = 1; i < size_of(x); ++i) sums[i] += alike{}(x[i - 1], x[i]) ? sums[i - 1] : 0;
    return {sums};
  }
};

struct reduce_by_key : flat {
  static void run(const auto& x) {
    surge::reduce_by_key_into(x.policy, x.begin(), x.end(), x.begin(), surge::make_discard_iterator(),
                              x.values, x.places, alike{});
  }
  static outcome expect(line x) {
    line sums;
    for (index_t i = 0; i < size_of(x); ++i) {
      if (i == 0 || !alike{}(x[i - 1], x[i])) sums.push_back(0);
      sums.back() += x[i];
    }
    return {sums, {size_of(sums)}};
  }
};

struct merge : on_halves {
  static void run(const auto& x) {
    surge::merge(x.policy, x.begin(), x.middle(), x.middle(), x.end(), x.values);
  }
  static outcome expect(line x) {
    std::inplace_merge(x.begin(), middle_of(x), x.end());
    return {x};
  }
};

struct set_union {
  static constexpr traits is{.returns = true, .on_halves = true};
  static void run(const auto& x) {
    surge::set_union(x.policy, x.begin(), x.middle(), x.middle(), x.end(), x.values);
  }
  static outcome expect(line x) {
    line both;
    std::set_union(x.begin(), middle_of(x), middle_of(x), x.end(), std::back_inserter(both));
    return {both};
  }
};

struct search : on_halves {
  static void run(const auto& x) {
    surge::lower_bound(x.policy, x.begin(), x.middle(), x.middle(), x.end(), x.places);
  }
  static outcome expect(line x) {
    outcome found;
    for (auto wanted = middle_of(x); wanted != x.end(); ++wanted)
      found.places.push_back(std::lower_bound(x.begin(), middle_of(x), *wanted) - x.begin());
    return found;
  }
};

struct sort : flat {
  static void run(const auto& x) {
    surge::sort(x.policy, x.values, surge::copy(x.policy, x.begin(), x.end(), x.values));
  }
  static outcome expect(line x) {
    std::sort(x.begin(), x.end());
    return {x};
  }
};

struct sort_by_comparator : flat {
  static void run(const auto& x) {
    surge::sort(x.policy, x.values, surge::copy(x.policy, x.begin(), x.end(), x.values), descending{});
  }
  static outcome expect(line x) { return reverse::expect(sort::expect(x).values); }
};

struct random : flat {
  static void run(const auto& x) {
    surge::philox generator(5);
    surge::fill_uniform(x.policy, x.flat(x.values), generator);
  }
  static outcome expect(line x) {
    surge::philox generator(5);
    surge::fill_uniform(x, generator);
    return {x};
  }
};

struct reduce_lines : along_axis {
  static void run(const auto& x) { surge::reduce_into(x.policy, x.in, x.one_each(x.values), axis(x.axis)); }
  static constexpr auto expect = reduce::expect;
};

// p is a run-time value, so this has the kernels of every norm.
struct norm_lines : along_axis {
  static void run(const auto& x) {
    const auto norms = x.one_each(reinterpret_cast<double*>(x.places));
    surge::norm_into(x.policy, x.in, norms, axis(x.axis), 0.0);
    surge::copy_n(x.policy, norms.data(), norms.size(), x.values);
  }
  static outcome expect(line x) {
    return {{static_cast<element>(size_of(x) - std::count(x.begin(), x.end(), 0))}};
  }
};

struct find_min_lines : along_axis {
  static void run(const auto& x) {
    surge::find_min_into(x.policy, x.in, x.one_each(x.values), x.one_each(x.places), axis(x.axis));
  }
  static outcome expect(line x) {
    const auto least = std::min_element(x.begin(), x.end());
    return {{*least}, {least - x.begin()}};
  }
};

struct scan_lines : along_axis {
  static void run(const auto& x) { surge::inclusive_scan(x.policy, x.in, x.lines(x.values), axis(x.axis)); }
  static constexpr auto expect = scan::expect;
};

struct reverse_lines : along_axis {
  static void run(const auto& x) {
    surge::copy(x.policy, x.begin(), x.end(), x.values);
    surge::reverse(x.policy, x.lines(x.values), axis(x.axis));
  }
  static constexpr auto expect = reverse::expect;
};

// There and back, by way of the other output.
struct transpose : flat {
  static void run(const auto& x) {
    const surge::view<element, 2> turned(reinterpret_cast<element*>(x.places),
                                         {x.in.extent(1), x.in.extent(0)});
    surge::copy(x.policy, x.in.permute({1, 0}), turned);
    surge::copy(x.policy, decltype(x.in)(turned).permute({1, 0}), x.lines(x.values));
  }
  static outcome expect(line x) { return {x}; }
};

struct sort_lines : along_axis {
  static void run(const auto& x) {
    surge::copy(x.policy, x.begin(), x.end(), x.values);
    surge::sort(x.policy, x.lines(x.values), axis(x.axis));
  }
  static constexpr auto expect = sort::expect;
};

struct top_k_lines : along_axis {
  static index_t count_for(index_t length) { return std::min<index_t>(length, 5); }
  static void run(const auto& x) {
    const index_t count = count_for(x.in.extent(x.axis));
    surge::top_k_into(x.policy, x.in, x.lines(x.values, count), x.lines(x.places, count), count,
                      axis(x.axis));
  }
  static outcome expect(line x) { return ranked(x, std::greater<>{}, count_for(size_of(x))); }
};

// Segment s starts at s * s.
struct square_within {
  index_t size;
  SURGE_HOST_DEVICE index_t operator()(index_t s) const { return s * s < size ? s * s : size; }
};

index_t offsets_in(index_t size) { return static_cast<index_t>(std::sqrt(static_cast<double>(size))) + 2; }

auto segments_of(const auto& x) {
  const surge::view<index_t, 1> offsets(x.places, {offsets_in(x.in.size())});
  surge::tabulate(x.policy, x.places, x.places + offsets.size(), square_within{x.in.size()});
  return surge::segments(offsets);
}

template <class Whole>
struct in_segments : flat {
  static outcome expect(line x) {
    const square_within start{size_of(x)};
    line all;
    for (index_t s = 0; s + 1 < offsets_in(size_of(x)); ++s) {
      const line part = Whole::expect({x.begin() + start(s), x.begin() + start(s + 1)}).values;
      all.insert(all.end(), part.begin(), part.end());
    }
    return {all};
  }
};

struct reduce_segments : in_segments<reduce> {
  static void run(const auto& x) {
    const surge::view<element, 1> sums(x.values, {offsets_in(x.in.size()) - 1});
    surge::reduce_into(x.policy, x.flat(x.begin()), sums, segments_of(x));
  }
};

struct scan_segments : in_segments<scan> {
  static void run(const auto& x) {
    surge::inclusive_scan(x.policy, x.flat(x.begin()), x.flat(x.values), segments_of(x));
  }
};

struct sort_segments : in_segments<sort> {
  static void run(const auto& x) {
    surge::copy(x.policy, x.begin(), x.end(), x.values);
    surge::sort(x.policy, x.flat(x.values), segments_of(x));
  }
};

struct take : flat {
  static void run(const auto& x) {
    surge::sequence(x.policy, x.places, x.places + x.in.size(), index_t{-1}, index_t{-1});
    surge::take_into(x.policy, x.flat(x.begin()), x.flat(x.places), x.flat(x.values));
  }
  static constexpr auto expect = reverse::expect;
};

struct histogram : flat {
  static void run(const auto& x) {
    surge::histogram_into(x.policy, x.flat(x.begin()), surge::view<index_t, 1>(x.places, {spare}), 0,
                          512 * spare);
  }
  static outcome expect(line x) {
    outcome counted{{}, std::vector<index_t>(spare)};
    for (const element each : x) {
      if (each <= 512 * spare) ++counted.places[std::min(static_cast<index_t>(each) / 512, spare - 1)];
    }
    return counted;
  }
};

#ifndef PRIMITIVES_ONLY
#define PRIMITIVES_ONLY                                                                                     \
  transform, reverse, reduce, reduce_to_host, scan, adjacent_difference, select, compress, partition, find, \
      scan_by_key, reduce_by_key, merge, set_union, search, sort, sort_by_comparator, random, reduce_lines, \
      norm_lines, find_min_lines, scan_lines, reverse_lines, transpose, sort_lines, top_k_lines,            \
      reduce_segments, scan_segments, sort_segments, take, histogram
#endif
#define PRIMITIVES_QUOTE_(...) #__VA_ARGS__
#define PRIMITIVES_QUOTE(...) PRIMITIVES_QUOTE_(__VA_ARGS__)

template <class... Calls>
std::vector<primitive> list_of(char* names) {
  const auto next_name = [&] { return std::strtok(std::exchange(names, nullptr), ", "); };
  return {{next_name(), Calls::is, &Calls::template run<operands>, Calls::expect}...};
}

}  // namespace

std::span<const primitive> all() {
  static char names[] = PRIMITIVES_QUOTE(PRIMITIVES_ONLY);
  static const auto* const list = new auto(list_of<PRIMITIVES_ONLY>(names));  // static destructors use it
  return *list;
}

}  // namespace primitives
