#include <surge/top_k.h>

#include "sort_support.h"
#include "strided_support.h"

namespace {

using namespace support;
using surge::axis;

// Random keys with many ties, in the gaps too.
template <class T>
strided<T> random_keys(const extents& shape, dice& roll, bool may_broadcast = false) {
  strided<T> x(shape, roll, may_broadcast);
  x.host = distributed<T>(static_cast<index_t>(x.host.size()), roll.below(distributions));
  x.device = x.host;
  return x;
}

// Calls visit(the line's positions, the order in which a stable sort puts them) for each line.
template <class T, class Before, class Visit>
void each_sorted_line(strided<T>& x, const extents& axes, Before before, Visit visit) {
  each_line(x.shape, axes, [&](const extents& /*at*/, auto each) {
    std::vector<extents> positions;
    std::vector<T> keys;
    each([&](const extents& position) {
      positions.push_back(position);
      keys.push_back(x[position]);
    });
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return before(keys[a], keys[b]); });
    visit(positions, order);
  });
}

template <class T>
void rearrange(strided<T>& x, const std::vector<extents>& positions, const std::vector<int>& order) {
  std::vector<T> moved;
  for (const int from : order) moved.push_back(x[positions[from]]);
  for (std::size_t i = 0; i < order.size(); ++i) x[positions[i]] = moved[i];
}

bool ranks_above(float a, float b) { return ranks_below(b, a); }

// Calls check(dice, shape, axis) for random cases, and for long lines side by side.
template <class Check>
void each_case(int first_seed, Check check) {
  for (int seed = first_seed; seed < first_seed + seeds / 4 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    dice roll(seed);
    const extents shape = roll.shape(seed % 2 == 0 ? 3 : 8, std::min<index_t>(size_limit(seed), 1200000));
    check(roll, shape, roll.below(static_cast<index_t>(shape.size())));
  }
  dice roll(first_seed);
  check(roll, {3, 600}, 1);
  check(roll, {2, 4500, 2}, 1);
  if (!keeps_small) check(roll, {9000, 9}, 0);
  if (on_gpu) check(roll, {2, 600000}, 1);
}

TEST(ViewSort, AlongAnyAxisOfAnyLayout) {
  each_case(0, [](dice& roll, const extents& shape, index_t along) {
    strided<float> x = random_keys<float>(shape, roll);
    surge::sort(x.view(), axis(along), surge::greater<>{});
    each_sorted_line(x, {along}, ranks_above, [&](const auto&... line) { rearrange(x, line...); });
    EXPECT_TRUE(x.device_matches_host());
  });
}

TEST(ViewSort, ByKeyUnderAComparator) {
  each_case(1000, [](dice& roll, const extents& shape, index_t along) {
    strided<int> keys = random_keys<int>(shape, roll);
    strided<guarded> values(shape, roll);
    surge::sort_by_key(keys.view(), values.view(), axis(along), by_tens{});
    each_sorted_line(keys, {along}, by_tens{}, [&](const auto&... line) {
      rearrange(keys, line...);
      rearrange(values, line...);
    });
    EXPECT_TRUE(keys.device_matches_host());
    EXPECT_TRUE(values.device_matches_host());
  });
}

TEST(ViewSort, ArgsortLeavesItsInput) {
  each_case(2000, [](dice& roll, const extents& shape, index_t along) {
    strided<float> x = random_keys<float>(shape, roll, true);
    strided<index_t> out(shape, roll);
    surge::argsort_into(x.view(), out.view(), axis(along));
    each_sorted_line(x, {along}, ranks_below<float>, [&](const auto& positions, const auto& order) {
      for (std::size_t i = 0; i < order.size(); ++i) out[positions[i]] = order[i];
    });
    EXPECT_TRUE(out.device_matches_host());
    EXPECT_TRUE(x.device_matches_host());
  });
}

struct counted_key {
  unsigned* calls;

  SURGE_HOST_DEVICE float operator()(index_t x) const {
#if SURGE_BACKEND_CPU
    ++*calls;
#else
    SURGE_BY_SIDE(atomicAdd(calls, 1U), ++*calls);
#endif
    return static_cast<float>(x % 7);
  }
};

TEST(ViewSort, ByAFunctionThatIsCalledOnceAnElement) {
  each_case(3000, [](dice& roll, const extents& shape, index_t along) {
    strided<index_t> x = random_keys<index_t>(shape, roll);
    surge::device_vector<unsigned> calls(1);
    surge::sort_by(x.view(), axis(along), counted_key{calls.data().get()});
    each_sorted_line(
        x, {along}, [](index_t a, index_t b) { return a % 7 < b % 7; },
        [&](const auto&... line) { rearrange(x, line...); });
    EXPECT_TRUE(x.device_matches_host());
    EXPECT_EQ(download(calls)[0], product(shape));
  });
}

