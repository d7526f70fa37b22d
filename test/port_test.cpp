// Thrust's element-wise algorithms, iterators and containers.
#include <cmath>
#include <iterator>
#include <list>
#include <map>
#include <sstream>

#include <surge/surge.h>

#include "port_support.h"

namespace {

using namespace support;
using namespace surge::placeholders;

TEST(ElementWise, WritesOnlyWhereTold) {
  device_ints v = {1, 2, 3, 4, 5};
  device_ints out(5, -1);
  EXPECT_EQ(surge::transform_if(v.begin(), v.end(), out.begin(), surge::negate<int>{}, _1 > 3), out.end());
  EXPECT_TRUE(holds(out, {-1, -1, -1, -4, -5}));
  surge::replace(out.begin(), out.end(), -1, 0);
  EXPECT_TRUE(holds(out, {0, 0, 0, -4, -5}));
  surge::replace_copy_if(v.begin(), v.end(), v.begin(), out.begin(), is_odd{}, 9);
  EXPECT_TRUE(holds(out, {9, 2, 9, 4, 9}));

  // An index that the stencil turns off is never followed.
  const device_ints map = {4, 1 << 30, 0, -(1 << 30), 2};
  surge::gather_if(map.begin(), map.end(), v.begin(), v.begin(), out.begin(), is_odd{});
  EXPECT_TRUE(holds(out, {5, 2, 1, 4, 3}));
  surge::scatter_if(v.begin(), v.end(), map.begin(), v.begin(), out.begin(), is_odd{});
  EXPECT_TRUE(holds(out, {3, 2, 5, 4, 1}));
}

TEST(ElementWise, ShufflesGathersAndScatters) {
  for (const index_t count : {0, 1, 2, 257, 5003}) {
    const ints places = counted(static_cast<std::size_t>(count));
    device_ints map = places;
    surge::default_random_engine engine;
    surge::shuffle(map.begin(), map.end(), engine);
    ints order = download(map);
    if (count > 2) {
      EXPECT_NE(order, places);
    }

    ints alone = places;
    surge::shuffle(surge::seq, alone.begin(), alone.end(), surge::default_random_engine());
    EXPECT_EQ(alone, order);
    std::sort(order.begin(), order.end());
    EXPECT_EQ(order, places);

    const device_ints v = places;
    device_ints there(v.size());
    device_ints back(v.size());
    surge::gather(map.begin(), map.end(), v.begin(), there.begin());
    EXPECT_TRUE(there == map);
    surge::scatter(there.cbegin(), there.cend(), map.begin(), back.begin());
    EXPECT_TRUE(holds(back, places));
    surge::gather(map.begin(), map.end(), back.begin(), back.begin());
    EXPECT_TRUE(back == map);
  }
}

TEST(Shuffle, GivesEachOrderAsOften) {
  std::map<ints, int> seen;
  surge::default_random_engine engine;
  for (int trial = 0; trial < 4800; ++trial) {
    ints v = counted(4);
    surge::shuffle(v.begin(), v.end(), engine);
    ++seen[v];
  }
  double chi_squared = 0;
  for (const auto& order : seen) chi_squared += (order.second - 200) * (order.second - 200) / 200.0;
  EXPECT_EQ(seen.size(), 24U);
  EXPECT_LT(chi_squared, 55);  // exceeded once in 5000, at 23 degrees of freedom
}

TEST(Reductions, CountAndFindExtremes) {
  const ints values = random_values<int>(9001);
  const device_ints v = values;
  EXPECT_EQ(surge::count(v.begin(), v.end(), 7), std::count(values.begin(), values.end(), 7));
  const auto found = surge::minmax_element(v.begin(), v.end(), by_tens{});
  EXPECT_EQ(found.first - v.begin(),
            std::min_element(values.begin(), values.end(), by_tens{}) - values.begin());
  EXPECT_EQ(found.second - v.begin(),
            std::max_element(values.begin(), values.end(), by_tens{}) - values.begin());
  EXPECT_EQ(surge::is_sorted_until(v.begin(), v.end()) - v.begin(),
            std::is_sorted_until(values.begin(), values.end()) - values.begin());

  const float floats[] = {2, NAN, 1, NAN};
  EXPECT_EQ(surge::max_element(floats, floats + 4), floats + 1);
  EXPECT_EQ(surge::min_element(floats, floats), floats);
  const int large[] = {1 << 20, 1 << 21};
  EXPECT_EQ(surge::inner_product(large, large + 2, large, 0LL), 5LL << 40);
}

struct sum_and_difference {
  SURGE_HOST_DEVICE surge::tuple<int, short> operator()(surge::tuple<int, int> t) const {
    return {surge::get<0>(t) + surge::get<1>(t), t.get<0>() - t.get<1>()};
  }
};

struct add_first_to_second {
  template <class Tuple>
  SURGE_HOST_DEVICE void operator()(Tuple t) const {
    surge::get<1>(t) += surge::get<0>(t);
  }
};

TEST(Iterators, ZipReadsAndWritesAtAnyAlignment) {
  const ints values = random_values<int>(3000);
  const device_ints v = values;
  for (const int shift : {0, 1, 4}) {
    device_ints sums(2990);
    surge::device_vector<short> differences(2990 + shift);
    const auto in = surge::make_zip_iterator(surge::make_tuple(v.begin(), v.begin() + 1));
    const auto out = surge::make_zip_iterator(sums.begin(), differences.begin() + shift);
    EXPECT_EQ(surge::transform(in, in + 2990, out, sum_and_difference{}) - out, 2990);
    surge::for_each_n(surge::make_zip_iterator(v.begin(), sums.begin()), 2990, add_first_to_second{});
    ints expected_sums;
    std::vector<short> expected_differences(shift);
    for (int i = 0; i < 2990; ++i) {
      expected_sums.push_back(2 * values[i] + values[i + 1]);
      expected_differences.push_back(static_cast<short>(values[i] - values[i + 1]));
    }
    EXPECT_TRUE(holds(sums, expected_sums));
    EXPECT_TRUE(holds(differences, expected_differences));
  }
}

TEST(Iterators, ZipSortsAndCrossesMemories) {
  ints a = {2, 1, 2, 1};
  std::vector<double> b = {0.5, 9, 0.25, 3};
  const auto both = surge::make_zip_iterator(a.begin(), b.begin());
  surge::device_vector<surge::tuple<int, double>> packed(both, both + 4);
  std::sort(both, both + 4);
  EXPECT_EQ(b, (std::vector<double>{3, 9, 0.25, 0.5}));
  surge::copy(packed.begin(), packed.end(), both);
  EXPECT_EQ(a, (ints{2, 1, 2, 1}));
  surge::sort(both, both + 4, surge::greater<>{});
  EXPECT_EQ(b, (std::vector<double>{0.5, 0.25, 9, 3}));
  EXPECT_TRUE(packed[1] == surge::make_tuple(1, 9.0));

  device_ints x = a;
  device_ints y = counted(4);
  const auto on_device = surge::make_zip_iterator(x.begin(), y.begin());
  surge::reverse(on_device, on_device + 4);
  swap(on_device[0], on_device[3]);
  EXPECT_TRUE(holds(y, {0, 2, 1, 3}));
  EXPECT_TRUE(holds(x, {2, 1, 2, 1}));
}

struct store_backwards {
  int* last;
  SURGE_HOST_DEVICE void operator()(std::ptrdiff_t i, int value) const { last[-i] = value; }
};

// Each element of a sequence `times` times over.
template <class Iterator>
class repeat_iterator : public surge::iterator_adaptor<repeat_iterator<Iterator>, Iterator> {
 public:
  using super = surge::iterator_adaptor<repeat_iterator<Iterator>, Iterator>;
  SURGE_HOST_DEVICE repeat_iterator(const Iterator& first, int times)
      : super(first), first_(first), times_(times) {}

