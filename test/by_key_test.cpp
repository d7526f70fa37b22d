// Runs of keys, neighbours, merges, set operations and searches.
#include <cmath>

#include <surge/adjacent_difference.h>
#include <surge/binary_search.h>
#include <surge/merge.h>
#include <surge/reduce.h>
#include <surge/scan.h>
#include <surge/set_operations.h>

#include "port_support.h"

namespace {

using namespace support;

// Keys in runs of about this length.
ints keys_in_runs(index_t count, int length) {
  ints keys = random_values<int>(count, 0, length - 1);
  int key = 0;
  for (int& each : keys) each = key += each == 0;
  return keys;
}

TEST(ByKey, ReducesAndScansInOrder) {
  for (const index_t count : lengths()) {
    for (const int length : {1, 4, 9000}) {
      SCOPED_TRACE(testing::Message() << count << " in runs of " << length);
      const ints keys = keys_in_runs(count, length);
      const auto values = random_values<affine>(count);
      const affine init(7);
      ints run_keys;
      std::vector<affine> totals;
      std::vector<affine> before;
      for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool head = i == 0 || keys[i] != keys[i - 1];
        before.push_back(head ? init : compose{}(init, totals.back()));
        if (head) run_keys.push_back(keys[i]), totals.push_back(values[i]);
        if (!head) totals.back() = compose{}(totals.back(), values[i]);
      }

      device_ints k = keys;
      surge::device_vector<affine> v = values;
      EXPECT_EQ(surge::exclusive_scan_by_key(k.begin(), k.end(), v.begin(), v.begin(), init,
                                             surge::equal_to<>{}, compose{}),
                v.end());
      EXPECT_TRUE(holds(v, before));
      v = values;
      const auto [keys_end, values_end] = surge::reduce_by_key(k.begin(), k.end(), v.begin(), k.begin(),
                                                               v.begin(), surge::equal_to<>{}, compose{});
      EXPECT_TRUE(same_bits(up_to(k, keys_end), run_keys));
      EXPECT_TRUE(same_bits(up_to(v, values_end), totals));
    }
  }
}

TEST(ByKey, ScansOverItsKeys) {
  for (const index_t count : lengths()) {
    const ints keys = keys_in_runs(count, 50);
    ints expected = random_values<int>(count);
    const device_ints v = expected;
    for (std::size_t i = 1; i < keys.size(); ++i) expected[i] += keys[i] == keys[i - 1] ? expected[i - 1] : 0;
    device_ints k = keys;
    surge::inclusive_scan_by_key(k.begin(), k.end(), v.begin(), k.begin());
    EXPECT_TRUE(holds(k, expected));
  }
}

// Keys, values and outputs each have their own packet boundaries.
TEST(ByKey, TakesBytesAtAnyAlignment) {
  using bytes = std::vector<std::uint8_t>;
  for (const int length : {1, 3, 40, 9000}) {
    const int shift = length % 7;
    const ints wide_keys = keys_in_runs(50001 + length, length);
    const bytes keys(wide_keys.begin(), wide_keys.end());
    const bytes values = random_values<std::uint8_t>(std::ssize(keys));
    bytes scanned(1);
    bytes run_keys(1);
    bytes totals(2);
    for (std::size_t i = shift; i < keys.size(); ++i) {
      if (scanned.size() == 1 || keys[i] != keys[i - 1]) run_keys.push_back(keys[i]), totals.push_back(0);
      scanned.push_back(totals.back() += values[i - shift]);
    }
    const surge::device_vector<std::uint8_t> k = keys;
    const surge::device_vector<std::uint8_t> v = values;
    surge::device_vector<std::uint8_t> out(scanned.size());
    surge::inclusive_scan_by_key(k.begin() + shift, k.end(), v.begin(), out.begin() + 1);
    EXPECT_TRUE(holds(out, scanned)) << length;
    surge::device_vector<std::uint8_t> keys_out(run_keys.size());
    surge::device_vector<std::uint8_t> totals_out(totals.size());
    surge::reduce_by_key(k.begin() + shift, k.end(), v.begin(), keys_out.begin() + 1, totals_out.begin() + 2);
    EXPECT_TRUE(holds(keys_out, run_keys)) << length;
    EXPECT_TRUE(holds(totals_out, totals)) << length;
  }
}

