// Calls on a strided view of `a`, with row-major outputs. Thrust has no views, so it goes through a
// permutation iterator, with the number of the line as the key.
#include "typed.h"

#include HEADER(copy.h)
#include HEADER(reduce.h)
#include HEADER(scan.h)

#if LIBRARY_IS_SURGE
#include <surge/map.h>
#else
#include <thrust/iterator/discard_iterator.h>
#endif

namespace port {
namespace {

struct twice {
  __host__ __device__ element operator()(const element& x) const { return add{}(x, x); }
};

#if LIBRARY_IS_SURGE

surge::view<element, 3> input(const auto& d) {
  return {d.a + d.view.offset, std::to_array(d.view.shape), std::to_array(d.view.strides)};
}
auto doubled(const auto& x) { return surge::map(twice{}, x); }
surge::view<element, 3> output(const auto& d) { return {d.out, std::to_array(d.view.shape)}; }

void copy_view(auto policy, const auto& d, const auto& x) { surge::copy(policy, x, output(d)); }

void reduce_lines(auto policy, const auto& d, const auto& x) {
  const surge::view<element, 2> sums(d.out, {d.view.shape[0], d.view.shape[1]});
  surge::reduce_into(policy, x, sums, surge::axis(2), zero, add{});
}

void scan_lines(auto policy, const auto& d, const auto& x) {
  surge::inclusive_scan(policy, x, output(d), surge::axis(2), add{});
}

element reduce_all(auto policy, const auto& /*d*/, const auto& x) {
  return surge::reduce(policy, x, zero, add{});
}

#else

struct offset_in {
  window view;

  __host__ __device__ std::ptrdiff_t operator()(std::ptrdiff_t i) const {
    const std::ptrdiff_t line = i / view.shape[2];
    return view.offset + line / view.shape[1] * view.strides[0] + line % view.shape[1] * view.strides[1] +
           i % view.shape[2] * view.strides[2];
  }
};

struct line_of {
  std::ptrdiff_t length;

  __host__ __device__ std::ptrdiff_t operator()(std::ptrdiff_t i) const { return i / length; }
};

auto numbered(auto f) {
  return thrust::make_transform_iterator(thrust::counting_iterator<std::ptrdiff_t>(0), f);
}
auto input(const auto& d) { return thrust::make_permutation_iterator(d.a, numbered(offset_in{d.view})); }
auto doubled(const auto& x) { return thrust::make_transform_iterator(x, twice{}); }

void copy_view(auto policy, const auto& d, const auto& x) { thrust::copy_n(policy, x, d.view.size(), d.out); }

void reduce_lines(auto policy, const auto& d, const auto& x) {
  const auto lines = numbered(line_of{d.view.shape[2]});
  thrust::reduce_by_key(policy, lines, lines + d.view.size(), x, thrust::make_discard_iterator(), d.out,
                        thrust::equal_to<std::ptrdiff_t>(), add{});
}

void scan_lines(auto policy, const auto& d, const auto& x) {
  const auto lines = numbered(line_of{d.view.shape[2]});
  thrust::inclusive_scan_by_key(policy, lines, lines + d.view.size(), x, d.out,
                                thrust::equal_to<std::ptrdiff_t>(), add{});
}

element reduce_all(auto policy, const auto& d, const auto& x) {
  return thrust::reduce(policy, x, x + d.view.size(), zero, add{});
}

#endif

// Their bytes are those that they write for each element of the view.
#define VIEW_CASE(name, bytes, call, x)                                                           \
  const bool PORT_PASTE(entered_, __LINE__) =                                                     \
      enter([](auto policy, const auto& d) { return call(policy, d, x); }, "view/" name, {bytes}, \
            start::unread, defined::all)

VIEW_CASE("copy", 4, copy_view, input(d));
VIEW_CASE("reduce", 0, reduce_all, input(d));
VIEW_CASE("reduce/axis", 0, reduce_lines, input(d));
VIEW_CASE("reduce/axis/map", 0, reduce_lines, doubled(input(d)));
VIEW_CASE("scan/axis", 4, scan_lines, input(d));

}  // namespace
}  // namespace port