 private:
  friend class surge::iterator_core_access;
  SURGE_HOST_DEVICE typename super::reference dereference() const {
    return *(first_ + (this->base() - first_) / times_);
  }

  Iterator first_;
  int times_;
};

TEST(Iterators, TransformOnTheWayOut) {
  device_ints v = counted(9, 1);
  device_ints out(9);
  surge::copy(v.begin(), v.end(), surge::make_transform_output_iterator(out.begin(), _1 * _1));
  EXPECT_TRUE(holds(out, {1, 4, 9, 16, 25, 36, 49, 64, 81}));
  const auto halves = surge::make_transform_input_output_iterator(out.begin(), _1 / 2, _1 * 2);
  surge::transform(halves, halves + 9, halves, _1 + 1);
  EXPECT_TRUE(holds(out, {2, 6, 10, 18, 26, 38, 50, 66, 82}));
  halves[0] = 4;
  EXPECT_EQ(out[0], 8);

  const repeat_iterator twice(v.begin(), 2);
  surge::copy_n(twice, 9, surge::make_tabulate_output_iterator(store_backwards{out.data().get() + 8}));
  EXPECT_TRUE(holds(out, {5, 4, 4, 3, 3, 2, 2, 1, 1}));
  surge::fill(surge::make_strided_iterator(v.begin(), 4), surge::make_strided_iterator(v.end(), 4), 0);
  EXPECT_TRUE(holds(v, {0, 2, 3, 4, 0, 6, 7, 8, 0}));
  const auto discard = surge::make_discard_iterator();
  EXPECT_EQ(surge::distance(discard, surge::copy(v.begin(), v.end(), discard)), 9);

  // Under a device policy, an iterator that is made of raw pointers points into device memory.
  const auto negated = surge::make_transform_iterator(v.data().get(), std::negate<int>{});
  surge::copy_n(surge::device, negated, 3, out.data().get());
  EXPECT_EQ(out[2], -3);
}

TEST(Host, TakesStreamsListsAndStatefulGenerators) {
  std::istringstream text("3 1 4 1 5");
  const device_ints read(std::istream_iterator<int>(text), {});
  std::ostringstream written;
  surge::copy(read.begin(), read.end(), std::ostream_iterator<int>(written, " "));
  EXPECT_EQ(written.str(), "3 1 4 1 5 ");
  std::istringstream again(written.str());
  EXPECT_EQ(surge::reduce(std::istream_iterator<int>(again), std::istream_iterator<int>()), 14);

  std::list<int> list(5);
  surge::generate(list.begin(), list.end(), [next = 0]() mutable { return next++ / 2; });
  EXPECT_EQ(*surge::prev(surge::lower_bound(list.begin(), list.end(), 2)), 1);
  ints keys;
  ints sums;
  surge::reduce_by_key(list.begin(), list.end(), list.begin(), std::back_inserter(keys),
                       std::back_inserter(sums));
  surge::set_difference(list.begin(), list.end(), keys.begin(), keys.end(), std::back_inserter(sums));
  surge::transform_exclusive_scan(list.begin(), list.end(), std::back_inserter(sums), _1 + 1, 10,
                                  std::plus<>{});
  EXPECT_EQ(sums, (ints{0, 2, 2, 0, 1, 10, 11, 12, 14, 16}));
}

struct counting_allocator : surge::device_malloc_allocator<int> {
  int* live;