TEST(ByKey, LeavesTheCountOnTheDevice) {
  const ints keys = {1, 1, 2, 5, 5};
  device_ints k = keys;
  surge::device_vector<affine> v(5, affine(1));
  device_ints runs(1, -1);
  for (const int count : {0, 5}) {
    surge::reduce_by_key_into(k.begin(), k.begin() + count, v.begin(), k.begin(), v.begin(), runs,
                              surge::equal_to<>{}, compose{});
    EXPECT_EQ(runs[0], count == 0 ? 0 : 3);
  }
  EXPECT_TRUE(rejects(
      [&] {
        surge::reduce_by_key(k.begin(), k.end(), v.begin(), k.begin() + 1, v.begin(), surge::equal_to<>{},
                             compose{});
      },
      "starts inside"));
}

TEST(AdjacentDifference, WorksInPlaceAndApart) {
  for (const index_t count : lengths()) {
    const index_t shift = count % 5;
    ints expected = random_values<int>(shift + count);
    device_ints v = expected;
    device_ints out(count);
    std::adjacent_difference(expected.begin() + shift, expected.end(), expected.begin() + shift);
    EXPECT_EQ(surge::adjacent_difference(v.begin() + shift, v.end(), out.begin()), out.end());
    surge::adjacent_difference(v.begin() + shift, v.end(), v.begin() + shift);
    EXPECT_TRUE(holds(out, ints(expected.begin() + shift, expected.end())));
    EXPECT_TRUE(holds(v, expected));
  }
}

// Keys travel with their places, so the reference tells which of several equal keys is kept.
template <class Ours, class Standard>
void check_combination(Ours ours, Standard standard, const ints& a, const ints& b) {
  using entry = std::pair<int, int>;
  const auto entries = [](const ints& keys, int place) {
    std::vector<entry> all;
    for (const int key : keys) all.emplace_back(key, place++);
    return all;
  };
  const auto from_a = entries(a, 0);
  const auto from_b = entries(b, -static_cast<int>(b.size()));
  std::vector<entry> kept;
  standard(from_a.begin(), from_a.end(), from_b.begin(), from_b.end(), std::back_inserter(kept),
           [](entry x, entry y) { return by_tens{}(x.first, y.first); });
  ints keys;
  ints places;
  for (const entry& each : kept) keys.push_back(each.first), places.push_back(each.second);

  const device_ints x = a;
  const device_ints y = b;
  const device_ints x_places = counted(a.size());
  const device_ints y_places = counted(b.size(), -static_cast<int>(b.size()));
  device_ints keys_out(kept.size());
  device_ints places_out(kept.size());
  const auto ends = ours(x.begin(), x.end(), y.begin(), y.end(), x_places.begin(), y_places.begin(),
                         keys_out.begin(), places_out.begin(), by_tens{});
  EXPECT_TRUE(ends == surge::make_pair(keys_out.end(), places_out.end()));
  EXPECT_TRUE(holds(keys_out, keys));
  EXPECT_TRUE(holds(places_out, places));
}

#define STANDARD(name) [](auto... args) { std::name(args...); }

