// rocPRIM with preallocated scratch. Results stay on the device, and sort writes to a second array.

#include <cstring>  // rocPRIM 7 uses it without including it

#include <rocprim/rocprim.hpp>

#include "harness/sort_keys.h"
#include "ops/marks.h"
#include "peers/scratch.h"

namespace bench {
namespace {

const enter contenders[] = {
    {"rocprim", "findall", flags, ranks::one,
     []<class T>(operands<T> given) {
       return with_scratch(
           [x = findall_operands<T>(given), count = make_count()](void* scratch, std::size_t& bytes) {
             return rocprim::select(scratch, bytes, rocprim::counting_iterator<std::int64_t>(0),
                                    x.input.get(), x.output, count.get(), x.size);
           });
     }},
    {"rocprim", "compress", f32, ranks::one,
     [](auto x) {
       return with_scratch(
           [=, mask = make_mask(x.spec), count = make_count()](void* scratch, std::size_t& bytes) {
             return rocprim::select(scratch, bytes, x.input, mask.get(), x.output, count.get(), x.size);
           });
     }},
    {"rocprim", "reduce", summable, ranks::one,
     [](auto x) {
       return with_scratch([=](void* scratch, std::size_t& bytes) {
         return rocprim::reduce(scratch, bytes, x.input, x.output, x.size);
       });
     }},
    {"rocprim", "mapreduce", summable, ranks::one,
     [](auto x) {
       return with_scratch([=](void* scratch, std::size_t& bytes) {
         return rocprim::reduce(scratch, bytes, rocprim::make_transform_iterator(x.input, plus_one()),
                                x.output, x.size);
       });
     }},
    {"rocprim", "scan", summable, ranks::one,
     [](auto x) {
       return with_scratch([=](void* scratch, std::size_t& bytes) {
         return rocprim::inclusive_scan(scratch, bytes, x.input, x.output, x.size);
       });
     }},
};

const enter_sort sorts("rocprim", sortable, [](auto x) {
  return with_scratch([=](void* scratch, std::size_t& bytes) {
    return rocprim::radix_sort_keys(scratch, bytes, x.input, x.output, x.size);
  });
});

}  // namespace
}  // namespace bench