TEST(ViewSort, WithoutAnAxisSeesOneLine) {
  for (int seed = 0; seed < 6; ++seed) {
    dice roll(seed);
    strided<float> x = random_keys<float>({3, 20, seed % 2 == 0 ? 5 : 80}, roll);
    const auto indices = surge::argsort(x.view(), surge::greater<>{});
    const auto best = surge::top_k(x.view(), 4);
    surge::sort(x.view(), surge::greater<>{});
    each_sorted_line(x, {0, 1, 2}, ranks_above, [&](const auto& positions, const auto& order) {
      EXPECT_EQ(download(indices.data().get(), order.size()), extents(order.begin(), order.end()));
      EXPECT_EQ(download(best.indices.data().get(), 4), extents(order.begin(), order.begin() + 4));
      rearrange(x, positions, order);
    });
    EXPECT_TRUE(x.device_matches_host());
  }
}

TEST(ViewSort, ArgsortOfEverySecondItem) {
  surge::device_vector<float> v = {1, 0, 2, 3};
  const auto indices = surge::argsort(surge::view<float>(v.data(), {4}).slice(0, 0, 4, 2), axis(0));
  EXPECT_EQ(download(indices.data().get(), 2), (extents{0, 1}));
}

void check_top_k(dice& roll, const extents& shape, index_t along, index_t count) {
  SCOPED_TRACE("the top " + std::to_string(count));
  extents kept = shape;
  kept[along] = count;
  strided<float> x = random_keys<float>(shape, roll, true);
  strided<float> values(kept, roll);
  strided<index_t> indices(kept, roll);
  surge::top_k_into(x.view(), values.view(), indices.view(), count, axis(along));
  each_sorted_line(x, {along}, ranks_above, [&](const auto& positions, const auto& order) {
    for (index_t i = 0; i < count; ++i) {
      values[positions[i]] = x[positions[order[i]]];
      indices[positions[i]] = order[i];
    }
  });
  EXPECT_TRUE(values.device_matches_host()) << x.describe();
  EXPECT_TRUE(indices.device_matches_host()) << x.describe();
}

TEST(TopK, IsTheStartOfAStableSort) {
  each_case(4000, [](dice& roll, const extents& shape, index_t along) {
    check_top_k(roll, shape, along,
                1 + roll.below(roll.below(2) == 0 ? shape[along] : std::min<index_t>(shape[along], 70)));
  });
  dice roll(1);
  for (const index_t count : {1, 100, 2000}) check_top_k(roll, {on_gpu ? 3000001 : 20011}, 0, count);
  check_top_k(roll, {5003, 8}, 0, 3);
  check_top_k(roll, {200003}, 0, 100);
  if (on_gpu) check_top_k(roll, {2000, 2500}, 1, 2);
}

#if EMULATED || SURGE_BACKEND_CPU  // the GPU compilers are slow over one more kind of key
TEST(TopK, TakesPairs) {
  std::vector<surge::pair<int, float>> keys;
  for (const int x : random_values<int>(9000, -5000, 5000))
    keys.emplace_back(x / 100, static_cast<float>(x % 100));
  const surge::device_vector<surge::pair<int, float>> on_device = keys;
  const auto best = surge::top_k(on_device, 5, surge::less<>{});
  std::sort(keys.begin(), keys.end(),
            [](auto a, auto b) { return std::pair(a.first, a.second) < std::pair(b.first, b.second); });
  EXPECT_TRUE(same_bits(download(best.values.data().get(), 5), {keys.begin(), keys.begin() + 5}));
}
#endif

TEST(ViewSort, RejectsBadArgumentsBeforeWriting) {
  dice roll(0, true);
  strided<float> x({3, 300}, roll);
  strided<index_t> other({300, 3}, roll);
  EXPECT_TRUE(rejects([&] { surge::sort(x.view(), axis(2)); }, "sort: axis 2 is out of range for rank 2"));
  EXPECT_TRUE(
      rejects([&] { surge::sort(x.view().broadcast_to(extents{2, 3, 300}), axis(1)); }, "overlaps itself"));
  EXPECT_TRUE(rejects([&] { surge::argsort_into(x.view(), other.view(), axis(0)); }, "(3, 300)"));
  EXPECT_TRUE(rejects([&] { surge::top_k(x.view(), 4, axis(0)); }, "top_k: cannot take 4 of 3 elements"));
  EXPECT_TRUE(
      rejects([&] { surge::top_k_into(x.view(), x.view(), other.view(), 2, axis(0)); }, "shape (2, 300)"));
  EXPECT_TRUE(x.device_matches_host());
  EXPECT_EQ(surge::top_k(x.view(), 0, axis(1)).values.size(), 0);

  std::vector<float> keys(300);
  std::vector<std::uint8_t> narrow(300);
  EXPECT_TRUE(rejects([&] { surge::argsort_into(keys, narrow); }, "up to 299 do not fit"));
}

}  // namespace