TEST(Combine, MatchesTheStandardLibrary) {
  const std::pair<index_t, index_t> sizes[] = {{0, 0},     {0, 5},     {6, 0},       {1, 1},
                                               {700, 579}, {3001, 40}, {9000, 11003}};
  for (const auto& size : sizes) {
    for (const int range : {25, 3000, 400000}) {
      SCOPED_TRACE(testing::Message() << size.first << " and " << size.second << " keys below " << range);
      const ints a = sorted(random_values<int>(size.first, 0, range));
      const ints b = sorted(random_values<int>(size.second, 0, range));
      check_combination(surge::merge_by_key, STANDARD(merge), a, b);
      check_combination(surge::set_union_by_key, STANDARD(set_union), a, b);
      check_combination(surge::set_difference_by_key, STANDARD(set_difference), a, b);
      check_combination(surge::set_symmetric_difference_by_key, STANDARD(set_symmetric_difference), a, b);
    }
  }
}

// Long enough for a kernel of its own to find the cuts.
TEST(Combine, CutsLongRanges) {
  const index_t count = on_gpu ? 7000001 : 200001;
  ints a = random_values<int>(count, 0, 30);
  ints b = random_values<int>(count + 1, 0, 30);
  std::partial_sum(a.begin(), a.end(), a.begin());
  std::partial_sum(b.begin(), b.end(), b.begin());
  check_combination(surge::merge_by_key, STANDARD(merge), a, b);
  check_combination(surge::set_union_by_key, STANDARD(set_union), a, b);
}

TEST(Combine, IntersectsAndRefusesOverlap) {
  const ints a = sorted(random_values<int>(5000, 0, 9000));
  const ints b = sorted(random_values<int>(7000, 0, 9000));
  ints expected;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected), by_tens{});
  device_ints x = a;
  device_ints y = b;
  device_ints out(a.size() + b.size());
  const auto intersect = [&](auto to) {
    return surge::set_intersection(x.begin(), x.end(), y.begin(), y.end(), to, by_tens{});
  };
  EXPECT_TRUE(same_bits(up_to(out, intersect(out.begin())), expected));
  EXPECT_TRUE(rejects([&] { intersect(x.begin()); }, "overlap"));
  EXPECT_TRUE(holds(x, a));

  // Ranges that are not sorted give no particular result, but nothing is touched outside them.
  x = random_values<int>(5000, 0, 90);
  y = random_values<int>(7000, 0, 90);
  EXPECT_LE(intersect(out.begin()), out.end());
}

TEST(BinarySearch, FindsBounds) {
  for (const index_t count : {0, 1, 33, 64, 4097}) {
    ints table = random_values<int>(count, 0, 60);
    std::sort(table.begin(), table.end());
    const device_ints v = table;
    const ints wanted = {-1, 0, 17, 30, 60, 61};
    ints uppers;
    for (const int value : wanted) {
      const auto expected = std::equal_range(table.begin(), table.end(), value);
      const auto found = surge::equal_range(v.begin(), v.end(), value);
      EXPECT_EQ(found.first - v.begin(), expected.first - table.begin());
      EXPECT_EQ(found.second - v.begin(), expected.second - table.begin());
      EXPECT_EQ(surge::binary_search(v.begin(), v.end(), value), expected.first != expected.second);
      uppers.push_back(static_cast<int>(expected.second - table.begin()));
    }
    device_ints values = wanted;
    EXPECT_EQ(surge::upper_bound(v.begin(), v.end(), values.begin(), values.end(), values.begin()),
              values.end());
    EXPECT_TRUE(holds(values, uppers));
  }

  // Enough searches for a copy of the table's samples to pay.
  ints squares = counted(32801);
  for (int& each : squares) each = each * each / 4000;
  const device_ints table = squares;
  device_ints values = counted(1 << 18, 7000);
  surge::upper_bound(table.begin(), table.end(), values.begin(), values.end(), values.begin());
  ints expected = counted(1 << 18, 7000);
  for (int& each : expected)
    each = static_cast<int>(std::upper_bound(squares.begin(), squares.end(), each) - squares.begin());
  EXPECT_TRUE(holds(values, expected));

  const float sorted_floats[] = {1, 2, NAN, NAN};
  EXPECT_EQ(surge::lower_bound(sorted_floats, sorted_floats + 4, NAN), sorted_floats + 2);
}

}  // namespace