  explicit counting_allocator(int* counter) : live(counter) {}
  pointer allocate(std::size_t count) { return ++*live, device_allocator::allocate(count); }
  void deallocate(pointer address, std::size_t count) {
    --*live, device_allocator::deallocate(address, count);
  }
};

TEST(Containers, UseTheirAllocators) {
  int live = 0;
  {
    surge::device_vector<int, counting_allocator> v(2, 7, counting_allocator(&live));
    v.emplace_back(8);
    v.insert(v.begin(), {1, 2});
    EXPECT_EQ(live, 1);
    EXPECT_TRUE(v == (ints{1, 2, 7, 7, 8}));
    EXPECT_TRUE(v != device_ints(5) && v > device_ints(5));
    EXPECT_TRUE(rejects([&] { v.at(5); }, "index 5 is out of range"));
  }
  EXPECT_EQ(live, 0);

  device_ints empty;
  device_ints full = {1};
  surge::swap(empty, full);
  EXPECT_TRUE(holds(empty, {1}));

  const surge::host_vector<int, surge::pinned_allocator<int>> pinned = {3, 4};
  surge::universal_vector<int> both = pinned;
  surge::fill_n(both.begin(), 1, 5);
  EXPECT_EQ(surge::reduce(surge::host, both.begin(), both.end()), 9);

  const surge::device_ptr<guarded> made =
      surge::device_new(surge::device_malloc(2 * sizeof(guarded)), guarded(4), 2);
  EXPECT_TRUE(same_bits(download(made.get(), 2), {guarded(4), guarded(4)}));
  const surge::device_ptr<guarded> copies(
      static_cast<guarded*>(surge::device_malloc(2 * sizeof(guarded)).get()));
  EXPECT_EQ(surge::uninitialized_copy(made, made + 2, copies), copies + 2);
  EXPECT_TRUE(same_bits(download(copies.get(), 2), {guarded(4), guarded(4)}));
  surge::device_delete(copies, 2);
  surge::device_delete(made, 2);
}

struct halve_on_device {
  SURGE_DEVICE float operator()(int x) { return static_cast<float>(x) / 2; }
};
static_assert(std::is_same_v<surge::transform_iterator<halve_on_device, int*>::value_type, float>);

// Its constructors are not constexpr, which under nvcc empties a kernel that meets std::plus or std::tuple.
TEST(Functors, WorkOnAnyElement) {
  const surge::device_vector<guarded> v(3, guarded(2));
  surge::device_vector<guarded> out(3, guarded(0));
  const auto twice = surge::make_zip_iterator(v.begin(), v.begin());
  surge::transform(twice, twice + 3, out.begin(), surge::make_zip_function(std::plus<>{}));
  EXPECT_TRUE(holds(out, {guarded(4), guarded(4), guarded(4)}));
}

}  // namespace
