// Kernels that a user writes. Each is written once, and runs on views (surge) and on raw pointers (raw).

#include <surge/launch.h>
#include <surge/philox.h>

#include "harness/gather.h"
#include "ops/dense.h"
#include "ops/random.h"

namespace bench {
namespace {

using surge::index_t;

// A thread for each element of a matrix.
template <class Element>
struct each_element {
  unsigned columns;
  Element element;

  SURGE_HOST_DEVICE void operator()(surge::thread_place place) const {
    const auto threads = static_cast<unsigned>(place.block_size);
    const auto block = static_cast<unsigned>(place.block);
    const unsigned row_blocks = (columns + threads - 1) / threads;
    const unsigned j = block % row_blocks * threads + static_cast<unsigned>(place.thread);
    if (j < columns) element(block / row_blocks, j);
  }
};

template <class Element>
trial over_matrix(const case_spec& spec, Element element, index_t layers = 1) {
  const auto columns = static_cast<unsigned>(spec.shape.back());
  const auto rows = static_cast<index_t>(spec.shape[spec.shape.size() - 2]);
  return enqueued([=, grid = surge::blocks(layers * rows * surge::blocks_for(columns).count)] {
    surge::launch(surge::hip::par_nosync, grid, each_element<Element>{columns, element});
  });
}

template <class Arrays, class T>
auto matrix(const case_spec& spec, T* first) {
  return Arrays::of(first, spec.shape[spec.shape.size() - 2], spec.shape.back());
}

template <class From, class To, bool Checked>
struct copy_element {
  From from;
  To to;

  SURGE_HOST_DEVICE void operator()(unsigned i, unsigned j) const {
    if constexpr (Checked) {
      to.at(i, j) = from.at(i, j);
    } else {
      to(i, j) = from(i, j);
    }
  }
};

template <bool Checked, class Arrays>
trial indexing(Arrays /*kind*/, const operands<float>& x) {
  const auto from = matrix<Arrays>(x.spec, x.input);
  const auto to = matrix<Arrays>(x.spec, x.output);
  return over_matrix(x.spec, copy_element<decltype(from), decltype(to), Checked>{from, to});
}

template <class To>
struct draw_element {
  To to;

  SURGE_HOST_DEVICE void operator()(unsigned i, unsigned j) const {
    to(i, j) = surge::philox(1, std::uint64_t{i} << 32 | j).uniform();
  }
};

template <class From, class To>
struct add_elements {
  From a;
  From b;
  To sum;

  SURGE_HOST_DEVICE void operator()(unsigned i, unsigned j) const { sum(i, j) = a(i, j) + b(i, j); }
};

// The input is pairs of matrices, and the output their sums.
template <class Arrays>
auto addition(const operands<float>& x, std::size_t pair) {
  const std::size_t size = x.size / x.spec.shape[0] / 2;
  const auto a = matrix<Arrays>(x.spec, x.input + 2 * pair * size);
  const auto sum = matrix<Arrays>(x.spec, x.output + pair * size);
  return add_elements<std::remove_const_t<decltype(a)>, std::remove_const_t<decltype(sum)>>{
      a, matrix<Arrays>(x.spec, x.input + (2 * pair + 1) * size), sum};
}

constexpr unsigned max_slices = 3;

// Sets of arrays that one kernel takes by value; its rows run through them in turn.
template <class Addition>
struct add_slices {
  Addition slices[max_slices];
  unsigned rows;

  SURGE_HOST_DEVICE void operator()(unsigned i, unsigned j) const {
    SURGE_UNROLL
    for (unsigned s = 0; s < max_slices; ++s) {
      if (s * rows <= i && i < (s + 1) * rows) slices[s](i - s * rows, j);
    }
  }
};

bool is_matrix(const case_spec& spec) { return spec.shape.size() == 2 && spec.size < 1U << 31; }
bool is_pairs(const case_spec& spec) {
  return spec.shape.size() == 4 && spec.shape[0] <= max_slices && spec.shape[1] == 2 && spec.size < 1U << 31;
}
bool is_one_pair(const case_spec& spec) { return is_pairs(spec) && spec.shape[0] == 1; }

constexpr auto sums = []<class T>(const case_spec& spec, generated<T> input, expectation& expected) {
  const std::size_t size = spec.size / spec.shape[0] / 2;
  T* const output = expected.resize<T>(spec.size / 2);
  for (std::size_t i = 0; i < spec.size / 2; ++i)
    output[i] = input[i + i / size * size] + input[i + i / size * size + size];
};

const define definitions[] = {
    {"indexing", f32, arg_kind::none, data_flow::input_to_output, same_as_input},
    {"indexing_checked", f32, arg_kind::none, data_flow::input_to_output, same_as_input},
    {"kernel_rand", f32, arg_kind::none, data_flow::output_only, uniform_reference},
    {"add", f32, arg_kind::none, data_flow::input_to_output, sums},
    {"add_slices", f32, arg_kind::none, data_flow::input_to_output, sums},
};

const enter_views_and_raw contenders[] = {
    {"indexing", is_matrix, [](auto kind, auto x) { return indexing<false>(kind, x); }},
    {"indexing_checked", is_matrix, [](auto kind, auto x) { return indexing<true>(kind, x); }},
    {"kernel_rand", is_matrix,
     []<class Arrays>(Arrays, auto x) {
       const auto to = matrix<Arrays>(x.spec, x.output);
       return over_matrix(x.spec, draw_element<decltype(to)>{to});
     }},
    {"add", is_one_pair,
     []<class Arrays>(Arrays, auto x) { return over_matrix(x.spec, addition<Arrays>(x, 0)); }},
    {"add_slices", is_pairs,
     []<class Arrays>(Arrays, auto x) {
       add_slices<decltype(addition<Arrays>(x, 0))> all{{}, static_cast<unsigned>(x.spec.shape[2])};
       for (std::size_t s = 0; s < x.spec.shape[0]; ++s) all.slices[s] = addition<Arrays>(x, s);
       return over_matrix(x.spec, all, static_cast<index_t>(x.spec.shape[0]));
     }},
};

}  // namespace
}  // namespace bench
