// CUB with preallocated scratch. Results stay on the device.

#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "ops/marks.h"
#include "peers/scratch.h"

namespace bench {
namespace {

const enter contenders[] = {
    {"cub", "findall", searchable, ranks::one,
     []<class T>(operands<T> given) {
       return with_scratch(
           [x = findall_operands<T>(given), count = make_count()](void* scratch, std::size_t& bytes) {
             return cub::DeviceSelect::FlaggedIf(scratch, bytes, thrust::counting_iterator<std::int64_t>(0),
                                                 x.input.get(), x.output, count.get(),
                                                 static_cast<std::int64_t>(x.size), is_odd());
           });
     }},
    {"cub", "compress", f32, ranks::one,
     [](auto x) {
       return with_scratch(
           [=, mask = make_mask(x.spec), count = make_count()](void* scratch, std::size_t& bytes) {
             return cub::DeviceSelect::Flagged(scratch, bytes, x.input, mask.get(), x.output, count.get(),
                                               static_cast<std::int64_t>(x.size));
           });
     }},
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
};

}  // namespace
}  // namespace bench
