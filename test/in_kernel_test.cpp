// Algorithms called from inside a kernel.
#include <surge/surge.h>

#include "port_support.h"

namespace in_kernel {

using namespace support;

constexpr int width = 150;
constexpr int facts = 16;

// Each thread works on a row of its own, and a spare one of twice the width.
struct work_on_row {
  int* rows;
  int* spares;
  int* found;

  SURGE_HOST_DEVICE void operator()(surge::thread_place place) const {
    using namespace surge::placeholders;
    using surge::seq;
    int* const row = rows + place.index() * width;
    int* const end = row + width;
    int* const spare = spares + place.index() * 2 * width;
    int* fact = found + place.index() * facts;
    const auto note = [&](auto value) { *fact++ = static_cast<int>(value); };

    note(surge::reduce(surge::device, row, end));
    note(surge::count_if(seq, row, end, is_odd{}));
    note(surge::min_element(seq, row, end) - row);
    note(surge::find(seq, row, end, 7) - row);
    note(surge::inner_product(seq, row, end, row, 0));
    surge::exclusive_scan(seq, row, end, spare, 5);
    note(spare[width - 1]);
    note(surge::copy_if(seq, row, end, spare, _1 > 50) - spare);
    note(surge::stable_partition(seq, row, end, is_odd{}) - row);
    surge::copy_n(seq, surge::make_counting_iterator(0), width, spare);
    surge::stable_sort_by_key(seq, row, end, spare, by_tens{});
    note(spare[width / 2]);
    note(surge::is_sorted(seq, row, end, by_tens{}));
    note(surge::lower_bound(seq, row, end, 50, by_tens{}) - row);
    note(surge::set_union(seq, row, end, row, end, spare, by_tens{}) - spare);
    surge::transform(seq, row, end, spare, _1 / 10);
    note(surge::reduce_by_key(seq, spare, spare + width, row, surge::make_discard_iterator(), spare + width)
             .second -
         (spare + width));
    note(spare[width]);
    note(surge::unique(seq, spare, spare + width) - spare);
    surge::reverse(seq, spare, spare + 2);
    surge::sort(seq, spare, spare + 3);
    note(spare[0]);
  }
};

ints expected_facts(ints& row) {
  ints all;
  const auto note = [&](auto value) { all.push_back(static_cast<int>(value)); };
  const auto count = [&](auto test) { return std::count_if(row.begin(), row.end(), test); };
  const int sum = std::accumulate(row.begin(), row.end(), 0);
  note(sum);
  note(count(is_odd{}));
  note(std::min_element(row.begin(), row.end()) - row.begin());
  note(std::find(row.begin(), row.end(), 7) - row.begin());
  note(std::inner_product(row.begin(), row.end(), row.begin(), 0));
  note(5 + sum - row.back());
  note(count([](int x) { return x > 50; }));
  note(std::stable_partition(row.begin(), row.end(), is_odd{}) - row.begin());
  ints places = counted(width);
  std::stable_sort(places.begin(), places.end(), [&](int a, int b) { return by_tens{}(row[a], row[b]); });
  row = sorted(row);
  note(places[width / 2]);
  note(true);
  note(count([](int x) { return x < 50; }));
  note(width);
  note(10);
  note(std::accumulate(row.begin(), row.begin() + count([](int x) { return x < 10; }), 0));
  note(10);
  note(0);
  return all;
}

TEST(InKernel, RunsInTheCallingThread) {
  constexpr int threads = 8;
  const ints values = random_values<int>(threads * width, 0, 99);
  device_ints rows = values;
  device_ints spares(2 * values.size());
  device_ints found(threads * facts);
  surge::launch(surge::blocks<threads>(1),
                work_on_row{rows.data().get(), spares.data().get(), found.data().get()});

  ints expected_rows;
  ints expected;
  for (auto first = values.begin(); first != values.end(); first += width) {
    ints row(first, first + width);
    for (const int fact : expected_facts(row)) expected.push_back(fact);
    expected_rows.insert(expected_rows.end(), row.begin(), row.end());
  }
  EXPECT_TRUE(holds(found, expected));
  EXPECT_TRUE(holds(rows, expected_rows));

  // The same call starts a kernel when the host makes it.
  EXPECT_EQ(surge::reduce(surge::device, rows.data().get(), rows.data().get() + width), expected[0]);
  if (!SURGE_BACKEND_CPU) {
    EXPECT_TRUE(
        rejects([&] { surge::fill(surge::seq, rows.begin(), rows.end(), 0); }, "cannot read device memory"));
  }
}

}  // namespace in_kernel
