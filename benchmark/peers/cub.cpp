// CUB with preallocated scratch. Results stay on the device, and sort writes to a second array.

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <limits>

#include "peers/scratch.h"

namespace bench {
namespace {

// The trial of call(scratch, bytes, size). CUB is faster with a 32-bit size, so it gets one where that fits.
template <class Call>
trial with_narrowest_size(std::size_t size, Call call) {
  return with_scratch([=](void* scratch, std::size_t& bytes) {
    if (size <= std::numeric_limits<int>::max()) return call(scratch, bytes, static_cast<int>(size));
    return call(scratch, bytes, size);
  });
}

const enter contenders[] = {
    {"cub", "reduce", summable, ranks::one,
     [](auto x) {
       return with_narrowest_size(x.size, [=](void* scratch, std::size_t& bytes, auto size) {
         return cub::DeviceReduce::Sum(scratch, bytes, x.input, x.output, size);
       });
     }},
    {"cub", "mapreduce", summable, ranks::one,
     []<class T>(operands<T> x) {
       return with_narrowest_size(x.size, [=](void* scratch, std::size_t& bytes, auto size) {
         return cub::DeviceReduce::TransformReduce(scratch, bytes, x.input, x.output, size,
                                                   cuda::std::plus<>(), plus_one(), T());
       });
     }},
    {"cub", "scan", summable, ranks::one,
     [](auto x) {
       return with_narrowest_size(x.size, [=](void* scratch, std::size_t& bytes, auto size) {
         return cub::DeviceScan::InclusiveSum(scratch, bytes, x.input, x.output, size);
       });
     }},
    {"cub", "sort", numbers, ranks::one,
     [](auto x) {
       return with_narrowest_size(x.size, [=](void* scratch, std::size_t& bytes, auto size) {
         return cub::DeviceRadixSort::SortKeys(scratch, bytes, x.input, x.output, size);
       });
     }},
};

}  // namespace
}  // namespace bench
