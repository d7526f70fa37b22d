// CUB with preallocated scratch. Results stay on the device, and sort writes to a second array.

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "peers/scratch.h"

namespace bench {
namespace {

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
