// CUB along the last axis, with offsets and keys computed and not read, and its flat arg-min.

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <limits>

#include "peers/scratch.h"

namespace bench {
namespace {

bool has_int_sized_rows(const case_spec& spec) {
  return spec.shape.size() > 1 && spec.order.empty() && spec.along_axis().stride == 1 &&
         spec.size <= std::numeric_limits<int>::max();
}

struct row_start {
  int length;
  __host__ __device__ int operator()(int row) const { return row * length; }
};

struct row_of {
  unsigned length;
  __host__ __device__ unsigned operator()(unsigned position) const { return position / length; }
};

template <class T>
struct store_root {
  T* output;
  __device__ void operator()(std::ptrdiff_t row, T sum) const { output[row] = sqrt(sum); }
};

template <class T>
struct store_found {
  found_output<T> output;
  __device__ void operator()(std::ptrdiff_t row, cub::KeyValuePair<int, T> found) const {
    output.indices[row] = found.key;
    output.values[row] = found.value;
  }
};

// The trial of call(scratch, bytes, number of rows, their offsets).
template <class Call>
trial by_rows(const case_spec& spec, Call call) {
  const lines all = spec.along_axis();
  const auto offsets = thrust::make_transform_iterator(thrust::make_counting_iterator(0),
                                                       row_start{static_cast<int>(all.length)});
  return with_scratch([=](void* scratch, std::size_t& bytes) {
    return call(scratch, bytes, static_cast<int>(all.count), offsets);
  });
}

template <class In, class Out>
trial row_sums(const case_spec& spec, In in, Out out) {
  return by_rows(spec, [=](void* scratch, std::size_t& bytes, int rows, auto offsets) {
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, in, out, rows, offsets, offsets + 1);
  });
}

const enter contenders[] = {
    {"cub", "reduce", summable, has_int_sized_rows,
     [](auto x) { return row_sums(x.spec, x.input, x.output); }},
    {"cub", "mapreduce", summable, has_int_sized_rows,
     [](auto x) { return row_sums(x.spec, thrust::make_transform_iterator(x.input, plus_one()), x.output); }},
    {"cub", "norm", f32, has_int_sized_rows,
     []<class T>(operands<T> x) {
       return row_sums(x.spec, thrust::make_transform_iterator(x.input, square()),
                       thrust::make_tabulate_output_iterator(store_root<T>{x.output}));
     }},
    {"cub", "findmin", f32, has_int_sized_rows,
     []<class T>(operands<T> x) {
       const auto out = thrust::make_tabulate_output_iterator(store_found<T>{found_output<T>(x)});
       return by_rows(x.spec, [=](void* scratch, std::size_t& bytes, int rows, auto offsets) {
         return cub::DeviceSegmentedReduce::ArgMin(scratch, bytes, x.input, out, rows, offsets, offsets + 1);
       });
     }},
    {"cub", "findmin", f32, ranks::one,
     []<class T>(operands<T> x) {
       return with_scratch([x, out = found_output<T>(x)](void* scratch, std::size_t& bytes) {
         return cub::DeviceReduce::ArgMin(scratch, bytes, x.input, out.values, out.indices,
                                          static_cast<std::int64_t>(x.size));
       });
     }},
    {"cub", "scan", summable, has_int_sized_rows,
     [](auto x) {
       const auto keys = thrust::make_transform_iterator(
           thrust::make_counting_iterator(0U), row_of{static_cast<unsigned>(x.spec.along_axis().length)});
       return with_scratch([=](void* scratch, std::size_t& bytes) {
         return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys, x.input, x.output,
                                                   static_cast<int>(x.size));
       });
     }},
};

}  // namespace
}  // namespace bench
