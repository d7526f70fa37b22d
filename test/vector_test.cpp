#include <list>
#include <sstream>
#include <string>

#include <surge/host_vector.h>

#include "support.h"

namespace {

using namespace support;
using ints = std::vector<int>;

static_assert(std::random_access_iterator<surge::device_vector<int>::iterator>);
static_assert(std::is_convertible_v<surge::device_ptr<int>, surge::device_ptr<const int>>);
static_assert(!std::is_convertible_v<int*, surge::device_ptr<int>>);

// Destroyed after main, when the runtime may be gone.
surge::device_vector<int> global_vector;

TEST(Vector, Constructs) {
  EXPECT_TRUE(holds(surge::device_vector<int>(3), {0, 0, 0}));
  EXPECT_TRUE(holds(surge::device_vector<int>(3, 7), {7, 7, 7}));
  EXPECT_TRUE(holds(surge::device_vector<int>{1, 2}, {1, 2}));
  EXPECT_EQ(surge::device_vector<int>(5, surge::no_init).size(), 5U);
  const std::list<short> list = {4, 5, 6};
  EXPECT_TRUE(holds(surge::device_vector<int>(list.begin(), list.end()), {4, 5, 6}));
  global_vector.resize(10, 1);
  EXPECT_TRUE(holds(global_vector, ints(10, 1)));
}

TEST(Vector, ConvertsBetweenMemoriesAndTypes) {
  const surge::host_vector<int> on_host = ints{1, 2, 3};
  surge::device_vector<double> doubles = on_host;
  const surge::device_vector<int> again = doubles;
  surge::host_vector<int> back;
  back = again;
  EXPECT_EQ(ints(back.begin(), back.end()), (ints{1, 2, 3}));
  const surge::device_vector<double> moved = std::move(doubles);
  EXPECT_TRUE(holds(moved, {1.0, 2.0, 3.0}));
}

template <class Vector>
void edit(Vector& v) {
  v.assign(4, 9);
  for (int i = 0; i < 20; ++i) v.push_back(i);
  v.insert(v.begin() + 2, 3, -1);
  v.insert(v.end(), 5);
  v.erase(v.begin() + 10, v.begin() + 13);
  v.erase(v.begin());
  v.resize(30);
  v.pop_back();
  v.resize(33, 2);
  v.reserve(100);
  v.shrink_to_fit();
  v.front() = v.back();
}

TEST(Vector, EditsLikeStdVector) {
  ints expected;
  surge::device_vector<int> on_device;
  surge::host_vector<int> on_host;
  edit(expected);
  edit(on_device);
  edit(on_host);
  EXPECT_TRUE(holds(on_device, expected));
  EXPECT_EQ(ints(on_host.begin(), on_host.end()), expected);
  on_device.insert(on_device.begin(), on_device.begin() + 1, on_device.begin() + 3);
  expected.insert(expected.begin(), {expected[1], expected[2]});
  EXPECT_TRUE(holds(on_device, expected));
}

TEST(Vector, HoldsElementsWithLifetimes) {
  surge::host_vector<std::string> words(2, std::string(40, 'x'));
  words.push_back(words[0]);
  words.erase(words.begin());
  EXPECT_EQ(words.back(), std::string(40, 'x'));

  surge::device_vector<guarded> items(3, guarded(1));
  items.push_back(guarded(2));
  EXPECT_TRUE(holds(items, {guarded(1), guarded(1), guarded(1), guarded(2)}));
}

TEST(Vector, ReferencesActAsElements) {
  surge::device_vector<int> v = {1, 2, 3};
  v[0] += 10;
  v[1] = v[0];
  EXPECT_EQ(v[2]++, 3);
  swap(v[0], v[2]);
  EXPECT_TRUE(holds(v, {4, 11, 11}));
  std::ostringstream text;
  text << v[0];
  EXPECT_EQ(text.str(), "4");
  EXPECT_EQ(surge::raw_pointer_cast(&v[1]), surge::raw_pointer_cast(v.data()) + 1);
  EXPECT_EQ(v.cend() - v.begin(), 3);
  EXPECT_EQ(*v.rbegin(), 11);
}

TEST(Vector, SurvivesImpossibleSizes) {
  surge::device_vector<int> v = {1, 2};
  EXPECT_THROW(v.resize(std::size_t{1} << 62), std::length_error);
  EXPECT_THROW(v.resize(std::size_t{1} << 46), std::bad_alloc);
  EXPECT_TRUE(holds(v, {1, 2}));
  EXPECT_TRUE(holds(surge::device_vector<int>(1024, 1), ints(1024, 1)));
}

}  // namespace
