// CUB's sorts with preallocated scratch. They write to a second array, except the merge sort, which is the
// kernel of thrust::sort under a comparator.

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <numeric>

#include "harness/sort_keys.h"
#include "peers/scratch.h"

namespace bench {
namespace {

bool fits_int(const case_spec& spec) { return spec.size <= std::numeric_limits<int>::max(); }
bool is_one_line(const case_spec& spec) { return fits_int(spec) && spec.shape.size() == 1; }
bool is_rows(const case_spec& spec) {
  return fits_int(spec) && spec.shape.size() > 1 && spec.along_axis().stride == 1;
}

struct times {
  int factor;
  BENCH_HOST_DEVICE int operator()(int i) const { return i * factor; }
};

const enter_sort flat("cub", sortable, [](auto x) {
  return with_narrowest_size(x.size, [=](void* scratch, std::size_t& bytes, auto size) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, x.input, x.output, size);
  });
});

const enter contenders[] = {
    {"cub", "sort", f32, is_rows,
     [](auto x) {
       const lines rows = x.spec.along_axis();
       const auto starts = thrust::make_transform_iterator(thrust::counting_iterator<int>(0),
                                                           times{static_cast<int>(rows.length)});
       return with_scratch([=](void* scratch, std::size_t& bytes) {
         return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, x.input, x.output,
                                                   static_cast<int>(x.size), static_cast<int>(rows.count),
                                                   starts, starts + 1);
       });
     }},
    // The positions are made before the clock starts.
    {"cub", "argsort", f32, is_one_line,
     [](auto x) {
       std::vector<std::uint32_t> positions(x.size);
       std::iota(positions.begin(), positions.end(), 0);
       const auto memory = std::make_shared<device::buffer>();
       auto* const numbers = static_cast<std::uint32_t*>(memory->reserve(8 * x.size));
       device::copy(numbers, positions.data(), 4 * x.size);
       device::wait();
       return with_scratch([=, kept = memory](void* scratch, std::size_t& bytes) {
         return cub::DeviceRadixSort::SortPairs(
             scratch, bytes, x.input, reinterpret_cast<float*>(numbers + x.size), numbers,
             reinterpret_cast<std::uint32_t*>(x.output), static_cast<int>(x.size));
       });
     }},
    {"cub", "sort_records", types<double>(), fits_int,
     [](auto x) {
       return with_scratch([=](void* scratch, std::size_t& bytes) {
         return cub::DeviceMergeSort::StableSortKeys(scratch, bytes, reinterpret_cast<record*>(x.output),
                                                     static_cast<int>(x.size / 2), by_key{});
       });
     }},
};

}  // namespace
}  // namespace bench
